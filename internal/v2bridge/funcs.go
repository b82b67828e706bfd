//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package v2bridge

import (
	"reflect"
	"slices"

	"github.com/briskjson/json/internal/layout"
)

// Marshalers and Unmarshalers are opaque, but the engine has to know which types their functions take.

// A typedFunc has the layout of one function in Marshalers or Unmarshalers.
type typedFunc[Coder any] struct {
	typ     reflect.Type
	fnc     func(c *Coder, v addressableValue, options layout.Pointer) error
	maySkip bool //nolint:unused // it is part of that layout
}

// An addressableValue has the layout of json/v2's.
type addressableValue struct {
	reflect.Value
	forcedAddr bool
}

// FuncTypes is a list of the types that functions take. Equal lists are one pointer, and the empty one is nil.
type FuncTypes struct {
	first  reflect.Type
	rest   *FuncTypes
	longer Memo[reflect.Type, *FuncTypes] // the lists with one more type in front
}

var singleFuncTypes Memo[reflect.Type, *FuncTypes]

// typesOf returns the types of the functions in a field of the Marshalers or Unmarshalers at owner, which may be nil.
func typesOf[Coder any](f field[[]typedFunc[Coder]], owner layout.Pointer) (list *FuncTypes) {
	if owner == nil {
		return nil
	}
	longer := &singleFuncTypes
	for _, fn := range slices.Backward(*f.in(owner)) {
		list = longer.Get(fn.typ, func(t reflect.Type) *FuncTypes { return &FuncTypes{first: t, rest: list} })
		longer = &list.longer
	}
	return list
}

// Takers returns the indexes of the functions that json/v2 offers the values of type t to.
func (f *FuncTypes) Takers(t reflect.Type) (indexes []int) {
	for i := 0; f != nil; i, f = i+1, f.rest {
		if takes(f.first, t) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// Match reports whether t has any Takers.
func (f *FuncTypes) Match(t reflect.Type) bool { return f.Takers(t) != nil }

// takes reports whether a function with the given type of parameter gets the values of type t.
func takes(parameter, t reflect.Type) bool {
	switch parameter.Kind() {
	case reflect.Interface:
		return reflect.PointerTo(t).Implements(parameter)
	case reflect.Pointer:
		return parameter.Elem() == t
	}
	return parameter == t
}
