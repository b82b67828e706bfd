package types

import (
	"fmt"
	"reflect"
	"slices"
)

// CodedField says how a codec reaches a type that is embedded in the struct type t, which has no codec itself.
// HasCodec tells the types that have one. M is the method by which t would be processed, or nil.
//
// The result is the field that t is to be processed as: the one whose method t inherits, or its only field.
// It is nil if no codec is concerned. It is an error if the members of a type with a codec would be merged with others.
func (c *Catalog) CodedField(t reflect.Type, m Method, hasCodec func(reflect.Type) bool) (*reflect.StructField, error) {
	if m != nil {
		chain := m.Promotion(t)
		if slices.ContainsFunc(chain, func(f reflect.StructField) bool { return hasCodec(f.Type) || hasCodec(behindPointer(f.Type)) }) {
			return &chain[0], nil
		}
		return nil, nil
	}
	all := c.Struct(t)
	merged := all.mergedTypes()
	i := slices.IndexFunc(merged, hasCodec)
	if i < 0 {
		return nil, nil
	}
	fields := slices.DeleteFunc(slices.Collect(t.Fields()), func(f reflect.StructField) bool { return !f.IsExported() && !f.Anonymous })
	if len(fields) == 1 && c.Variants[t] == nil {
		return &fields[0], nil
	}
	return nil, fmt.Errorf("the codec for %v cannot apply where its members are merged with others; "+
		"give that field a name in its tag, or give %v a codec", merged[i], t)
}

// mergedTypes returns the types whose members are merged into the struct's object, and the pointers that lead to them.
func (s *Struct) mergedTypes() (all []reflect.Type) {
	for _, in := range s.Embedded {
		all = append(all, in.Type)
		if len(in.Hops) > 0 && in.Hops[len(in.Hops)-1].Elem == in.Type {
			all = append(all, reflect.PointerTo(in.Type))
		}
	}
	if s.Rest != nil {
		all = append(all, s.Rest.Type, behindPointer(s.Rest.Type))
	}
	return all
}

// CodecAppliesToKeys reports whether a codec for t applies to the keys of maps. That holds for the types that
// a package declares, and pointers to them. A codec for string or int64 is meant for values.
func CodecAppliesToKeys(t reflect.Type) bool {
	return t.PkgPath() != "" || behindPointer(t).PkgPath() != ""
}
