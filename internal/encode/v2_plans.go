package encode

import (
	"encoding"
	"encoding/json"
	"reflect"
	"time"
	"unicode/utf8"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/std"
	"github.com/briskjson/json/internal/types"
)

// This file has the plans that json/v2's rules give to scalars, methods and interfaces. Each function writes what
// is plainly right, and leaves all else to json/v2.

// useV2Rule completes pl if one of json/v2's rules gives its type a function of its own.
func (s *Settings) useV2Rule(pl *plan) bool {
	t := pl.typ
	pl.pointerWord = layout.WordOf(reflect.PointerTo(t))
	quoted := pl.quoted || s.options.Has(options.QuoteNumbers)
	switch kind, m := t.Kind(), s.methodOf(t, pl.addressable || s.options.Has(options.AlwaysAddressable)); {
	case s.delegate.Takes(t):
		pl.encode = encodeByV2
	case !s.options.Has(options.DelegateToV2):
		return false
	case t == reflect.TypeFor[json.Number]():
		pl.encode, pl.quoted = encodeExactNumber, quoted
	case t == reflect.TypeFor[time.Time]():
		pl.encode = encodeExactTime
	case t == reflect.TypeFor[json.RawMessage]():
		pl.encode = encodeExactRawMessage
	case m != noMethod:
		pl.encode = m.exactEncoder(!pl.addressable && s.methodOf(t, false) != m)
	case quoted && reflect.Int <= kind && kind <= reflect.Float64:
		pl.encode, pl.elem = encodeExactQuoted, &plan{planKey: pl.planKey}
		pl.elem.op, pl.elem.encode = scalarEncoder(t)
	case kind == reflect.Array && t.Elem() == reflect.TypeFor[byte]() && s.options.Has(options.Base64ByType):
		pl.encode = encodeByteArray
	case kind == reflect.Interface && t.NumMethod() > 0:
		pl.encode = encodeHeldValue
	case kind == reflect.Map:
		s.planExactMap(pl)
	case kind == reflect.Struct:
		return s.planExactRest(pl) || s.planHost(pl)
	default:
		return false
	}
	return true
}

func encodeExactNumber(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
	switch digits := *layout.At[string](p); {
	case digits == "" || number.Valid(digits):
		return encodeNumber(e, b, pl, p, depth)
	case pl.quoted:
		return e.restate(b, std.QuotedNumber{N: json.Number(digits)}, nil)
	}
	return encodeByV2(e, b, pl, p, depth)
}

func encodeExactTime(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
	if out, ok := putTime(put(reserve(b), '"'), layout.At[time.Time](p)); ok {
		return put(out, '"')
	}
	return encodeByV2(e, b, pl, p, depth)
}

func encodeExactQuoted(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
	if op := pl.elem.op; op == opFloat64 && !isFinite(*layout.At[float64](p)) || op == opFloat32 && !isFinite(float64(*layout.At[float32](p))) {
		return encodeByV2(e, b, pl, p, depth)
	}
	return encodeQuoted(e, b, pl, p, depth)
}

func encodeByteArray(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
	if pl.size == 0 { // it may lie at the very end of its struct
		return append(b, `""`...)
	}
	content := layout.SliceAt[byte](p, int(pl.size))
	return encodeBytes(e, b, pl, layout.Pointer(&content), depth)
}

// encodeHeldValue ignores the methods of the interface's own type.
func encodeHeldValue(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
	return e.appendDynamic(b, layout.ValueAt(pl.pointerWord, p).Interface(), depth)
}

// exactEncoder returns the function that calls m. One with a pointer receiver gets a copy of a value that has no address.
func (m method) exactEncoder(onCopy bool) encodeFunc {
	return func(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
		v := layout.Pack(pl.pointerWord, p)
		if onCopy {
			v = pl.pointerTo(p)
		}
		if m == marshalJSON {
			output, err := v.(json.Marshaler).MarshalJSON()
			if err != nil {
				return e.restate(b, std.FailedMarshalJSON{Err: err}, pl.typ)
			}
			return e.appendExactRaw(b, output, pl.typ, depth)
		}
		text, failed := e.exactText(m, v)
		if failed != nil {
			return e.restate(b, failed, pl.typ)
		}
		return appendString(b, layout.String(text), &e.quoter)
	}
}

// exactText is textOf that returns a stand-in where json/v2 would fail.
func (e *state) exactText(m method, v any) (text []byte, failed any) {
	var err error
	if m == appendText {
		if text, err = v.(encoding.TextAppender).AppendText(e.wipedScratch()); err != nil {
			return nil, std.FailedAppendText{Err: err}
		}
	} else if text, err = v.(encoding.TextMarshaler).MarshalText(); err != nil {
		return nil, std.FailedMarshalText{Err: err}
	}
	if e.quoter.Refuser != nil && !utf8.Valid(text) {
		return nil, std.FailedMarshalText{Output: text}
	}
	return text, nil
}

// byOutput returns the field whose omission under encoding/json's rules decides as much as can be decided before f
// is written under options.OmitEmptyOutput. If mayTakeBack is set, the output decides the rest.
func (s *Settings) byOutput(f *types.Field) (_ *types.Field, mayTakeBack bool) {
	t := f.Type
	early := &types.Field{Type: t, OmitZero: f.OmitZero}
	if !f.OmitEmpty || s.isNeverEmpty(t) {
		return early, false
	}
	switch kind := t.Kind(); {
	case s.delegate.Takes(t), s.methodOf(t, true) != noMethod, kind == reflect.Struct:
		return early, true
	case kind == reflect.Pointer:
		mayTakeBack = !s.isNeverEmpty(t.Elem())
	case kind == reflect.Interface:
		mayTakeBack = true
	}
	early.OmitEmpty = true
	return early, mayTakeBack
}

// isNeverEmpty reports whether t is sure to be written as something other than null, "", {} and [].
func (s *Settings) isNeverEmpty(t reflect.Type) bool {
	switch kind := t.Kind(); {
	case s.delegate.Takes(t):
		return false
	case t == reflect.TypeFor[time.Time](), t == reflect.TypeFor[json.Number]():
		return true
	case s.methodOf(t, true) != noMethod:
		return false
	case kind == reflect.Struct && !s.options.Has(options.OmitZeroFields):
		for _, f := range types.Of(t).Fields {
			if len(f.Hops) == 0 && !f.OmitZero && (!f.OmitEmpty || s.isNeverEmpty(f.Type)) {
				return true
			}
		}
		return false
	default:
		return kind <= reflect.Float64
	}
}

// takingBack returns the plan of a field that is removed again, with its label of the given width, if it is empty.
func takingBack(field *plan, width int) *plan {
	return &plan{encode: func(e *state, b []byte, _ *plan, p layout.Pointer, depth int) []byte {
		offset := e.offset(b)
		b = field.encode(e, b, field, p, depth)
		if start := int64(len(b)) - (e.offset(b) - offset); start > 0 { // an empty value is never spilled
			switch string(b[start:]) {
			case "null", `""`, "{}", "[]":
				return e.takeBack(b, int(start)-width)
			}
		}
		return b
	}}
}
