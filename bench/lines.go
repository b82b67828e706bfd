package main

import (
	"bytes"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
)

func init() {
	register("decode-lines", "JSON Lines through a Decoder, a new value for each; a document's lines are its longest list of objects",
		single(decodingLog), perDocument(decodingRecords))
}

func decodingLog() workload {
	return decodingLines("log", []byte(strings.Repeat(logText+"\n", 2000)), reflect.TypeFor[logLine]())
}

func decodingRecords(doc document) workload {
	const minRecords, maxDepth = 10, 3
	records := longestList(compacted(doc.data), maxDepth)
	if len(records) < minRecords {
		return workload{}
	}
	var lines []byte
	for _, record := range records {
		lines = append(append(lines, record...), '\n')
	}
	return decodingLines(doc.name, lines, inferType(must(json.Marshal(records))).Elem())
}

// longestList returns the longest array of objects that lies within depth objects of a compact value.
func longestList(value json.RawMessage, depth int) (longest []json.RawMessage) {
	if bytes.HasPrefix(value, []byte("[{")) {
		must(0, json.Unmarshal(value, &longest))
	} else if value[0] == '{' && depth > 0 {
		var members map[string]json.RawMessage
		must(0, json.Unmarshal(value, &members))
		for _, name := range slices.Sorted(maps.Keys(members)) {
			if list := longestList(members[name], depth-1); len(list) > len(longest) {
				longest = list
			}
		}
	}
	return longest
}

func decodingLines(name string, lines []byte, t reflect.Type) workload {
	count := bytes.Count(lines, []byte("\n"))
	return competeSequence(name, len(lines), func(lib library) sequence {
		return func(visit func(any)) error {
			dec := lib.newDecoder(bytes.NewReader(lines))
			for range count {
				v := reflect.New(t).Interface()
				if err := dec.Decode(v); err != nil {
					return err
				}
				visit(v)
			}
			return nil
		}
	})
}
