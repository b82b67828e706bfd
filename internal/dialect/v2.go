//go:build go1.27 && goexperiment.jsonv2

package dialect

import (
	jsonv2 "encoding/json/v2"
	"reflect"
)

// V2 reports whether encoding/json is built on json/v2, as it is from Go 1.27 on.
const V2 = true

// HasMarshalTo reports whether t has a MarshalJSONTo method that encoding/json calls.
func HasMarshalTo(t reflect.Type) bool { return t.Implements(reflect.TypeFor[jsonv2.MarshalerTo]()) }

// HasUnmarshalFrom reports whether t has an UnmarshalJSONFrom method that encoding/json calls.
func HasUnmarshalFrom(t reflect.Type) bool {
	return t.Implements(reflect.TypeFor[jsonv2.UnmarshalerFrom]())
}
