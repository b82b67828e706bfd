package encode

import (
	"bytes"
	"encoding"
	"encoding/json"
	"reflect"

	"github.com/briskjson/json/internal/dialect"
	"github.com/briskjson/json/internal/format"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/scan"
)

// A method is a way in which a type encodes itself.
type method uint8

const (
	noMethod method = iota
	marshalJSONTo
	marshalJSON
	appendText
	marshalText
)

// mayHaveMethods is false for predeclared types and type literals, which spares making their pointer types.
func mayHaveMethods(t reflect.Type) bool { return t.Kind() == reflect.Struct || t.PkgPath() != "" }

// receiver returns the type whose methods a value of type t can use, or nil if it has none.
// Those of pointers and interfaces are found when the value behind them is reached.
func receiver(t reflect.Type, addressable bool) reflect.Type {
	switch {
	case t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface || !mayHaveMethods(t):
		return nil
	case addressable:
		return reflect.PointerTo(t)
	}
	return t
}

// methodOf returns the method that encodes a value of type t.
func methodOf(t reflect.Type, addressable bool) method { return valueMethod(receiver(t, addressable)) }

// valueMethod returns the best method in the method set of t, which may be nil.
func valueMethod(t reflect.Type) method {
	switch {
	case t == nil:
		return noMethod
	case dialect.HasMarshalTo(t):
		return marshalJSONTo
	case t.Implements(reflect.TypeFor[json.Marshaler]()):
		return marshalJSON
	}
	return textMethod(t)
}

// textMethod is valueMethod for map keys, which only use the text methods.
func textMethod(t reflect.Type) method {
	switch {
	case t == nil:
		return noMethod
	case dialect.V2 && t.Implements(reflect.TypeFor[encoding.TextAppender]()):
		return appendText
	case t.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		return marshalText
	}
	return noMethod
}

// encoder calls m through a pointer to the value. A value that is not addressable may lie in pooled or
// read-only memory, but then m has a value receiver, and sees a copy.
func (m method) encoder() encodeFunc {
	return func(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
		return e.call(b, m, layout.Pack(pl.pointerWord, p), pl.blamed, depth)
	}
}

// call appends the result of v's method m.
func (e *state) call(b []byte, m method, v any, blamed reflect.Type, depth int) []byte {
	if m == marshalJSON {
		output, err := v.(json.Marshaler).MarshalJSON()
		if err != nil {
			e.failAs(nil, failedJSON{err: err}, blamed)
		}
		return e.appendRaw(b, output, blamed, depth)
	}
	return appendString(b, layout.String(e.textOf(m, v, blamed)), e.escapeHTML)
}

// textOf returns the result of v's text method m. It is valid until the state is used again.
func (e *state) textOf(m method, v any, blamed reflect.Type) []byte {
	if m == appendText {
		output, err := v.(encoding.TextAppender).AppendText(e.emptyScratch())
		if err != nil {
			e.failAs(nil, failedAppend{err}, blamed)
		}
		return output
	}
	output, err := v.(encoding.TextMarshaler).MarshalText()
	if err != nil {
		e.failAs(nil, failedText{err}, blamed)
	}
	return output
}

func (e *state) emptyScratch() []byte {
	if e.scratch == nil {
		e.scratch = make([]byte, 0, 256)
	}
	return e.scratch[:0]
}

func encodeRawMessage(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
	raw := *layout.At[[]byte](p)
	if raw == nil {
		return appendNull(b)
	}
	return e.appendRaw(b, raw, pl.blamed, depth)
}

// appendRaw is appendChecked for the output of a method.
func (e *state) appendRaw(b, raw []byte, blamed reflect.Type, depth int) []byte {
	b, ok := e.appendChecked(b, raw, depth)
	if !ok {
		e.failAs(b, failedJSON{output: raw}, blamed)
	}
	return b
}

// appendChecked compacts and escapes JSON text that came from the user. It appends nothing if that is invalid.
func (e *state) appendChecked(b, raw []byte, depth int) (_ []byte, ok bool) {
	if last := len(raw) - 1; last > 0 && raw[0] == '"' && raw[last] == '"' {
		// Most methods return a string without escapes, and quoting its text again proves that.
		if out := appendString(b, layout.String(raw[1:last]), true); len(out) == len(b)+len(raw) {
			return out, true
		}
	}
	if len(raw) > 0 && raw[0] <= '9' { // a number has nothing to compact or escape
		if out, ok := appendShortNumber(b, layout.String(raw)); ok {
			return out, true
		}
		if number.Valid(layout.String(raw)) {
			return append(b, raw...), true
		}
	}
	if !validAt(raw, depth) {
		return b, false
	}
	return format.AppendCompact(b, raw, e.rawEscapes()), true
}

// rawError says why appendChecked has refused raw.
func rawError(raw []byte) error {
	if err := json.Compact(new(bytes.Buffer), raw); err != nil {
		return err
	}
	return errTooDeep
}

// validAt reports whether raw is one JSON value that may be written at depth.
func validAt(raw []byte, depth int) bool {
	allowed := dialect.MaxDepth - depth
	if !dialect.V2 || len(raw) <= allowed {
		return scan.Valid(raw)
	}
	end := scan.Value(raw, scan.Blanks(raw, 0), allowed)
	return end >= 0 && scan.Blanks(raw, end) == len(raw)
}

func (e *state) rawEscapes() format.Escapes {
	switch {
	case e.escapeHTML:
		return format.EscapeHTML
	case dialect.V2:
		return format.EscapeSeparators
	}
	return format.EscapeNothing
}
