package layout

import (
	"math/bits"
	"reflect"
	"unsafe"
)

// A Shape says which words of a type are pointers: the first of a string or a slice,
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

// ShapeOf returns the shape of t, which has at most MaxShapeSize bytes.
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

// MaxCopySize is the size of the largest value that a Copy holds: that of a slice or a time.Time.
const MaxCopySize = 24

// A Copy holds a small value of any type, where the collector sees its pointers.
type Copy struct {
	pointers [MaxCopySize / wordSize]Pointer
	bytes    [MaxCopySize]byte
}

// Take copies the value at src. Invariant: it has the shape and the size, which is at most MaxCopySize.
func (c *Copy) Take(s Shape, src Pointer, size uintptr) {
	copy(c.bytes[:], SliceAt[byte](src, int(size)))
	for left := s.pointers; left != 0; left &= left - 1 {
		word := uintptr(bits.TrailingZeros64(left))
		c.pointers[word] = *At[Pointer](Add(src, word*wordSize))
	}
}

// Restore is the reverse of Take.
func (c *Copy) Restore(s Shape, dst Pointer, size uintptr) {
	if s.pointers == 0 {
		copy(SliceAt[byte](dst, int(size)), c.bytes[:])
		return
	}
	for word := range size / wordSize {
		if to := Add(dst, word*wordSize); s.pointers>>word&1 != 0 {
			*At[Pointer](to) = c.pointers[word]
		} else {
			copy(SliceAt[byte](to, int(wordSize)), c.bytes[word*wordSize:])
		}
	}
}
