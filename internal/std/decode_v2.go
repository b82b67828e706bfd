//go:build go1.27 && goexperiment.jsonv2

package std

import (
	"bytes"
	"encoding/json"
	jsonv2 "encoding/json/v2"
	"reflect"
)

// HasMarshalTo reports whether t has a MarshalJSONTo method that encoding/json calls.
func HasMarshalTo(t reflect.Type) bool { return t.Implements(reflect.TypeFor[jsonv2.MarshalerTo]()) }

// HasUnmarshalFrom reports whether t has an UnmarshalJSONFrom method that encoding/json calls.
func HasUnmarshalFrom(t reflect.Type) bool {
	return t.Implements(reflect.TypeFor[jsonv2.UnmarshalerFrom]())
}

// SetCause sets the Err field of e, where it has one.
func SetCause(e *json.UnmarshalTypeError, cause error) { e.Err = cause }

// UnmarshalFrom has the standard library decode raw into v, which has an UnmarshalJSONFrom method.
// Quoted stands for the "string" option of v's field, and the others for a Decoder's choices.
func UnmarshalFrom(raw []byte, v any, quoted, useNumber, disallowUnknownFields bool) error {
	quoted = quoted && raw[0] != '{' && raw[0] != '[' // the option does not reach into containers
	if quoted || !useNumber {
		return jsonv2.Unmarshal(raw, v, json.DefaultOptionsV1(),
			jsonv2.StringifyNumbers(quoted), jsonv2.RejectUnknownMembers(disallowUnknownFields))
	}
	dec := json.NewDecoder(bytes.NewReader(raw)) // only a Decoder offers UseNumber
	dec.UseNumber()
	if disallowUnknownFields {
		dec.DisallowUnknownFields()
	}
	return dec.Decode(v)
}
