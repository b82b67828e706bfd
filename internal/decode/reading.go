package decode

import (
	"reflect"

	"github.com/briskjson/json/internal/options"
)

// This file tells package schema what the compiler decides about a type.

// A Reading says what reads the values of a type.
type Reading struct {
	By      Reader
	AsField *reflect.StructField // the embedded field that gets the value instead, or nil
	Err     error                // why the type cannot be decoded
}

// A Reader is one way to read a value.
type Reader uint8

// The readers.
const (
	ByKind Reader = iota
	ByCodec
	ByJSONMethod // UnmarshalJSON or UnmarshalJSONFrom
	ByTextMethod
	AsOptional
	AsRest
)

// ReadingOf returns the Reading of t as a value, or as the key of a map.
func (s *Settings) ReadingOf(t reflect.Type, hidesMethods, isKey bool) (r Reading) {
	c, key := compiler{Settings: s}, planKey{t, methodsIf(!hidesMethods && mayHaveMethods(t)), roleValue}
	if isKey {
		key.role = roleKey
	} else if err := c.Broken(t); err != nil {
		return Reading{Err: err}
	}
	if c.codecFor(key) != nil {
		return Reading{By: ByCodec}
	}
	r.AsField, r.Err = c.codedField(key)
	if r.AsField != nil || r.Err != nil {
		return r
	}
	takesJSON := !isKey || !c.Has(options.AnyKeyType) && hasTextMethod(t)
	switch {
	case !isKey && c.KnowsRest(t):
		r.By = AsRest
	case key.methods == noMethods, t == numberType:
	case !isKey && c.isOptional(t):
		r.By = AsOptional
	case takesJSON && (c.callsFromMethod(key) || c.hasJSONMethod(reflect.PointerTo(t))):
		r.By, r.Err = ByJSONMethod, s.compileElem(reflect.PointerTo(t)).unusable
	case hasTextMethod(t):
		r.By = ByTextMethod
	}
	return r
}

// CodesKeys reports whether a codec reads a map's keys of type t, or what they point to.
func (s *Settings) CodesKeys(t reflect.Type) bool { return (&compiler{Settings: s}).codesKeys(t) }

// ChecksNull reports whether a t that null leaves unset has required members or is validated.
// A Go array for which that holds must get all its elements.
func (s *Settings) ChecksNull(t reflect.Type) bool {
	return s.compileElem(reflect.PointerTo(t)).checksNull()
}
