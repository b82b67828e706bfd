package compat

import (
	"errors"
	"fmt"
	"reflect"
	"testing"
)

func TestShape(t *testing.T) {
	check(t,
		encAt("one_nil_pointer", OnePtr{}),
		encAt("one_pointer", OnePtr{new(4)}),
		encAt("one_map", OneMap{map[string]int{"a": 1}}),
		encAt("array_of_one_pointer", [1]*int{new(5)}),
		encAt("array_of_one_nil_pointer", [1]*int{}),
		encAt("pointer_to_struct_starting_with_pointer", struct {
			In *struct {
				ID   *string
				Name string
			}
		}{&struct {
			ID   *string
			Name string
		}{new("i"), "n"}}),
		encAt("nested_wrappers", struct{ W struct{ W OnePtr } }{struct{ W OnePtr }{OnePtr{new(6)}}}),
		encAt("pointer_shaped_marshaler", Boxed{}),
		encAt("map_marshaler", Tally{"a": 1, "b": 2}),
		encAt("triple_pointer", new(new(new("deep")))),
		encAt("zero_size_field_then_pointer", struct {
			E struct{}
			P *int
		}{P: new(8)}),
		encAt("zero_length_array", [0]*int{}),
		enc("interface_with_methods", struct{ Err error }{errors.New("x")}, struct{ Err error }{}),
		enc("nil_func_in_one_field", struct{ F func() }{}),
		dec[[1]*OnePtr]("decode_array_of_one", `[{"P":3}]`, `[null]`, `[]`),
		dec[***int]("decode_triple_pointer", `12`, `null`),
	)
}

func TestShapeOfEveryTypeInEveryPosition(t *testing.T) {
	check(t, eachLeaf(func(j *impl, r *record, leaf reflect.Type) {
		for _, p := range positions(leaf) {
			r.marshalSamples(j, p.typ, 4)
		}
	}))
}

// An interface holds these directly, however deeply they are wrapped.
func TestShapeOfWrappedPointers(t *testing.T) {
	var all cases
	for _, v := range []any{new(1), map[string]int{}, Boxed{}, Tally{}, &PtrJSON{}, &PtrText{}, func() {}, make(chan int)} {
		all = append(all, custom(fmt.Sprintf("%T", v), func(j *impl, r *record) {
			for _, inner := range positions(reflect.TypeOf(v)) {
				for _, outer := range thinned(positions(inner.typ)) {
					r.marshalSamples(j, outer.typ, 2)
					in := outer.before + inner.before + "1" + inner.after + outer.after
					r.unmarshal(j, outer.typ.String(), in, reflect.New(outer.typ).Interface())
				}
			}
		})...)
	}
	check(t, all)
}
