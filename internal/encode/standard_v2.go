//go:build go1.27 && goexperiment.jsonv2

package encode

import (
	"bytes"
	"encoding"
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"io"
	"reflect"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
)

// valueDepth is what a struct or an array adds to the depth.
const valueDepth = 1

// standardError returns encoding/json's error for v, if v comes after the text before.
// That text is replayed, because errors of this dialect give the offset and the path.
func standardError(before []byte, v any) error {
	v1 := jsonv2.JoinOptions(json.DefaultOptionsV1(), jsontext.EscapeForHTML(false))
	dec, enc := jsontext.NewDecoder(bytes.NewReader(before), v1), jsontext.NewEncoder(io.Discard, v1)
	for {
		token, err := dec.ReadToken()
		if err != nil || enc.WriteToken(token) != nil {
			return jsonv2.MarshalEncode(enc, v)
		}
	}
}

// standardEncoder hands a value with a MarshalJSONTo method to the standard library, whose Encoder it needs.
func standardEncoder(key planKey) encodeFunc {
	// Only a struct field can carry the "string" option, so such a value travels in one.
	const opening = `{"V":`
	var carrier reflect.Type
	if key.quoted {
		field := reflect.StructField{Name: "V", Type: key.typ, Tag: `json:",string"`}
		if key.addressable {
			field.Type = reflect.PointerTo(key.typ)
		}
		carrier = reflect.StructOf([]reflect.StructField{field})
	}
	return func(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
		v := layout.ValueAt(pl.pointerWord, p)
		if key.addressable {
			v = v.Addr()
		}
		if carrier != nil {
			field := v
			v = reflect.New(carrier).Elem()
			v.Field(0).Set(field)
		}
		out, err := jsonv2.Marshal(v.Interface(), json.DefaultOptionsV1(), jsontext.EscapeForHTML(e.escapeHTML))
		if err != nil {
			e.fail(err)
		}
		if carrier != nil {
			out = out[len(opening) : len(out)-1]
		}
		if allowed := options.StandardDepth - depth; len(out) > allowed && scan.Value(out, 0, allowed) < 0 {
			e.failTooDeep(b)
		}
		return append(b, out...)
	}
}

// nilReceiver takes a pointer to an interface that holds a nil pointer. If the interface is one of the
// marshalers, this dialect calls its method all the same: the result is a value that does so. Otherwise it is nil.
func nilReceiver(holder any) any {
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
