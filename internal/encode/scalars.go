package encode

import (
	"encoding/json"
	"math"
	"reflect"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/std"
	"github.com/briskjson/json/internal/text"
)

// scalarEncoder returns a nil function if t is no boolean, real number or string.
func scalarEncoder(t reflect.Type) (op, encodeFunc) {
	kind := t.Kind()
	switch wide := t.Size() == 8; {
	case kind == reflect.Int64, kind == reflect.Int && wide:
		return opInt64, encodeInt[int64]
	case kind == reflect.Int32, kind == reflect.Int:
		return opInt32, encodeInt[int32]
	case kind == reflect.Uint64, (kind == reflect.Uint || kind == reflect.Uintptr) && wide:
		return opUint64, encodeUint[uint64]
	case kind == reflect.Uint32, kind == reflect.Uint, kind == reflect.Uintptr:
		return opUint32, encodeUint[uint32]
	}
	switch kind {
	case reflect.Bool:
		return opBool, encodeBool
	case reflect.Int8:
		return opInt8, encodeInt[int8]
	case reflect.Int16:
		return opInt16, encodeInt[int16]
	case reflect.Uint8:
		return opUint8, encodeUint[uint8]
	case reflect.Uint16:
		return opUint16, encodeUint[uint16]
	case reflect.Float32:
		return opFloat32, encodeFloat32
	case reflect.Float64:
		return opFloat64, encodeFloat64
	case reflect.String:
		return opString, encodeString
	default:
		return opCall, nil
	}
}

func appendNull(b []byte) []byte { return append(b, "null"...) }

// The store functions write at offset i of b's array, which has room, and return the offset after the value.

func storeNull(b []byte, i int) int {
	layout.Store32(b, i, 'n'|'u'<<8|'l'<<16|'l'<<24)
	return i + len("null")
}

// storeBool has no branch, and always writes eight bytes.
func storeBool(b []byte, i int, v bool) int {
	truth := 0
	if v {
		truth = 1
	}
	layout.Store64(b, i, layout.Text64("false   true    ", 8*truth))
	return i + len("false") - truth
}

// putBool appends v. Invariant: b has eight bytes of spare capacity.
func putBool(b []byte, v bool) []byte { return b[:storeBool(b, len(b), v)] }

func encodeBool(_ *state, b []byte, _ *plan, p layout.Pointer, _ int) []byte {
	return putBool(reserve(b), *layout.At[bool](p))
}

func encodeInt[T int8 | int16 | int32 | int64](_ *state, b []byte, _ *plan, p layout.Pointer, _ int) []byte {
	return number.AppendInt(b, int64(*layout.At[T](p)))
}

func encodeUint[T uint8 | uint16 | uint32 | uint64](_ *state, b []byte, _ *plan, p layout.Pointer, _ int) []byte {
	return number.AppendUint(b, uint64(*layout.At[T](p)))
}

func isFinite(f float64) bool { return math.Float64bits(f)<<1 < 0x7FF<<53 }

func encodeFloat32(e *state, b []byte, pl *plan, p layout.Pointer, _ int) []byte {
	f := *layout.At[float32](p)
	if !isFinite(float64(f)) {
		return e.nonFinite(b, pl, p)
	}
	return number.AppendFloat32(b, f)
}

func encodeFloat64(e *state, b []byte, pl *plan, p layout.Pointer, _ int) []byte {
	f := *layout.At[float64](p)
	if !isFinite(f) {
		return e.nonFinite(b, pl, p)
	}
	return number.AppendFloat64(b, f)
}

// encodeQuoted writes a scalar's encoding inside a string, for the "string" option.
func encodeQuoted(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
	if pl.elem.op != opString {
		start := len(b)
		if b = pl.elem.encode(e, append(b, '"'), pl.elem, p, depth); b[start+1] == 'n' { // from NonFiniteAsNull
			return appendNull(b[:start])
		}
		return append(b, '"')
	}
	e.scratch = encodeString(e, e.emptyScratch(), pl, p, depth)
	return text.AppendQuoted(b, layout.String(e.scratch), false)
}

func encodeNumber(e *state, b []byte, pl *plan, p layout.Pointer, _ int) []byte {
	digits := *layout.At[string](p)
	if !pl.quoted {
		if out, ok := number.AppendPlain(b, digits); ok {
			return out
		}
	}
	switch {
	case digits == "":
		digits = "0"
	case number.Valid(digits):
	case pl.quoted:
		e.failAs(nil, std.QuotedNumber{N: json.Number(digits)}, nil)
	default:
		e.failAs(nil, json.Number(digits), nil)
	}
	if pl.quoted {
		return append(append(append(b, '"'), digits...), '"')
	}
	return append(b, digits...)
}

// marshalScalar returns the encoding of the scalar at p, or nil if that takes more than a few stores.
// Methods pass such values to Marshal all the time, and a state would cost more than the work.
func marshalScalar(op op, p layout.Pointer) []byte {
	var space [number.Room]byte
	b := space[:0]
	switch op {
	case opString:
		return marshalPlainString(*layout.At[string](p))
	case opBool:
		b = putBool(b, *layout.At[bool](p))
	case opInt64:
		b = number.AppendInt(b, *layout.At[int64](p))
	case opInt32:
		b = number.AppendInt(b, int64(*layout.At[int32](p)))
	case opUint64:
		b = number.AppendUint(b, *layout.At[uint64](p))
	case opUint32:
		b = number.AppendUint(b, uint64(*layout.At[uint32](p)))
	case opFloat64:
		f := *layout.At[float64](p)
		if !isFinite(f) {
			return nil
		}
		b = number.AppendFloat64(b, f)
	default:
		return nil
	}
	return exactCopy(b)
}
