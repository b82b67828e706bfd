package layout

import "unsafe"

// Overlap reports whether a and b have a byte in common.
func Overlap(a, b []byte) bool {
	x, y := uintptr(unsafe.Pointer(unsafe.SliceData(a))), uintptr(unsafe.Pointer(unsafe.SliceData(b)))
	return len(a) > 0 && len(b) > 0 && (x-y < uintptr(len(b)) || y-x < uintptr(len(a)))
}

// Advance returns the nth element after *p. Invariant: both are elements of one array or slice.
func Advance[T any](p *T, n int) *T {
	return (*T)(unsafe.Add(unsafe.Pointer(p), uintptr(n)*unsafe.Sizeof(*p)))
}

// Store32Bytes writes a block at offset i of b's array. It copies two halves, since the compiler would call
// a function for the whole. Invariant: 0 <= i && i+32 <= cap(b).
func Store32Bytes(b []byte, i int, block *[32]byte) {
	if checked {
		_ = b[i : i+32]
	}
	to, from := (*[2][16]byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i)), (*[2][16]byte)(unsafe.Pointer(block))
	to[0] = from[0]
	to[1] = from[1]
}
