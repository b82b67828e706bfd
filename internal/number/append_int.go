package number

import (
	"math/bits"
	"strconv"

	"github.com/briskjson/json/internal/layout"
)

// AppendInt appends v in decimal.
func AppendInt(dst []byte, v int64) []byte { return appendInteger(dst, uint64(max(v, -v)), v < 0) }

// AppendUint appends v in decimal.
func AppendUint(dst []byte, v uint64) []byte { return appendInteger(dst, v, false) }

// StoreFirstGroup writes v without leading zeros at offset i of dst's array, and returns the offset after it.
// With StoreGroup it prints an integer in a loop that can afford no call. Invariant: v < 1e4 && i+4 <= cap(dst).
func StoreFirstGroup(dst []byte, i int, v uint64) int {
	digits, length := spellFirst(v)
	layout.Store32(dst, i, digits)
	return i + length
}

// StoreGroup is StoreFirstGroup with leading zeros: it writes four digits.
func StoreGroup(dst []byte, i int, v uint64) int {
	layout.Store32(dst, i, spell4(v))
	return i + 4
}

// appendInteger writes a first group of digits without its leading zeros, and then up to two whole words.
func appendInteger(dst []byte, magnitude uint64, negative bool) []byte {
	n := len(dst)
	if cap(dst)-n < Room {
		return appendIntegerByStrconv(dst, magnitude, negative)
	}
	layout.StoreByte(dst, n, '-')
	n += bit(negative)
	if magnitude < 1e4 {
		return dst[:StoreFirstGroup(dst, n, magnitude)]
	}
	if magnitude < 1e8 {
		first, length := trimLeft8(spell8(magnitude))
		layout.Store64(dst, n, first)
		return dst[:n+length]
	}
	upper := magnitude / 1e8
	switch {
	case upper < 1e4:
		n = StoreFirstGroup(dst, n, upper)
	case upper < 1e8:
		first, length := trimLeft8(spell8(upper))
		layout.Store64(dst, n, first)
		n += length
	default:
		top := magnitude / 1e16
		n = StoreFirstGroup(dst, n, top)
		layout.Store64(dst, n, spell8(upper-top*1e8))
		n += 8
	}
	layout.Store64(dst, n, spell8(magnitude-upper*1e8))
	return dst[:n+8]
}

func appendIntegerByStrconv(dst []byte, magnitude uint64, negative bool) []byte {
	if negative {
		dst = append(dst, '-')
	}
	return strconv.AppendUint(dst, magnitude, 10)
}

// StoreNanoseconds writes v as nine digits without trailing zeros, at offset i of b's array, and returns the offset
// after them. Invariant: 0 < v < 1e9, and the array has room for all nine.
func StoreNanoseconds(b []byte, i int, v uint32) int {
	digits := spell8(uint64(v % 1e8))
	layout.StoreByte(b, i, byte('0'+v/1e8))
	layout.Store64(b, i+1, digits)
	return i + 9 - bits.LeadingZeros64(digits^zeros)/8
}
