package layout

import (
	"math/bits"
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

// Split copies the value at src apart: its pointers to pointers, and its other words to words.
// Invariant: src holds a value of the shape's type.
func (s Shape) Split(parts *Parts, src Pointer) {
	for word := range s.words {
		if from := Add(src, uintptr(word)*wordSize); s.pointers>>word&1 != 0 {
			parts.pointers[word] = *At[Pointer](from)
		} else {
			parts.words[word] = *At[uintptr](from)
		}
	}
}

// Join is the reverse of Split.
func (s Shape) Join(dst Pointer, parts *Parts) {
	for word := range s.words {
		if to := Add(dst, uintptr(word)*wordSize); s.pointers>>word&1 != 0 {
			*At[Pointer](to) = parts.pointers[word]
		} else {
			*At[uintptr](to) = parts.words[word]
		}
	}
}

// Forget drops the pointers that Split has put in parts.
func (s Shape) Forget(parts *Parts) {
	for left := s.pointers; left != 0; left &= left - 1 {
		parts.pointers[bits.TrailingZeros64(left)] = nil
	}
}

// Parts can hold a value of any type that has a Shape, where the collector sees its pointers.
type Parts struct {
	pointers [MaxShapeSize / wordSize]Pointer
	words    [MaxShapeSize / wordSize]uintptr
}
