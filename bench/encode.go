package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
)

func init() {
	register("encode-struct", "Marshal from a type inferred from the document", onDocuments(encoding, inferType))
	register("encode-any", "Marshal from `any`", onDocuments(encoding, anyType))
	register("encode-small", "Marshal of small messages", onMessages(encoding)...)
	register("encode-rows", "Marshal of a table held as maps: 10,000 rows of 20 columns, and 200 of 1,000",
		single(func() workload { return encodingValue("long", mapRows(20)) }),
		single(func() workload { return encodingValue("wide", mapRows(1000)) }))
}

func encoding(doc document, t reflect.Type) workload {
	v := reflect.New(t).Interface()
	must(0, json.Unmarshal(doc.data, v))
	return encodingValue(doc.name, v)
}

func encodingValue(name string, v any) workload {
	want := must(json.Marshal(v))
	return compete(libraries, name, len(want), func(lib library) func() ([]byte, error) {
		return func() ([]byte, error) { return lib.marshal(v) }
	}, func(lib library, got []byte) bool { return lib.wrote(got, want) })
}

// wrote holds us to the very bytes that are wanted, and peers only to their meaning.
func (l library) wrote(got, want []byte) bool {
	return bytes.Equal(got, want) || isPeer(l.name) && sameMeaning(got, want)
}

func sameMeaning(a, b []byte) bool {
	var x, y any
	return json.Unmarshal(a, &x) == nil && json.Unmarshal(b, &y) == nil && reflect.DeepEqual(x, y)
}

// tableCells sets the size of the generated tables; tests lower it.
var tableCells = 200_000

// mapRows returns a table as a program that read it from a file holds it.
func mapRows(columns int) (decoded []any) {
	random := rand.New(rand.NewPCG(1, 2))
	all := make([]map[string]any, tableCells/columns)
	for i := range all {
		all[i] = map[string]any{}
		for c := range columns {
			switch name := columnName(c); c % 4 {
			case 0:
				all[i][name] = float64(random.IntN(100000)) / 100
			case 1:
				all[i][name] = float64(random.IntN(1000))
			default:
				all[i][name] = strings.Repeat("lorem ipsum ", 1+random.IntN(6))
			}
		}
	}
	must(0, json.Unmarshal(must(json.Marshal(all)), &decoded))
	return decoded
}

// columnName returns names that do not sort in the order of their numbers.
func columnName(c int) string { return fmt.Sprintf("%x_column", c*7919) }
