// Package layout holds every use of unsafe and every assumption about how Go lays out values.
// Each helper states the invariant that its caller keeps, and each assumption has a test:
//
//   - A slice is a pointer, a length and a capacity.
//   - An empty interface is a type word and a data word; the data word points to the value, or is
//     the value where InDataWord says so.
//   - A reflect.Type holds the type word of the type it describes.
package layout

import (
	"reflect"
	"unsafe"
)

// Pointer is the address of a Go value whose type the holder knows from a plan.
type Pointer = unsafe.Pointer

// At views the value at p as a T. Invariant: the value has the size and the pointers of a T.
func At[T any](p Pointer) *T { return (*T)(p) }

// Add moves p by offset bytes. Invariant: the result lies inside the same allocation, not at its end.
func Add(p Pointer, offset uintptr) Pointer { return unsafe.Add(p, offset) }

// SliceAt views n values at p as a []T. Invariant: as for At, for each of them.
func SliceAt[T any](p Pointer, n int) []T { return unsafe.Slice((*T)(p), n) }

// Slice is a slice of any element type. Invariant: Data was allocated with that type, or, where the
// type has no pointers, as aligned memory without pointers.
type Slice struct {
	Data     Pointer
	Len, Cap int
}

// IsZero reports whether size bytes at p are all zero. Invariant: they lie in one allocation.
func IsZero(p Pointer, size uintptr) bool {
	b := SliceAt[byte](p, int(size))
	i := 0
	for ; i+8 <= len(b); i += 8 {
		if Load64(b, i) != 0 {
			return false
		}
	}
	for ; i < len(b); i++ {
		if b[i] != 0 {
			return false
		}
	}
	return true
}

// HasPointers reports whether the collector has to scan values of type t.
func HasPointers(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return t.Len() > 0 && HasPointers(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if HasPointers(t.Field(i).Type) {
				return true
			}
		}
		return false
	case reflect.Chan, reflect.Func, reflect.Interface, reflect.Map, reflect.Pointer, reflect.Slice,
		reflect.String, reflect.UnsafePointer:
		return true
	default:
		return false
	}
}
