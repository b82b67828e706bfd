package layout

import (
	"encoding/binary"
	"strings"
	"unsafe"
)

// The loads and stores below skip the bounds check, because their callers have made one for a whole
// run of accesses. Words are little-endian on every CPU: the first byte is the lowest.

// Ones has 1 in each byte of a word, so Ones*c has c there.
const Ones = 0x0101010101010101

// Highs has the top bit of each byte of a word.
const Highs = Ones * 0x80

// Byte returns b[i]. Invariant: 0 <= i < len(b).
func Byte(b []byte, i int) byte {
	if checked {
		return b[i]
	}
	return *(*byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i))
}

// Load32 returns the four bytes at b[i]. Invariant: 0 <= i && i+4 <= len(b).
func Load32(b []byte, i int) uint32 {
	if checked {
		return binary.LittleEndian.Uint32(b[i:])
	}
	return binary.LittleEndian.Uint32((*[4]byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i))[:])
}

// Load64 returns the eight bytes at b[i]. Invariant: 0 <= i && i+8 <= len(b).
func Load64(b []byte, i int) uint64 {
	if checked {
		return binary.LittleEndian.Uint64(b[i:])
	}
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i))[:])
}

// StoreByte writes c at offset i of b's array. Invariant: 0 <= i < cap(b).
func StoreByte(b []byte, i int, c byte) {
	if checked {
		_ = b[i : i+1]
	}
	*(*byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i)) = c
}

// Store32 writes four bytes at offset i of b's array. Invariant: 0 <= i && i+4 <= cap(b).
func Store32(b []byte, i int, w uint32) {
	if checked {
		_ = b[i : i+4]
	}
	binary.LittleEndian.PutUint32((*[4]byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i))[:], w)
}

// Store64 writes eight bytes at offset i of b's array. Invariant: 0 <= i && i+8 <= cap(b).
func Store64(b []byte, i int, w uint64) {
	if checked {
		_ = b[i : i+8]
	}
	binary.LittleEndian.PutUint64((*[8]byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), i))[:], w)
}

// String views b as a string. Invariant: b does not change while the string is in use.
func String(b []byte) string { return *(*string)(unsafe.Pointer(&b)) }

// Bytes views s as a slice. Invariant: nothing writes to the slice.
func Bytes(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// Text32 is Load32 for a string, without the check that Bytes makes.
func Text32(s string, i int) uint32 {
	if checked {
		return Load32(Bytes(s), i)
	}
	return binary.LittleEndian.Uint32((*[4]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), i))[:])
}

// Text64 is Load64 for a string.
func Text64(s string, i int) uint64 {
	if checked {
		return Load64(Bytes(s), i)
	}
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), i))[:])
}

// Uncleared returns n > 0 bytes of new memory without the cost of clearing them. They may hold anything that the
// program has freed. Invariant: the caller overwrites all of them.
func Uncleared(n int) []byte {
	var b strings.Builder // Its capacity is that of one array, which Grow need not clear and String does not copy.
	b.Grow(n)
	b.WriteByte(0)
	return unsafe.Slice(unsafe.StringData(b.String()), n)
}
