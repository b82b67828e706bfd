package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
)

func init() {
	register("tree", "Parse into a reused Document", perDocument(parsing(false)))
	register("tree-walk", "Parse into a reused Document, then read every string and number", perDocument(parsing(true)))
	register("tree-fresh", "Parse into a new Document, against encoding/json into any", freshRecords(1), freshRecords(5), freshRecords(10))
	register("get", "query.Raw for the last value of the document, against peers that validate and then look", perDocument(getting(true)))
	register("skim", "query.Skim for the same value, against peers that do not check", perDocument(getting(false)))
	register("each", "query.Each and query.Get, to add up the ids in a small body", single(summing))
}

// competeReaders has each path reader for which prepare returns work do it. The result must satisfy right.
func competeReaders[R any](name string, size int, prepare func(pathReader) func() (R, error), right func(R) bool) workload {
	w := workload{name: name, size: size}
	for _, reader := range pathReaders {
		if work := prepare(reader); work != nil {
			w.contenders = append(w.contenders, entry(reader.name, work, right))
		}
	}
	return w
}

func decodedAny(data []byte) (v any) {
	must(0, json.Unmarshal(data, &v))
	return v
}

// weight returns the bytes of all string values plus the count of positive numbers.
func weight(v any) (sum int) {
	switch v := v.(type) {
	case map[string]any:
		for _, member := range v {
			sum += weight(member)
		}
	case []any:
		for _, element := range v {
			sum += weight(element)
		}
	case string:
		return len(v)
	case float64:
		return positive(v)
	}
	return sum
}

func positive(f float64) int {
	if f > 0 {
		return 1
	}
	return 0
}

func parsing(walks bool) func(document) workload {
	return func(doc document) workload {
		want := weight(decodedAny(doc.data))
		return competeReaders(doc.name, len(doc.data), func(r pathReader) func() (func() int, error) {
			if r.parse == nil || walks && r.onlyParses {
				return nil
			}
			parse := r.parse()
			return func() (func() int, error) {
				weigh, err := parse(doc.data)
				if err == nil && walks {
					weigh()
				}
				return weigh, err
			}
		}, func(weigh func() int) bool { return weigh == nil || weigh() == want })
	}
}

func freshRecords(megabytes int) source {
	const record = `{"key1":"value","array":[],"obj":{},"atomArray":[11201,1e112,true,false,null,"str"]}`
	return single(func() workload {
		count := megabytes * 1e6 / (len(record) + 1)
		data := []byte("[" + strings.Repeat(record+",", count-1) + record + "]")
		return competeReaders(fmt.Sprint(megabytes, " MB"), len(data), func(r pathReader) func() (int, error) {
			if r.fresh == nil {
				return nil
			}
			return func() (int, error) { return r.fresh(data) }
		}, func(length int) bool { return length == count })
	})
}

// getting looks up the last value of a document, with or without checking all of the text.
func getting(checks bool) func(document) workload {
	return func(doc document) workload {
		steps, want := lastValue(doc.data)
		if len(steps) == 0 {
			return workload{}
		}
		return competeReaders(doc.name, len(doc.data), func(r pathReader) func() (string, error) {
			get := r.skim
			if checks {
				get = r.get
			}
			if get == nil {
				return nil
			}
			return get(doc.data, steps)
		}, func(got string) bool {
			// Some peers leave out a string's quotes.
			return got == string(want) || `"`+got+`"` == string(want) ||
				json.Valid([]byte(got)) && reflect.DeepEqual(decodedAny([]byte(got)), decodedAny(want))
		})
	}
}

// lastValue follows the last child of each container, as far as every peer's syntax can name it.
func lastValue(data []byte) (steps []any, value json.RawMessage) {
	const mostSteps = 8
	for value = bytes.TrimSpace(data); len(steps) < mostSteps && (value[0] == '[' || value[0] == '{'); {
		var step any
		var last json.RawMessage
		dec := json.NewDecoder(bytes.NewReader(value))
		must(dec.Token())
		for index := 0; dec.More(); index++ {
			if step = index; value[0] == '{' {
				step = must(dec.Token())
			}
			must(0, dec.Decode(&last))
		}
		if name, ok := step.(string); step == nil || ok && (name == "" || strings.ContainsAny(name, `.[\*?|#@!{/`)) {
			break
		}
		steps, value = append(steps, step), last
	}
	return steps, value
}

func summing() workload {
	var b box
	must(0, json.Unmarshal([]byte(boxText), &b))
	var want int64
	for _, item := range b.Items {
		want += int64(item.ID)
	}
	return competeReaders("box", len(boxText), func(r pathReader) func() (int64, error) {
		if r.sum == nil {
			return nil
		}
		return r.sum([]byte(boxText))
	}, func(got int64) bool { return got == want })
}
