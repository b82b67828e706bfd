//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package v2bridge

import (
	"encoding"
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"reflect"

	"github.com/briskjson/json/internal/options"
)

// Exists says whether this build has json/v2.
const Exists = true

// Options are those of json/v2.
type Options = jsonv2.Options

// HasMarshalTo reports whether t has a MarshalJSONTo method that encoding/json calls.
func HasMarshalTo(t reflect.Type) bool { return t.Implements(reflect.TypeFor[jsonv2.MarshalerTo]()) }

// HasUnmarshalFrom reports whether t has an UnmarshalJSONFrom method that encoding/json calls.
func HasUnmarshalFrom(t reflect.Type) bool {
	return t.Implements(reflect.TypeFor[jsonv2.UnmarshalerFrom]())
}

// MethodOptions returns the options that a method finds in its coder under a Config with the given flags: those of
// encoding/json, with each choice that json/v2 has an option for. Those that a call can change are off.
func MethodOptions(flags options.Flags) Options {
	return jsonv2.JoinOptions(v1Options, jsontext.EscapeForHTML(false),
		jsonv2.MatchCaseInsensitiveNames(!flags.Has(options.CaseSensitive)),
		jsonv2.Deterministic(!flags.Has(options.UnsortedKeys)),
		jsonv2.FormatNilSliceAsNull(!flags.Has(options.NilAsEmpty)),
		jsonv2.FormatNilMapAsNull(!flags.Has(options.NilAsEmpty)))
}

// NilReceiver takes a pointer to an interface that holds a nil pointer. If the interface is one of the
// marshalers, encoding/json calls its method all the same: the result is a value that does so. Otherwise it is nil.
func NilReceiver(holder any) any {
	switch m := holder.(type) {
	case *jsonv2.MarshalerTo:
		return struct{ jsonv2.MarshalerTo }{*m}
	case *json.Marshaler:
		return struct{ jsonv2.Marshaler }{*m}
	case *encoding.TextAppender:
		return struct{ encoding.TextAppender }{*m}
	case *encoding.TextMarshaler:
		return struct{ encoding.TextMarshaler }{*m}
	}
	return nil
}
