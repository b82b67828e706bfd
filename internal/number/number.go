// Package number parses and prints JSON numbers, with the same results as strconv.
//
// The parsers take a whole document and an index, which may be out of range. They check the grammar
// while they convert, stop before the first byte that cannot continue the number ("01" is "0"), and
// return the index of that byte, or a negative one on failure.
//
// The Append functions may overwrite any of the Room bytes after dst, and reallocate only when the
// text does not fit.
package number

import "github.com/briskjson/json/internal/layout"

//go:generate go run tables_gen.go

// Room is the spare capacity that lets an Append function take its fast path.
const Room = 32

// Valid reports whether s is exactly one JSON number.
func Valid(s string) bool { return End(layout.Bytes(s), 0) == len(s) }

// AppendPlain appends s if it is a number of up to eight bytes without sign or exponent, and dst has room for
// eight. That takes one word and no loop, whose end would be mispredicted.
func AppendPlain(dst []byte, s string) (out []byte, ok bool) {
	var w uint64
	n := len(s)
	switch {
	case n == 0 || n > 8 || cap(dst)-len(dst) < 8:
		return dst, false
	case n >= 4:
		w = uint64(layout.Text32(s, 0)) | uint64(layout.Text32(s, n-4))<<(8*(n-4)&63)
	default:
		w = uint64(s[0]) | uint64(s[n>>1])<<(8*(n>>1)&63) | uint64(s[n-1])<<(8*(n-1)&63)
	}
	lastByte := uint64(0x80) << ((8*n - 8) & 63)
	marks := nonDigits(w^zeros) & (lastByte<<1 - 1)
	point := marks >> 7
	// The one byte that may be no digit is a point between two. A zero leads only alone or before that.
	if marks&(marks-1)|marks&(lastByte|0x80)|(w&(point*0xFF)^point*'.') != 0 || byte(w) == '0' && n > 1 && marks != 0x8000 {
		return dst, false
	}
	layout.Store64(dst, len(dst), w)
	return dst[:len(dst)+n], true
}

// End returns the index after the number at data[i], or -1 if there is no well-formed one.
func End(data []byte, i int) int {
	c := at(data, i)
	if c == '-' {
		i++
		c = at(data, i)
	}
	if !isDigit(c) {
		return -1
	}
	i++
	if c != '0' {
		i = skipDigits(data, i)
	}
	c = at(data, i)
	if c == '.' {
		if !isDigit(at(data, i+1)) {
			return -1
		}
		i = skipDigits(data, i+2)
		c = at(data, i)
	}
	if isExponentMark(c) {
		_, i = exponent(data, i)
	}
	return i
}

// hugeExponent stands for every exponent of that magnitude or more.
const hugeExponent = 10000

// exponent reads the exponent whose mark is data[i].
func exponent(data []byte, i int) (e, end int) {
	sign := at(data, i+1)
	negative := bit(sign == '-')
	start := i + 1 + (negative | bit(sign == '+'))
	for i = start; isDigit(at(data, i)); i++ {
		e = min(e*10+int(layout.Byte(data, i)-'0'), hugeExponent)
	}
	if i == start {
		return 0, -1
	}
	return e ^ -negative + negative, i
}

// at returns data[i], or zero outside data.
func at(data []byte, i int) byte {
	if uint(i) < uint(len(data)) {
		return data[i]
	}
	return 0
}

func isDigit(c byte) bool { return c-'0' <= 9 }

func isExponentMark(c byte) bool { return c|0x20 == 'e' }

// bit turns a condition into 0 or 1 without a branch.
func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
