//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package v2bridge

import (
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"io"
	"reflect"
)

// json/v2 refuses a struct type for many reasons: a malformed or misspelt tag, names that clash, no usable field,
// and more. These functions ask it, in ways that reach no field and so run no method.

// RefusesToDecode reports whether json/v2 finds fault with the struct type t, which has no unmarshal method.
func RefusesToDecode(t reflect.Type) bool {
	return jsonv2.Unmarshal([]byte("{}"), reflect.New(t).Interface()) != nil
}

// RefusesToEncode reports whether json/v2 finds fault with the struct type t, which has no marshal method.
func RefusesToEncode(t reflect.Type) bool {
	// Where a name is due, a struct without faults gets as far as its opening brace.
	enc := jsontext.NewEncoder(io.Discard)
	_ = enc.WriteToken(jsontext.BeginObject) // valid at the start
	return !errors.Is(jsonv2.MarshalEncode(enc, reflect.New(t).Interface()), jsontext.ErrNonStringName)
}
