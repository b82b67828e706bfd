package json

import (
	"github.com/briskjson/json/internal/layout"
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
