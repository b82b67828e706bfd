package types

import (
	"reflect"
	"slices"
)

// Parts returns the values inside the struct type t that are decoded with it, and have no member of their own:
// the flattened structs, the field for the other members, and the fields through which t inherits the method m.
// The outer ones come first. M may be nil.
func (c *Catalog) Parts(t reflect.Type, m Method) []Embedded {
	all := c.Struct(t)
	parts := all.Embedded
	if f := all.Rest; f != nil {
		parts = append(parts, Embedded{f.Type, f.Hops, f.Offset, f.index[0]}.behindPointer())
	}
	if m == nil {
		return parts
	}
	var part Embedded
	for depth, f := range m.Promotion(t) {
		if depth == 0 {
			part.Within = f.Index[0]
		}
		part = Embedded{f.Type, part.Hops, part.Offset + f.Offset, part.Within}.behindPointer()
		if !slices.ContainsFunc(parts, func(e Embedded) bool { return e.Type == part.Type && e.Within == part.Within }) {
			parts = append(parts, part)
		}
	}
	return parts
}

// behindPointer returns what e points to, or e if it is no pointer.
func (e Embedded) behindPointer() Embedded {
	if e.Type.Kind() != reflect.Pointer {
		return e
	}
	return Embedded{e.Type.Elem(), append(slices.Clip(e.Hops), Hop{e.Offset, e.Type.Elem(), true}), 0, e.Within}
}
