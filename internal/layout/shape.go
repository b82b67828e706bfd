package layout

import (
	"reflect"
	"unsafe"
)

// A Shape says which words of a type with pointers are pointers: the first of a string or a slice,
// and both of an interface.
type Shape struct {
	words    int
	pointers uint64 // a bit for each word, the first lowest
}

const (
	wordSize = unsafe.Sizeof(uintptr(0))
	// MaxShapeSize is the size of the largest type that has a Shape.
	MaxShapeSize = 256
)

// ShapeOf returns the shape of t, which has pointers and at most MaxShapeSize bytes.
func ShapeOf(t reflect.Type) Shape { return Shape{int(t.Size() / wordSize), pointerWords(t)} }

func pointerWords(t reflect.Type) (pointers uint64) {
	switch {
	case !HasPointers(t):
	case t.Kind() == reflect.Interface:
		return 0b11
	case t.Kind() == reflect.Array:
		for i := range uintptr(t.Len()) {
			pointers |= pointerWords(t.Elem()) << (i * t.Elem().Size() / wordSize)
		}
	case t.Kind() == reflect.Struct:
		for i := range t.NumField() {
			pointers |= pointerWords(t.Field(i).Type) << (t.Field(i).Offset / wordSize)
		}
	default:
		return 1
	}
	return pointers
}

// Move copies n values from src to dst and zeroes them at src. Pointers move as pointers, so the collector
// sees them. Invariant: both hold n values of the shape's type, and do not overlap.
func (s Shape) Move(dst, src Pointer, n int) {
	for offset := uintptr(0); n > 0; n-- {
		for word, pointers := 0, s.pointers; word < s.words; word, pointers, offset = word+1, pointers>>1, offset+wordSize {
			to, from := Add(dst, offset), Add(src, offset)
			if pointers&1 != 0 {
				*At[Pointer](to), *At[Pointer](from) = *At[Pointer](from), nil
			} else {
				*At[uintptr](to), *At[uintptr](from) = *At[uintptr](from), 0
			}
		}
	}
}
