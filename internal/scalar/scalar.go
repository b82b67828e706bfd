// Package scalar converts the single values that lookups find: strings, numbers and booleans,
// without reflection and with the results of encoding/json.
package scalar

import (
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/text"
)

// Read checks and converts the value at the start of data, if T is a predeclared boolean, numeric or
// string type that can hold it, and returns its end. In all other cases end is negative.
func Read[T any](data []byte) (v T, end int) {
	end = -1
	switch p := any(&v).(type) {
	case *string:
		*p, end = readString(data)
	case *bool:
		*p, end = readBool(data)
	case *float64:
		*p, end = number.Float64(data, 0)
	case *float32:
		*p, end = number.Float32(data, 0)
	case *int64:
		*p, end = Int(data)
	case *int:
		*p, end = narrow[int](Int(data))
	case *int32:
		*p, end = narrow[int32](Int(data))
	case *int16:
		*p, end = narrow[int16](Int(data))
	case *int8:
		*p, end = narrow[int8](Int(data))
	case *uint64:
		*p, end = number.Uint(data, 0)
	case *uint:
		*p, end = narrow[uint](number.Uint(data, 0))
	case *uint32:
		*p, end = narrow[uint32](number.Uint(data, 0))
	case *uint16:
		*p, end = narrow[uint16](number.Uint(data, 0))
	case *uint8:
		*p, end = narrow[uint8](number.Uint(data, 0))
	}
	return v, end
}

// Int is number.Int at the start of data. A value that has been cut out is often too short for that
// function's words, and then a plain loop takes half the time.
func Int(data []byte) (v int64, end int) {
	if len(data) < 8 && len(data) > 0 && data[0] != '0' {
		for ; end < len(data) && data[end]-'0' <= 9; end++ {
			v = 10*v + int64(data[end]-'0')
		}
		if end > 0 && (end == len(data) || data[end] != '.' && data[end]|0x20 != 'e') {
			return v, end
		}
	}
	return number.Int(data, 0)
}

type integer interface {
	int | int8 | int16 | int32 | int64 | uint | uint8 | uint16 | uint32 | uint64
}

// narrow turns a parser's result into a smaller type of the same sign, or into a failure.
func narrow[Small, Large integer](v Large, end int) (Small, int) {
	if Large(Small(v)) != v {
		return 0, -1
	}
	return Small(v), end
}

func readBool(data []byte) (v bool, end int) {
	switch {
	case len(data) >= 4 && string(data[:4]) == "true":
		return true, 4
	case len(data) >= 5 && string(data[:5]) == "false":
		return false, 5
	}
	return false, -1
}

func readString(data []byte) (s string, end int) {
	if len(data) == 0 || data[0] != '"' {
		return "", -1
	}
	if end = text.End(data, 1); end < 0 {
		return "", -1
	}
	content, copied := Content(data, end)
	if copied {
		return layout.String(content), end
	}
	return string(content), end
}

// Mismatch returns the error for the value raw, which the type t cannot hold by its kind or its size.
func Mismatch(raw []byte, t reflect.Type) error {
	what := fault.KindName(raw[0])
	if what == "number" && t.Kind() != reflect.Bool && t.Kind() != reflect.String {
		what += " " + string(raw)
	}
	return &json.UnmarshalTypeError{Value: what, Type: t}
}

// RefuseNull returns an error if t is a boolean, numeric or string type that decoding would leave at zero
// for null, with no way to tell.
func RefuseNull(t reflect.Type) error {
	isScalar := reflect.Bool <= t.Kind() && t.Kind() <= reflect.Complex128 || t.Kind() == reflect.String
	if !isScalar || reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]()) {
		return nil
	}
	return &json.UnmarshalTypeError{Value: "null", Type: t}
}

// At adds to the error of a conversion the path that led to the value.
func At(path string, err error) error {
	if path == "" {
		return err
	}
	return fmt.Errorf("%w, at the path %q", err, path)
}
