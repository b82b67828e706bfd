package layout

import "unsafe"

// Word returns the address of the element i of s's array, without a bounds check. Invariant: 0 <= i < cap(s).
func Word[T ~uint64](s []T, i int) *T {
	if checked {
		return &s[:i+1][i]
	}
	return (*T)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(s)), 8*i))
}
