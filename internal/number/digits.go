package number

// Digits are handled eight at a time, in a word whose lowest byte comes first in the text. A word of
// text XOR zeros is a word of digit values, and back.

import (
	"encoding/binary"
	"math/bits"

	"github.com/briskjson/json/internal/layout"
)

const (
	zeros = 0x3030303030303030 // "00000000"

	maxDigits = 19 // a uint64 holds any number of this many digits
)

var tens = [maxDigits + 1]uint64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
}

// digitsAt returns the eight bytes at data[i] as digit values. Invariant: 0 <= i && i+8 <= len(data).
func digitsAt(data []byte, i int) uint64 { return layout.Load64(data, i) ^ zeros }

// nonDigits sets the top bit of each byte that is not a digit value. Marks that follow a byte
// outside ASCII mean nothing.
func nonDigits(w uint64) uint64 { return (w + 0x7676767676767676 | w) & 0x8080808080808080 }

// firstMarked returns the index of the first byte with a bit set, or 8.
func firstMarked(marks uint64) int { return bits.TrailingZeros64(marks) >> 3 }

// beforeMark returns a mask of the bytes before the first that is marked, or of all.
func beforeMark(marks uint64) uint64 { return (marks&-marks)>>7 - 1 }

// valueOf returns the number that eight digit values spell, by joining neighbours three times.
func valueOf(w uint64) uint64 {
	w = w * (10<<8 + 1) >> 8 & 0x00FF00FF00FF00FF
	w = w * (100<<16 + 1) >> 16 & 0x0000FFFF0000FFFF
	return w * (10000<<32 + 1) >> 32
}

// valueBefore is valueOf for the digits before the first mark. Invariant: marks != 0.
func valueBefore(w, marks uint64) uint64 {
	return valueOf(w << 8 << (^bits.TrailingZeros64(marks) & 63))
}

// spell4 returns v as four bytes of text, from the table "000000010002…9999". Invariant: v < 1e4.
func spell4(v uint64) uint32 { return layout.Text32(quads, int(v)*4) }

// spell8 returns v as a word of text. Invariant: v < 1e8.
func spell8(v uint64) uint64 {
	upper := v * 109951163 >> 40 // v / 1e4
	return uint64(spell4(upper)) | uint64(spell4(v-upper*1e4))<<32
}

// spellFirst is spell4 without leading zeros, followed by anything. The length takes no bit scan, which is slow on
// AMD CPUs: each sum carries into bit 14 from one power of ten on, as in Rust's ilog10.
func spellFirst(v uint64) (text uint32, length int) {
	more := int(((v+3<<14-10)&(v+4<<14-100) ^ (v + 3<<14 - 1000)) >> 14)
	return layout.Text32(quads, int(v)*4+3-more), more + 1
}

// trimLeft8 drops the leading zeros of a word of text, but not its last digit.
func trimLeft8(text uint64) (rest uint64, length int) {
	skipped := bits.TrailingZeros64(text^zeros|1<<56) & 56
	return text >> skipped, 8 - skipped>>3
}

// significant returns the length of a word of text without its trailing zeros, and at least 1.
func significant(text uint64) int { return (bits.Len64(text^zeros|1)-1)>>3 + 1 }

// skipDigits returns the index of the first byte from data[i] on that is not a digit. Invariant: i >= 0.
func skipDigits(data []byte, i int) int {
	for ; i <= len(data)-8; i += 8 {
		if marks := nonDigits(binary.LittleEndian.Uint64(data[i:]) ^ zeros); marks != 0 {
			return i + bits.TrailingZeros64(marks)>>3
		}
	}
	for i < len(data) && data[i]-'0' <= 9 {
		i++
	}
	return i
}

// accumulate appends the run of digits at data[i] to v, modulo 2⁶⁴. Invariant: i >= 0.
func accumulate(v uint64, data []byte, i int) (sum uint64, end int) {
	for ; i <= len(data)-8; i += 8 {
		w := digitsAt(data, i)
		if marks := nonDigits(w); marks != 0 {
			n := firstMarked(marks)
			return v*tens[n] + valueBefore(w, marks), i + n
		}
		v = v*1e8 + valueOf(w)
	}
	for ; isDigit(at(data, i)); i++ {
		v = v*10 + uint64(data[i]-'0')
	}
	return v, i
}
