package layout

import (
	"reflect"
	"unsafe"
)

// A TypeWord identifies a type as the first word of an empty interface does. It is never followed.
type TypeWord struct{ p Pointer }

// Hash returns well-mixed bits, the best of them at the top (Fibonacci hashing).
func (t TypeWord) Hash() uint64 { return uint64(uintptr(t.p)) * 0x9E3779B97F4A7C15 }

type words struct {
	typ  TypeWord
	data Pointer
}

// Unpack returns the two words of v. Both are nil for a nil interface.
func Unpack(v any) (TypeWord, Pointer) {
	w := (*words)(unsafe.Pointer(&v))
	return w.typ, w.data
}

// Pack builds an interface without copying. Invariant: data is the value itself where InDataWord holds
// for the type, and otherwise points to a value that does not change while the interface is in use.
func Pack(t TypeWord, data Pointer) (v any) {
	*(*words)(unsafe.Pointer(&v)) = words{t, data}
	return v
}

// StoreLike makes the interface at dst hold a value of the same type as the one at like holds. Invariant: both
// are of one interface type, the one at like is not nil, and data is as for Pack.
func StoreLike(dst, like, data Pointer) { *(*words)(dst) = words{(*words)(like).typ, data} }

// WordOf returns the type word of t.
func WordOf(t reflect.Type) TypeWord {
	_, data := Unpack(t)
	return TypeWord{data}
}

// InDataWord reports whether an interface holds values of type t in its data word, as it does
// pointers, maps and structs of one pointer. It asks the runtime, whose rule changes between releases:
// only such a type's zero value has a nil data word.
func InDataWord(t reflect.Type) bool {
	if t.Size() != unsafe.Sizeof(Pointer(nil)) {
		return false
	}
	_, data := Unpack(reflect.Zero(t).Interface())
	return data == nil
}

// ValueAt returns the settable value at p, given the type word of a pointer to it. Unlike reflect.NewAt
// it looks up no type. Invariant: p is not nil and points to a value of that type.
func ValueAt(pointerType TypeWord, p Pointer) reflect.Value {
	return reflect.ValueOf(Pack(pointerType, p)).Elem()
}
