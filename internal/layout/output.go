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

// MapAt views the map at p as a map[K]V. Invariant: its keys are strings or 64-bit integers as K is, its values
// have the size and the alignment of a V, and nothing is stored through the view. If they have pointers
// where a V has none, the map stays alive and unchanged for as long as a copy of one is in use.
func MapAt[K string | uint64, V any](p Pointer) map[K]V { return *(*map[K]V)(p) }

// Advance returns the nth element after *p. Invariant: both are elements of one array or slice.
func Advance[T any](p *T, n int) *T {
	return (*T)(unsafe.Add(unsafe.Pointer(p), uintptr(n)*unsafe.Sizeof(*p)))
}
