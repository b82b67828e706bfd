package decode

import (
	"encoding/json"
	"reflect"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/text"
)

// The lookups of the root package and of package query convert single values here, without a plan or reflection,
// and with the results of encoding/json.

// Predeclared checks and converts the value at the start of data, if T is a predeclared boolean, numeric or
// string type that can hold it, and returns its end. In all other cases end is negative.
func Predeclared[T any](data []byte) (v T, end int) {
	end = -1
	switch p := any(&v).(type) {
	case *string:
		*p, end = leadingString(data)
	case *bool:
		*p, end = readBool(data, 0)
	case *float64:
		*p, end = number.Float64(data, 0)
	case *float32:
		*p, end = number.Float32(data, 0)
	case *int64:
		*p, end = number.LeadingInt(data)
	case *int:
		*p, end = narrowed[int](number.LeadingInt(data))
	case *int32:
		*p, end = narrowed[int32](number.LeadingInt(data))
	case *int16:
		*p, end = narrowed[int16](number.LeadingInt(data))
	case *int8:
		*p, end = narrowed[int8](number.LeadingInt(data))
	case *uint64:
		*p, end = number.Uint(data, 0)
	case *uint:
		*p, end = narrowed[uint](number.Uint(data, 0))
	case *uint32:
		*p, end = narrowed[uint32](number.Uint(data, 0))
	case *uint16:
		*p, end = narrowed[uint16](number.Uint(data, 0))
	case *uint8:
		*p, end = narrowed[uint8](number.Uint(data, 0))
	}
	return v, end
}

type predeclaredInteger interface {
	int | int8 | int16 | int32 | int64 | uint | uint8 | uint16 | uint32 | uint64
}

// narrowed turns a parser's result into a smaller type of the same sign, or into a failure.
func narrowed[Small, Large predeclaredInteger](v Large, end int) (Small, int) {
	if Large(Small(v)) != v {
		return 0, -1
	}
	return Small(v), end
}

func leadingString(data []byte) (s string, end int) {
	if len(data) == 0 || data[0] != '"' {
		return "", -1
	}
	if end = text.End(data, 1); end < 0 {
		return "", -1
	}
	return text.Copy(data, end), end
}

// CannotHold returns the error for the value raw, which the type t cannot hold by its kind or its size.
func CannotHold(raw []byte, t reflect.Type) *json.UnmarshalTypeError {
	what := fault.KindName(raw[0])
	if what == "number" && t.Kind() != reflect.Bool && t.Kind() != reflect.String {
		what += " " + string(raw)
	}
	return &json.UnmarshalTypeError{Value: what, Type: t}
}

// RefuseNull returns an error if t is a boolean, numeric or string type that decoding would leave at zero
// for null, with no way to tell.
func RefuseNull(t reflect.Type) *json.UnmarshalTypeError {
	isScalar := reflect.Bool <= t.Kind() && t.Kind() <= reflect.Complex128 || t.Kind() == reflect.String
	if !isScalar || reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]()) {
		return nil
	}
	return &json.UnmarshalTypeError{Value: "null", Type: t}
}
