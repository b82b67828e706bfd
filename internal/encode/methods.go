package encode

import (
	"encoding"
	"encoding/json"
	"reflect"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/std"
	"github.com/briskjson/json/internal/types"
	"github.com/briskjson/json/internal/v2bridge"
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
func (s *Settings) methodOf(t reflect.Type, addressable bool) method {
	return s.valueMethod(receiver(t, addressable))
}

// valueMethod returns the best method in the method set of t, which may be nil.
func (s *Settings) valueMethod(t reflect.Type) method {
	if t != nil && v2bridge.HasMarshalTo(t) {
		return marshalJSONTo
	}
	return s.methodAfterMarshalTo(t)
}

// methodAfterMarshalTo is valueMethod without MarshalJSONTo.
func (s *Settings) methodAfterMarshalTo(t reflect.Type) method {
	if t != nil && t.Implements(reflect.TypeFor[json.Marshaler]()) && !s.InheritsFromRest(t, types.MarshalJSON) {
		return marshalJSON
	}
	return s.textMethod(t)
}

// textMethod is valueMethod for map keys, which only use the text methods.
func (s *Settings) textMethod(t reflect.Type) method {
	switch {
	case t == nil:
		return noMethod
	case s.options.Has(options.CallAppendText) && t.Implements(reflect.TypeFor[encoding.TextAppender]()):
		return appendText
	case t.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		return marshalText
	}
	return noMethod
}

// encoder calls m through a pointer to the value. A value that is not addressable may lie in pooled or
// read-only memory, but then m has a value receiver, and sees a copy.
func (m method) encoder() encodeFunc {
	if m == marshalJSON {
		return encodeByMarshalJSON
	}
	return func(e *state, b []byte, pl *plan, p layout.Pointer, _ int) []byte {
		return appendString(b, layout.String(e.textOf(m, layout.Pack(pl.pointerWord, p), pl.blamed)), &e.quoter)
	}
}

// encodeByMarshalJSON is call for the commonest method, with two calls fewer.
func encodeByMarshalJSON(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
	output, err := layout.Pack(pl.pointerWord, p).(json.Marshaler).MarshalJSON()
	if err != nil {
		e.failAs(nil, std.FailedMarshalJSON{Err: err}, pl.blamed)
	}
	if mayBeEcho(output, depth) && e.isEcho(pl, output) {
		return append(reserveFor(b, len(output)), output...)
	}
	if out, ok := e.appendChecked(b, output, depth); ok {
		return out
	}
	return e.appendRaw(b, output, pl.blamed, depth) // for its error
}

// call appends the result of v's method m.
func (e *state) call(b []byte, m method, v any, blamed reflect.Type, depth int) []byte {
	if m == marshalJSON {
		output, err := v.(json.Marshaler).MarshalJSON()
		if err != nil {
			e.failAs(nil, std.FailedMarshalJSON{Err: err}, blamed)
		}
		return e.appendRaw(b, output, blamed, depth)
	}
	return appendString(b, layout.String(e.textOf(m, v, blamed)), &e.quoter)
}

// textOf returns the result of v's text method m. It is valid until the state is used again.
func (e *state) textOf(m method, v any, blamed reflect.Type) []byte {
	if m == appendText {
		output, err := v.(encoding.TextAppender).AppendText(e.wipedScratch())
		if err != nil {
			e.failAs(nil, std.FailedAppendText{Err: err}, blamed)
		}
		return output
	}
	output, err := v.(encoding.TextMarshaler).MarshalText()
	if err != nil {
		e.failAs(nil, std.FailedMarshalText{Err: err}, blamed)
	}
	return output
}

// leastScratch is the capacity that a state's scratch memory starts with.
const leastScratch = 256

func (e *state) emptyScratch() []byte {
	if e.scratch == nil {
		e.scratch = make([]byte, 0, leastScratch)
	}
	return e.scratch[:0]
}

// wipedScratch is emptyScratch for a user's method, which must find no other call's text in the spare capacity.
func (e *state) wipedScratch() []byte {
	lent := (*[leastScratch]byte)(e.emptyScratch()[:leastScratch])
	*lent = [leastScratch]byte{}
	return lent[:0]
}
