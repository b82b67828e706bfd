package json

import (
	"reflect"

	"github.com/briskjson/json/internal/decode"
	"github.com/briskjson/json/internal/encode"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/types"
)

// A Codec replaces how one or more types are encoded and decoded. See [TypeCodec], and package codecs
// for ready ones.
type Codec interface {
	register(a *API, encoders encode.Codecs)
}

// A TypeCodec is a [Codec] for any type T, also one from another module. It wins over T's own methods
// and applies wherever T occurs: as a field, an element or a map's value, behind a pointer, or inside an
// interface. A nil function keeps the usual behaviour.
//
// It applies to a map's keys if a package declares T, so a codec for string leaves keys alone. A key is written as a
// string or a number, and two keys that collide are an error, in either direction.
//
// A struct that inherits its method from an embedded T, or that has no other field, is processed as that T. If T's
// members would be merged with others, Encode and Decode cannot apply, and the call fails.
//
// An error of a function ends the call, and comes back wrapped with the path of the value.
type TypeCodec[T any] struct {
	// Encode writes v to w as exactly one value; anything else is an error, and so is an error of w, whether
	// Encode returns it or not. Both w and v are valid during the call only, and v points to a copy where the
	// value is not addressable. To fall back on the usual encoding, give [Writer.Encode] another type than T.
	Encode func(w *Writer, v *T) error
	// Decode reads src, which is valid during the call, into v. It is also called for null, except
	// that null makes a *T nil as usual.
	Decode func(src Value, v *T) error
	// IsEmpty says whether omitempty leaves out a field of type T. It gets v as Encode does.
	IsEmpty func(v *T) bool

	// Default sets up a zero T just before JSON other than null is decoded into it.
	Default func(v *T)
	// Validate runs after JSON was decoded into a T without a fault. Its error gets the T's place. It runs for null too,
	// unless that is a struct's member, which then counts as absent, or T is a pointer, an interface or an [Optional].
	// Each part of an error from [errors.Join] is a fault of its own.
	//
	// Neither of the two needs Decode. They apply to any T that is embedded in a struct.
	Validate func(v *T) error

	// Schema is the JSON Schema that [Schema] gives for T. Without it, a type with Decode or an UnmarshalJSON method allows
	// any value. If T gets null, as those do, it has to say whether null is allowed. References in it refer to itself.
	// A later codec with Decode drops a Schema that came with the Decode that it replaces.
	Schema RawMessage
}

func (c TypeCodec[T]) register(a *API, encoders encode.Codecs) {
	if c.Encode != nil {
		encode.SetEncoder[T](encoders, func(w *encode.Writer, p layout.Pointer) error { return c.Encode(asWriter(w), layout.At[T](p)) })
	}
	if c.IsEmpty != nil {
		encode.SetIsEmpty(encoders, c.IsEmpty)
	}
	t := reflect.TypeFor[T]()
	a.schemas.Register(t, c.Schema, c.Decode != nil)
	if t == reflect.TypeFor[types.ByMethodsOnly]() {
		a.decoding.Set(options.OwnTypesByMethods, true)
	}
	if a.decoding.Codecs == nil {
		a.decoding.Codecs = map[reflect.Type]decode.Codec{}
	}
	if c.Decode != nil {
		a.decoding.Codecs[t] = func(raw []byte, origin decode.Origin, dst layout.Pointer) error {
			return c.Decode(rawValue(a, raw, origin), layout.At[T](dst))
		}
		delete(a.decoding.Unions, t) // The later one wins.
	}
	if c.Default != nil || c.Validate != nil {
		c.registerHooks(&a.decoding)
	}
}

func (c TypeCodec[T]) registerHooks(s *decode.Settings) {
	if s.Hooks == nil {
		s.Hooks = map[reflect.Type]decode.Hooks{}
	}
	hooks := s.Hooks[reflect.TypeFor[T]()]
	if c.Default != nil {
		hooks.Default = func(dst layout.Pointer) { c.Default(layout.At[T](dst)) }
	}
	if c.Validate != nil {
		hooks.Validate = func(dst layout.Pointer) error { return c.Validate(layout.At[T](dst)) }
	}
	s.Hooks[reflect.TypeFor[T]()] = hooks
}

// JoinCodecs returns one Codec that stands for all the given ones, for a package that covers a family of types.
func JoinCodecs(codecs ...Codec) Codec { return joined(append([]Codec(nil), codecs...)) }

type joined []Codec

func (codecs joined) register(a *API, encoders encode.Codecs) {
	for _, codec := range codecs {
		if codec != nil {
			codec.register(a, encoders)
		}
	}
}
