package encode

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/types"
)

// A struct may have several tags. Among those of one union, its field for the tag chooses. Among unions that
// disagree, the interface that holds it chooses, and so has a plan of its own.

// A tagChooser returns the tag of the variant at p. It fails for the value that follows b.
type tagChooser func(e *state, b []byte, p layout.Pointer) string

func (s *Settings) chooseTag(v *types.Variant) tagChooser {
	if len(v.Names) == 1 {
		return func(*state, []byte, layout.Pointer) string { return v.Name }
	}
	f := s.ChoosingField(v)
	return func(e *state, b []byte, p layout.Pointer) (name string) {
		if f == nil {
			e.failInCodec(b, v.Struct, fmt.Errorf("its unions give it the tags %q, so it can be written only inside one of their interfaces", v.Names))
			return ""
		}
		if p = types.Locate(p, f.Hops, f.Offset); p != nil {
			name = *layout.At[string](p)
		}
		if !v.TakesAnyTag() && !slices.Contains(v.Names, name) {
			e.failInCodec(b, v.Struct, fmt.Errorf("the field %s is %.100q, and none of the tags %q", f.GoName, name, v.Names))
		}
		return name
	}
}

// planChosenTag returns the plan that writes the value of the tag, given the address of the whole variant.
func (s *Settings) planChosenTag(v *types.Variant) *plan {
	choose := s.chooseTag(v)
	return &plan{encode: func(e *state, b []byte, _ *plan, p layout.Pointer, _ int) []byte {
		return appendString(b, choose(e, b, p), &e.quoter)
	}}
}

// sharesVariants reports whether t is the interface of a union that gives a struct other tags than it has elsewhere.
func (s *Settings) sharesVariants(t reflect.Type) bool {
	u := s.Unions[t]
	return u != nil && slices.ContainsFunc(u.Variants, s.IsShared)
}

// planSharingUnion completes the plan of such an interface.
func (s *Settings) planSharingUnion(pl *plan) {
	usual, held := &plan{planKey: pl.planKey, size: pl.size}, map[layout.TypeWord]*plan{}
	s.planInterface(usual)
	pointerWord := layout.WordOf(reflect.PointerTo(pl.typ))
	pl.encode = func(e *state, b []byte, _ *plan, p layout.Pointer, depth int) []byte {
		word, data := layout.Unpack(layout.ValueAt(pointerWord, p).Interface())
		if variant := held[word]; variant != nil {
			return e.appendHeld(b, variant, data, depth)
		}
		return usual.encode(e, b, usual, p, depth)
	}
	for _, v := range s.Unions[pl.typ].Variants {
		if !s.IsShared(v) || held[layout.WordOf(v.Struct)] != nil {
			continue
		}
		value := &plan{planKey: planKey{typ: v.Struct}, size: v.Struct.Size(), variant: v, inDataWord: layout.InDataWord(v.Struct)}
		target := &plan{planKey: planKey{typ: v.Struct, addressable: true}, size: v.Struct.Size(), variant: v}
		s.complete(value)
		s.complete(target)
		pointer := &plan{planKey: planKey{typ: reflect.PointerTo(v.Struct)}, encode: encodePointer, elem: target, inDataWord: true}
		held[layout.WordOf(value.typ)], held[layout.WordOf(pointer.typ)] = value, pointer
	}
}
