package layout

import "unsafe"

// Store16Bytes writes a block at offset i of b's array. Invariant: 0 <= i && i+16 <= cap(b).
func Store16Bytes(b []byte, i int, block *[16]byte) {
	if checked {
		_ = b[i : i+16]
	}
	*(*[16]byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i)) = *block
}

// Overlap reports whether a and b have a byte in common.
func Overlap(a, b []byte) bool {
	x, y := uintptr(unsafe.Pointer(unsafe.SliceData(a))), uintptr(unsafe.Pointer(unsafe.SliceData(b)))
	return len(a) > 0 && len(b) > 0 && (x-y < uintptr(len(b)) || y-x < uintptr(len(a)))
}

// MapLen returns the length of the map at p. Invariant: p points to a map, of any type.
func MapLen(p Pointer) int { return len(*(*map[struct{}]struct{})(p)) }

// StringMapAt views the map at p as a map[string]V. Invariant: its keys are of string kind, its values have
// the size, the alignment and the pointers of a V, and nothing is stored through the view.
func StringMapAt[V any](p Pointer) map[string]V { return *(*map[string]V)(p) }

// Next returns the element after *p. Invariant: *p is an element of an array or slice, and not its last.
func Next[T any](p *T) *T { return (*T)(unsafe.Add(unsafe.Pointer(p), unsafe.Sizeof(*p))) }
