package json

import (
	"fmt"
	"strconv"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/path"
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
	//	loose        exactly its bytes      *API       see value_decode.go
	//	missing      a name or a path       nil        see missingName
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

// extent returns the size of a scalar or of a loose value, and the head of a container in its tape.
func (v Value) extent() int {
	if v.isLoose() {
		return len(v.text)
	}
	return int(v.bits >> extentShift)
}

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

// A Kind is the sort of JSON value that a [Value] holds.
type Kind uint8

// The kinds of values.
const (
	KindMissing Kind = iota // no value: the result of a failed lookup, and the zero Value
	KindNull
	KindBool
	KindNumber
	KindString
	KindArray
	KindObject
)

// String returns "missing", "null", "bool", "number", "string", "array" or "object".
func (k Kind) String() string {
	names := [...]string{"missing", "null", "bool", "number", "string", "array", "object"}
	if int(k) < len(names) {
		return names[k]
	}
	return "Kind(" + strconv.Itoa(int(k)) + ")"
}

// kindByFirstByte holds the kind of the value that starts with each byte.
var kindByFirstByte = [256]Kind{
	'n': KindNull, 't': KindBool, 'f': KindBool, '"': KindString, '[': KindArray, '{': KindObject,
	'-': KindNumber, '0': KindNumber, '1': KindNumber, '2': KindNumber, '3': KindNumber, '4': KindNumber,
	'5': KindNumber, '6': KindNumber, '7': KindNumber, '8': KindNumber, '9': KindNumber,
}

// A missing Value remembers the lookup that failed, so that a miss allocates nothing until its error is
// asked for. The sort of lookup lies where other Values have flags.
const (
	missingName  = 1 << 4 // The text is the name, and the extent is the Kind that was searched.
	missingIndex = 2 << 4 // The text names the Kind that was searched, and the extent is the index.
	missingStep  = 3 << 4 // The text is the path, and the extent is the offset of the step.
	missingBits  = 3 << 4
)

func missing(lookup uint64, text string, extent int) Value {
	const most = 1<<(63-extentShift) - 1
	return Value{text: text, bits: lookup | uint64(min(max(int64(extent), -most), most))<<extentShift}
}

func (v Value) whyMissing() error {
	extent := int(int64(v.bits) >> extentShift)
	switch v.bits & missingBits {
	case missingName:
		return fmt.Errorf("%w: no member %q in this %v", ErrNotFound, v.text, Kind(extent))
	case missingIndex:
		return fmt.Errorf("%w: no element %d in this %s", ErrNotFound, extent, v.text)
	case missingStep:
		return path.Miss(v.text, extent)
	}
	return fmt.Errorf("%w: the Value is empty", ErrNotFound)
}

// IsZero reports whether v is missing. [Marshal] leaves such a Value out of a struct, and the tag option omitzero
// makes package v2 and encoding/json do the same.
func (v Value) IsZero() bool { return v.Kind() == KindMissing }
