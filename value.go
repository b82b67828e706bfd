package json

import (
	"bytes"
	"reflect"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/scalar"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/tape"
)

// A Value is a small read-only view of one valid JSON value. A [Document] hands it out, and a
// [TypeCodec] receives it.
//
// A failed lookup gives a Value of [KindMissing], so calls chain: in v.Field("a").Index(3).Text() only
// the last returns an error, which wraps [ErrNotFound] and names the first step that failed. The zero
// Value is missing too. Asking for the wrong kind, null included, or for a number that does not fit,
// gives an [UnmarshalTypeError] and never a silent zero.
type Value struct {
	_ [0]func() // == would compare the representation

	// Four words stay in registers, so the fields have several meanings:
	//
	//	             text                   owner      extent
	//	indexed      from its first byte    *Document  as in its tape.Node
	//	loose        exactly its bytes      *API       its size
	//	missing      a name or a path       nil        see value_missing.go
	text  string
	owner layout.Pointer
	bits  uint64 // the Kind, the flag loose, and the extent
}

const (
	kindBits    = 7
	loose       = 8 // the value is in no Document
	extentShift = 8
)

// value returns the view of a node.
func (d *Document) value(n tape.Node) Value {
	start := n.Start()
	if uint(start) >= uint(len(d.text)) {
		return Value{} // n dates from before a Reset
	}
	bits := uint64(kindByFirstByte[d.text[start]]) | uint64(n.Extent())<<extentShift
	return Value{text: d.text[start:], owner: layout.Pointer(d), bits: bits}
}

// rawValue returns the view of raw, which is one valid value without blanks around it.
func rawValue(a *API, raw []byte) Value {
	kind := kindByFirstByte[raw[0]]
	if len(raw) > maxScanned && kind >= KindArray {
		return indexedValue(a, raw)
	}
	return looseValue(a, raw)
}

func looseValue(a *API, raw []byte) Value {
	bits := uint64(kindByFirstByte[raw[0]]) | loose | uint64(len(raw))<<extentShift
	return Value{text: layout.String(raw), owner: layout.Pointer(a), bits: bits}
}

// maxScanned is the size up to which a loose container is scanned anew for each lookup, which allocates
// nothing. A larger one gets a tape, so that no walk over it takes quadratic time.
const maxScanned = 4 << 10

func indexedValue(a *API, raw []byte) Value {
	d := &Document{text: layout.String(raw), api: a}
	if len(raw) > tape.MaxSize || !d.tape.Build(raw, len(raw)) {
		return looseValue(a, raw)
	}
	return d.Root()
}

func (v Value) extent() int { return int(v.bits >> extentShift) }

func (v Value) isLoose() bool { return v.bits&loose != 0 }

// document returns the owner of a value that is neither loose nor missing.
func (v Value) document() *Document { return layout.At[Document](v.owner) }

// api returns the settings of a value that is not missing.
func (v Value) api() *API {
	if v.isLoose() {
		return layout.At[API](v.owner)
	}
	return v.document().settings()
}

// window returns the value's bytes and any that may be read behind them.
func (v Value) window() []byte { return layout.Bytes(v.text) }

// Kind returns the sort of value that v is.
func (v Value) Kind() Kind { return Kind(v.bits & kindBits) }

// Raw returns v's JSON text as it stands in the input, or nil if v is missing. The caller must not change it.
func (v Value) Raw() []byte {
	size := v.extent()
	switch {
	case v.Kind() == KindMissing:
		return nil
	case v.Kind() >= KindArray && !v.isLoose():
		size = v.document().tape.Size(size)
	}
	return layout.Bytes(v.text[:min(max(uint(size), 1), uint(len(v.text)))]) // the bounds matter only after a Reset
}

// MarshalJSON returns a copy of [Value.Raw], so that a Value can be part of what is encoded.
func (v Value) MarshalJSON() ([]byte, error) {
	if v.Kind() == KindMissing {
		return nil, v.whyMissing()
	}
	return append([]byte(nil), v.Raw()...), nil
}

// UnmarshalJSON makes v a view of a copy of data, with the default settings, so that a Value can be part of
// what is decoded. Null gives a Value of [KindNull].
func (v *Value) UnmarshalJSON(data []byte) error {
	if !scan.Valid(data) {
		return fault.Syntax(data)
	}
	*v = rawValue(&standard, bytes.Clone(bytes.TrimSpace(data)))
	return nil
}

// Bool returns the value of true or false.
func (v Value) Bool() (bool, error) {
	if v.Kind() != KindBool {
		return false, refusal[bool](v)
	}
	return v.text[0] == 't', nil
}

// Int64 returns a number that is written as an integer. As for [Unmarshal], 1.0 and 1e2 are not.
func (v Value) Int64() (int64, error) {
	if v.Kind() == KindNumber {
		if n, end := scalar.Int(v.window()); end > 0 {
			return n, nil
		}
	}
	return 0, refusal[int64](v)
}

// Uint64 is [Value.Int64] for a number without a sign.
func (v Value) Uint64() (uint64, error) {
	if v.Kind() == KindNumber {
		if n, end := number.Uint(v.window(), 0); end > 0 {
			return n, nil
		}
	}
	return 0, refusal[uint64](v)
}

// Float64 returns the float64 that is nearest to a number.
func (v Value) Float64() (float64, error) {
	if v.Kind() == KindNumber {
		if f, end := number.Float64(v.window(), 0); end > 0 {
			return f, nil
		}
	}
	return 0, refusal[float64](v)
}

// Text returns the content of a string, unescaped, with U+FFFD in place of invalid UTF-8.
// It is a copy, unless the Document holds the caller's bytes under [StringsBorrowed].
func (v Value) Text() (string, error) {
	if v.Kind() != KindString {
		return "", refusal[string](v)
	}
	content, copied := scalar.Content(v.window(), v.extent())
	if copied || !v.isLoose() && v.document().lends {
		return layout.String(content), nil
	}
	return string(content), nil
}

// TextBytes is [Value.Text] without a copy, unless the string has an escape or invalid UTF-8.
// The caller must not change the result.
func (v Value) TextBytes() ([]byte, error) {
	if v.Kind() != KindString {
		return nil, refusal[string](v)
	}
	content, _ := scalar.Content(v.window(), v.extent())
	return content, nil
}

// refusal returns why v is no T.
//
//go:noinline
func refusal[T any](v Value) error {
	if v.Kind() == KindMissing {
		return v.whyMissing()
	}
	return scalar.Mismatch(v.Raw(), reflect.TypeFor[T]())
}

// Decode stores v in what target points to, as Unmarshal does with the settings that v came from.
// The result never refers to the input, and offsets in an error count from v's first byte.
func (v Value) Decode(target any) error {
	if v.Kind() == KindMissing {
		return v.whyMissing()
	}
	decoding, raw := &v.api().decoding, v.Raw()
	_, err := decoding.DecodeChecked(raw, len(raw), target, decoding.Options)
	return err
}

// Get returns the value at path inside v as a T: Get[string](doc.Root(), ".hello.world.0").
// See [Value.At] for paths.
//
// It converts as [Value.Decode] does, except that null is an error where T is a boolean, numeric or string
// type that would silently stay zero. Ask for a pointer where null is expected.
func Get[T any](v Value, path string) (T, error) {
	var zero T
	if v = v.At(path); v.Kind() == KindMissing {
		return zero, v.whyMissing()
	}
	if codecs := v.api().decoding.Codecs; len(codecs) == 0 || codecs[reflect.TypeFor[T]()] == nil {
		if text, ok := any(&zero).(*string); ok && v.Kind() == KindString {
			*text, _ = v.Text()
			return zero, nil
		}
		if result, end := scalar.Read[T](v.window()); end > 0 {
			return result, nil
		}
		if v.Kind() == KindNull {
			if err := scalar.RefuseNull(reflect.TypeFor[T]()); err != nil {
				return zero, scalar.At(path, err)
			}
		}
	}
	result := new(T)
	if err := v.Decode(result); err != nil {
		return *result, scalar.At(path, err)
	}
	return *result, nil
}
