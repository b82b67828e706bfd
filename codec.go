package json

import (
	"reflect"

	"github.com/briskjson/json/internal/decode"
	"github.com/briskjson/json/internal/layout"
)

// A Codec replaces how one or more types are encoded and decoded. See [TypeCodec], and package codecs
// for ready ones.
type Codec interface {
	register(a *API)
}

// A TypeCodec is a [Codec] for any type T, also one from another module. It wins over T's own methods
// and applies wherever T occurs: as a field, an element or a map's value, behind a pointer, or inside an
// interface. It does not apply to a map's keys. A nil function keeps the usual behaviour.
//
// An error of a function ends the call, and comes back wrapped with the path of the value.
type TypeCodec[T any] struct {
	// Decode reads src, which is valid during the call, into v. It is also called for null, except
	// that null makes a *T nil as usual.
	Decode func(src Value, v *T) error
}

func (c TypeCodec[T]) register(a *API) {
	t := reflect.TypeFor[T]()
	if a.decoding.Codecs == nil {
		a.decoding.Codecs = map[reflect.Type]decode.Codec{}
	}
	if c.Decode != nil {
		a.decoding.Codecs[t] = func(raw []byte, dst layout.Pointer) error { return c.Decode(rawValue(a, raw), layout.At[T](dst)) }
	}
}
