package random

import (
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"net/netip"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
)

// This file declares what reflect cannot build: named types, methods and recursion.
// A method's result shows that it ran and what it was given; it fails for some values only.

// ErrMethod is what the methods of the declared types fail with.
var ErrMethod = errors.New("method refused")

// Types without methods.
type (
	namedBool    bool
	namedInt     int16
	namedByte    byte
	namedFloat   float32
	namedString  string
	namedBytes   []byte
	namedSlice   []string
	namedMap     map[string]any
	namedPointer *int
	namedAny     any
	pair         struct{ A, B int }
	tree         struct {
		Name string
		Kids []tree `json:"kids,omitempty"`
		Next *tree
	}
	nest    []nest
	nestMap map[string]nestMap
	private struct{ A, Shown int }
	// embedsValue and embedsPointer reach exported fields through an unexported type.
	embedsValue struct {
		private
		B string
	}
	embedsPointer struct {
		*private
		B string
	}
)

// Types with methods, named for their methods and receivers.
type (
	jsonInt         int
	jsonByte        byte
	jsonString      string
	jsonSlice       []int
	jsonMap         map[string]int
	jsonBoxed       struct{ P *int }
	jsonOnPointer   struct{ S string }
	jsonIntPointer  int
	textInt         int
	textByte        byte
	textBool        bool
	textString      string
	textSlice       []byte
	textStruct      struct{ S string }
	textOnPointer   struct{ S string }
	textBytePointer byte
	jsonAndText     struct{ S string }
	mixedReceivers  int
	appendsText     int
	onlyDecodesJSON struct{ S string }
	onlyDecodesText string
	delegates       struct{ Inner pair }
	promotesJSON    struct {
		jsonOnPointer
		Lost int
	}
	zeroByValue   int
	zeroByPointer struct{ N int }
	zeroSlice     []int
)

func refuse(yes bool) error {
	if yes {
		return ErrMethod
	}
	return nil
}

// note stores what a decoding method was given.
func note[T ~string](dst *T, method string, data []byte) error {
	*dst = T(method + ":" + string(data))
	return refuse(len(data)%13 == 12)
}

func (v jsonInt) MarshalJSON() ([]byte, error) {
	return fmt.Appendf(nil, ` { "n" : [ %d ] } `, int(v)), refuse(v%13 == 12)
}
func (v *jsonInt) UnmarshalJSON(b []byte) error { *v = *v/2 + jsonInt(len(b)); return nil }

func (v jsonByte) MarshalJSON() ([]byte, error)  { return fmt.Appendf(nil, "%d.0", byte(v)), nil }
func (v *jsonByte) UnmarshalJSON(b []byte) error { *v = jsonByte(b[0]); return nil }

// MarshalJSON does not escape, so that some values give invalid JSON.
func (v jsonString) MarshalJSON() ([]byte, error)  { return []byte(`"<` + v + `"`), nil }
func (v *jsonString) UnmarshalJSON(b []byte) error { return note(v, "json", b) }

func (v jsonSlice) MarshalJSON() ([]byte, error) {
	return fmt.Appendf(nil, "[%t,%d]", v == nil, len(v)), nil
}
func (v *jsonSlice) UnmarshalJSON(b []byte) error { *v = append(*v, len(b)); return nil }

func (v jsonMap) MarshalJSON() ([]byte, error) { return fmt.Append(nil, len(v)), nil }
func (v jsonMap) UnmarshalJSON(b []byte) error {
	if v != nil {
		v[string(b)]++
	}
	return nil
}

func (v jsonBoxed) MarshalJSON() ([]byte, error) { return json.Marshal(v.P) }

func (v *jsonOnPointer) MarshalJSON() ([]byte, error) { return json.Marshal([]string{v.S}) }
func (v *jsonOnPointer) UnmarshalJSON(b []byte) error { return note(&v.S, "json", b) }

func (v *jsonIntPointer) MarshalJSON() ([]byte, error) { return fmt.Appendf(nil, "[%d]", int(*v)), nil }

func (v textInt) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "#%d", int(v)), refuse(v == -1)
}

func (v *textInt) UnmarshalText(b []byte) error {
	n, err := strconv.Atoi(strings.TrimPrefix(string(b), "#"))
	*v = textInt(n)
	return err
}

func (v textByte) MarshalText() ([]byte, error)  { return fmt.Appendf(nil, "%x", byte(v)), nil }
func (v *textByte) UnmarshalText(b []byte) error { *v = textByte(len(b)); return nil }

func (v textBool) MarshalText() ([]byte, error)  { return fmt.Appendf(nil, "is %t", bool(v)), nil }
func (v *textBool) UnmarshalText(b []byte) error { *v = len(b)%2 == 1; return nil }

func (v textString) MarshalText() ([]byte, error)  { return []byte("text:" + v), nil }
func (v *textString) UnmarshalText(b []byte) error { return note(v, "text", b) }

func (v textSlice) MarshalText() ([]byte, error)  { return v, nil }
func (v *textSlice) UnmarshalText(b []byte) error { *v = append([]byte("+"), b...); return nil }

func (v textStruct) MarshalText() ([]byte, error)  { return []byte(v.S), nil }
func (v *textStruct) UnmarshalText(b []byte) error { return note(&v.S, "text", b) }

func (v *textOnPointer) MarshalText() ([]byte, error) { return []byte("&" + v.S), nil }
func (v *textOnPointer) UnmarshalText(b []byte) error { return note(&v.S, "text", b) }

func (v *textBytePointer) MarshalText() ([]byte, error) { return []byte{byte(*v)}, nil }

func (v jsonAndText) MarshalJSON() ([]byte, error)  { return json.Marshal("json:" + v.S) }
func (v jsonAndText) MarshalText() ([]byte, error)  { return []byte("text:" + v.S), nil }
func (v *jsonAndText) UnmarshalJSON(b []byte) error { return note(&v.S, "json", b) }
func (v *jsonAndText) UnmarshalText(b []byte) error { return note(&v.S, "text", b) }

func (v *mixedReceivers) MarshalJSON() ([]byte, error) { return fmt.Appendf(nil, "[%d]", int(*v)), nil }
func (v mixedReceivers) MarshalText() ([]byte, error)  { return fmt.Appendf(nil, "<%d>", int(v)), nil }

func (v appendsText) AppendText(b []byte) ([]byte, error) {
	return fmt.Appendf(b, "\"%d\n", int(v)), refuse(v == -1)
}

func (v *onlyDecodesJSON) UnmarshalJSON(b []byte) error { return note(&v.S, "json", b) }
func (v *onlyDecodesText) UnmarshalText(b []byte) error { return note(v, "text", b) }

// UnmarshalJSON returns errors of the standard types, to which a decoder may add its own position.
func (v *delegates) UnmarshalJSON(b []byte) error {
	return json.Unmarshal(b, (*struct{ Inner pair })(v))
}

func (v zeroByValue) IsZero() bool    { return v%2 != 0 }
func (v *zeroByPointer) IsZero() bool { return v.N%2 != 0 }
func (v zeroSlice) IsZero() bool      { return len(v) == 1 }

func typesOf(values ...any) []reflect.Type {
	types := make([]reflect.Type, len(values))
	for i, v := range values {
		types[i] = reflect.TypeOf(v)
	}
	return types
}

var (
	integers = typesOf(0, int8(0), int16(0), int32(0), int64(0), uint(0), uint8(0), uint16(0), uint32(0), uint64(0), uintptr(0))
	scalars  = slices.Concat(integers, typesOf(false, float32(0), 0.0, ""))
	// common types are the ones that a fast library gives paths of their own.
	common = append(typesOf(false, 0, int64(0), 0.0, "", []byte{}, []int{}, []float64{}, []string{}, []any{},
		map[string]any{}, map[string]string{}, map[string]int{}, time.Time{}, json.Number(""), json.RawMessage{}),
		reflect.TypeFor[any]())
	withoutMethods = typesOf(namedBool(false), namedInt(0), namedByte(0), namedFloat(0), namedString(""), namedBytes{},
		namedSlice{}, namedMap{}, pair{}, tree{}, nest{}, nestMap{}, embedsValue{}, embedsPointer{}, struct{}{})
	withMethods = slices.Concat(versionTypes, typesOf(jsonInt(0), jsonByte(0), jsonString(""), jsonSlice{}, jsonMap{},
		jsonBoxed{}, jsonOnPointer{}, jsonIntPointer(0), textInt(0), textByte(0), textBool(false), textString(""),
		textSlice{}, textStruct{}, textOnPointer{}, textBytePointer(0), jsonAndText{}, mixedReceivers(0), appendsText(0),
		onlyDecodesJSON{}, onlyDecodesText(""), delegates{}, promotesJSON{}, zeroByValue(0), zeroByPointer{}, zeroSlice{},
		time.Duration(0), netip.Addr{}, big.Int{}))
	unusual = []reflect.Type{
		reflect.TypeFor[namedPointer](), reflect.TypeFor[namedAny](), reflect.TypeFor[[2]byte](), reflect.TypeFor[[0]int](),
		reflect.TypeFor[json.Marshaler](), reflect.TypeFor[json.Unmarshaler](), reflect.TypeFor[encoding.TextMarshaler](),
		reflect.TypeFor[encoding.TextUnmarshaler](), reflect.TypeFor[fmt.Stringer](), reflect.TypeFor[interface{ IsZero() bool }](),
	}
	unsupported = typesOf(complex64(0), make(chan int), func() {})
)

// Leaves returns each type that [Source.Type] builds others from: every kind, with every mix of methods.
func Leaves() []reflect.Type {
	var types []reflect.Type
	for _, t := range slices.Concat(scalars, common, withoutMethods, withMethods, unusual, unsupported) {
		if !slices.Contains(types, t) {
			types = append(types, t)
		}
	}
	return types
}
