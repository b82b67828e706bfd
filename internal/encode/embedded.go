package encode

import (
	"reflect"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/types"
)

// A struct inherits the method or the members of a type that it embeds. If that type has a codec, or is an Optional,
// the struct is written as the embedded field instead, so that neither the codec nor the settings are passed over.

// codedField returns the embedded field that a value of type t is written as, or nil. M is the method that would
// write it otherwise. See types.CodedField.
func (s *Settings) codedField(t reflect.Type, m method) (*reflect.StructField, error) {
	if t.Kind() != reflect.Struct || s.hasCodec(t) || m == noMethod && len(s.codecs) == 0 {
		return nil, nil
	}
	return s.CodedField(t, m.finder(), func(t reflect.Type) bool {
		return s.hasCodec(t) || s.isOptional(t) || t.Kind() == reflect.Interface && len(s.codecs) > 0
	})
}

// useCodedField completes the plan of a struct that embeds a type with a codec, and reports whether it is one.
func (s *Settings) useCodedField(pl *plan) bool {
	f, err := s.codedField(pl.typ, s.methodOf(pl.typ, pl.addressable))
	switch {
	case err != nil:
		pl.refuse(err)
	case f == nil:
		return false
	case f.Type.Kind() == reflect.Interface && !s.hasCodec(f.Type):
		s.planEmbeddedInterface(pl, f)
	default:
		pl.elem = s.planFor(planKey{typ: f.Type, addressable: pl.addressable})
		pl.encode = func(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
			return pl.elem.encode(e, b, pl.elem, layout.Add(p, f.Offset), depth)
		}
	}
	pl.ignoresMethods = true
	return true
}

// planEmbeddedInterface completes the plan of a struct that inherits its method from the interface f.
// Only the value in there tells whether a codec applies.
func (s *Settings) planEmbeddedInterface(pl *plan, f *reflect.StructField) {
	s.useMethod(pl, s.methodOf(pl.typ, pl.addressable))
	byMethod, pointerWord := pl.encode, layout.WordOf(reflect.PointerTo(f.Type))
	pl.encode = func(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
		if held := layout.ValueAt(pointerWord, layout.Add(p, f.Offset)).Interface(); s.ignoresMethodsOf(held) {
			return e.appendPlanned(b, held, depth)
		}
		return byMethod(e, b, pl, p, depth)
	}
}

// ignoresMethodsOf reports whether v, or what it points to, is written by other means than its own methods.
func (s *Settings) ignoresMethodsOf(v any) bool {
	root, _ := s.unpack(v)
	return root.ignoresMethods || root.typ != nil && root.typ.Kind() == reflect.Pointer && root.elem != nil && root.elem.ignoresMethods
}

// finder returns nil for noMethod.
func (m method) finder() types.Method {
	return [...]types.Method{
		marshalJSONTo: types.MarshalJSONTo, marshalJSON: types.MarshalJSON, appendText: types.AppendText, marshalText: types.MarshalText,
	}[m]
}
