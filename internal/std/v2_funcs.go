//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package std

import (
	"reflect"
	"runtime"
	"sync"
	"weak"
)

// Marshalers and Unmarshalers are opaque. For those that brisk's constructors have made, a table says which types
// their functions take, so that the engine knows which values to leave to json/v2.

// FuncTypes is a list of the types that functions take. Equal lists are one pointer, and the empty one is nil.
type FuncTypes struct {
	first reflect.Type
	rest  *FuncTypes
}

var (
	funcTypeLists sync.Map // from FuncTypes to *FuncTypes
	notedFuncs    sync.Map // from a weak pointer to Marshalers or Unmarshalers to *FuncTypes
)

// with returns the list that has t too.
func (f *FuncTypes) with(t reflect.Type) *FuncTypes {
	for item := f; item != nil; item = item.rest {
		if item.first == t {
			return f
		}
	}
	list, _ := funcTypeLists.LoadOrStore(FuncTypes{t, f}, &FuncTypes{t, f})
	return list.(*FuncTypes)
}

// Match reports whether json/v2 offers the values of type t to one of the functions.
func (f *FuncTypes) Match(t reflect.Type) bool {
	for ; f != nil; f = f.rest {
		switch taken := f.first; taken.Kind() {
		case reflect.Interface:
			if reflect.PointerTo(t).Implements(taken) {
				return true
			}
		case reflect.Pointer:
			if taken.Elem() == t {
				return true
			}
		default:
			if taken == t {
				return true
			}
		}
	}
	return false
}

// NoteFunc records that funcs, which it returns, has one function, and that this takes values of type t.
func NoteFunc[F any](funcs *F, t reflect.Type) *F {
	return note(funcs, (*FuncTypes)(nil).with(t))
}

// NoteJoined records that joined, which it returns, has the functions of parts, if all of those are known.
func NoteJoined[F any](joined *F, parts []*F) *F {
	var all *FuncTypes
	for _, part := range parts {
		list, known := funcTypesOf(part)
		if !known {
			return joined
		}
		for ; list != nil; list = list.rest {
			all = all.with(list.first)
		}
	}
	return note(joined, all)
}

func note[F any](funcs *F, list *FuncTypes) *F {
	if funcs != nil {
		key := weak.Make(funcs)
		notedFuncs.Store(key, list)
		runtime.AddCleanup(funcs, func(key weak.Pointer[F]) { notedFuncs.Delete(key) }, key)
	}
	return funcs
}

func funcTypesOf[F any](funcs *F) (list *FuncTypes, known bool) {
	if funcs == nil {
		return nil, true
	}
	noted, known := notedFuncs.Load(weak.Make(funcs))
	list, _ = noted.(*FuncTypes)
	return list, known
}
