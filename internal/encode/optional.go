package encode

import (
	"reflect"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/types"
)

// isOptional reports whether t is a json.Optional that the plans look into.
func (s *Settings) isOptional(t reflect.Type) bool {
	return types.IsOptional(t) && !s.options.Has(options.OwnTypesByMethods)
}

// planOptional makes a json.Optional a part of the plan, so that the settings reach its value.
// As in its MarshalJSON, the methods of a pointer to that value count.
func (s *Settings) planOptional(pl *plan) {
	o := types.OptionalOf(pl.typ)
	pl.ignoresMethods = true
	pl.elem = s.planFor(planKey{typ: o.Value, addressable: true})
	needsCopy := !pl.addressable && pl.elem.addressable
	pl.encode = func(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
		switch {
		case !*layout.At[bool](layout.Add(p, o.Present)):
			return encodeByMarshalJSON(e, b, pl, p, depth) // for its error
		case *layout.At[bool](layout.Add(p, o.Null)):
			return appendNull(b)
		case needsCopy:
			p = valueAt(o.Value, p).Addr().UnsafePointer()
		}
		return pl.elem.encode(e, b, pl.elem, p, depth)
	}
}

// absenceTest returns the test for a field of type t that holds an absent Optional or Value, directly or behind
// a pointer. It returns nil for other types, and where a codec decides.
func (s *Settings) absenceTest(t reflect.Type) func(layout.Pointer) bool {
	switch {
	case s.options.Has(options.OwnTypesByMethods) || s.hasCodec(t):
		return nil
	case types.IsOptional(t):
		present := types.OptionalOf(t).Present
		return func(p layout.Pointer) bool { return !*layout.At[bool](layout.Add(p, present)) }
	case types.IsValue(t):
		return zeroMethod(t, true)
	case t.Kind() == reflect.Pointer && t.Elem().Kind() == reflect.Struct:
		if isAbsent := s.absenceTest(t.Elem()); isAbsent != nil {
			return func(p layout.Pointer) bool {
				target := *layout.At[layout.Pointer](p)
				return target != nil && isAbsent(target)
			}
		}
	case s.methodOf(t, false) == marshalJSON:
		if chain := types.MarshalJSON.Promotion(t); len(chain) > 0 {
			if isAbsent, offset := s.absenceTest(chain[0].Type), chain[0].Offset; isAbsent != nil {
				return func(p layout.Pointer) bool { return isAbsent(layout.Add(p, offset)) }
			}
		}
	}
	return nil
}
