package main

import (
	"bytes"
	"fmt"

	"github.com/tidwall/jsonc"

	brisk "github.com/briskjson/json"
)

func init() {
	register("relaxed", "Unmarshal of documents with a comment on every twentieth line; the peers run jsonc first", perDocument(decodingCommented))
}

func afterJSONC(lib library) library {
	return library{name: lib.name, unmarshal: func(data []byte, v any) error { return lib.unmarshal(jsonc.ToJSON(data), v) }}
}

func decodingCommented(doc document) workload {
	var commented []byte
	for i, line := range bytes.SplitAfter(doc.data, []byte("\n")) {
		if i%20 == 0 {
			commented = fmt.Appendf(commented, "// a note on line %d\n", i)
		}
		commented = append(commented, line...)
	}
	libs := againstPeers(brisk.Config{Relaxed: true}, afterJSONC)
	return decodingBy(libs, afterJSONC(standard), document{doc.name, commented}, inferType(doc.data))
}
