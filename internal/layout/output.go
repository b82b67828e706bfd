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

// Advance returns the nth element after *p. Invariant: both are elements of one array or slice.
func Advance[T any](p *T, n int) *T {
	return (*T)(unsafe.Add(unsafe.Pointer(p), uintptr(n)*unsafe.Sizeof(*p)))
}
