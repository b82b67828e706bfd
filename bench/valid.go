package main

import (
	"bytes"
	"encoding/json"
	"slices"
)

func init() { register("valid", "Valid", perDocument(validating)) }

// validating also requires a library to notice one wrong byte near the end.
func validating(doc document) workload {
	broken := slices.Clone(doc.data)
	broken[bytes.LastIndex(broken, []byte(`":`))+1] = ','
	return compete(libraries, doc.name, len(doc.data), func(lib library) func() (bool, error) {
		return func() (bool, error) { return lib.valid(doc.data), nil }
	}, func(lib library, valid bool) bool { return valid && lib.valid(broken) == json.Valid(broken) })
}
