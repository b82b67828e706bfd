package number

import (
	"math"

	"github.com/briskjson/json/internal/layout"
)

// Int parses the number at data[i]. It fails on a fraction, an exponent or an overflow.
func Int(data []byte, i int) (v int64, end int) {
	u, end := parseInteger(data, i, math.MaxInt64)
	return int64(u), end
}

// LeadingInt is Int at the start of data. A value that has been cut out is often too short for that
// function's words, and then a plain loop takes half the time.
func LeadingInt(data []byte) (v int64, end int) {
	if len(data) < 8 && len(data) > 0 && data[0] != '0' {
		for ; end < len(data) && data[end]-'0' <= 9; end++ {
			v = 10*v + int64(data[end]-'0')
		}
		if end > 0 && (end == len(data) || !continuesAsFloat(data[end])) {
			return v, end
		}
	}
	return Int(data, 0)
}

// Uint is Int for numbers without a sign; it refuses "-0" too.
func Uint(data []byte, i int) (v uint64, end int) { return parseInteger(data, i, math.MaxUint64) }

// parseInteger reads up to 19 digits in at most three words, and leaves the rest to parseAnyInteger.
// The limit is the largest value of the type, and the result is in two's complement.
func parseInteger(data []byte, i int, limit uint64) (v uint64, end int) {
	if i < 0 || i > len(data)-8 {
		return parseAnyInteger(data, i, limit)
	}
	w := digitsAt(data, i)
	if byte(w) > 9 || hasLeadingZero(w) {
		return parseAnyInteger(data, i, limit)
	}
	if marks := nonDigits(w); marks != 0 {
		v, end = valueBefore(w, marks), i+firstMarked(marks)
	} else {
		if i > len(data)-16 {
			return parseAnyInteger(data, i, limit)
		}
		v, w = valueOf(w), digitsAt(data, i+8)
		if marks = nonDigits(w); marks != 0 {
			n := firstMarked(marks)
			v, end = v*tens[n]+valueBefore(w, marks), i+8+n
		} else {
			if i > len(data)-24 {
				return parseAnyInteger(data, i, limit)
			}
			v, w = v*1e8+valueOf(w), digitsAt(data, i+16)
			marks = nonDigits(w)
			n := firstMarked(marks)
			v, end = v*tens[n]+valueBefore(w, marks), i+16+n
			if 16+n > maxDigits || v > limit {
				return parseAnyInteger(data, i, limit)
			}
		}
	}
	if continuesAsFloat(layout.Byte(data, end)) {
		return 0, -1
	}
	return v, end
}

// parseAnyInteger is the complete form of parseInteger.
func parseAnyInteger(data []byte, i int, limit uint64) (v uint64, end int) {
	negative := uint64(bit(at(data, i) == '-' && limit == math.MaxInt64))
	i += int(negative)
	switch first := at(data, i); {
	case first == '0':
		end = i + 1
	case isDigit(first):
		v, end = accumulate(0, data, i)
		// Twenty digits that start with 1 are under 2e19, so they wrap to less than 1e19 if at all.
		if n := end - i; n > maxDigits && (n > maxDigits+1 || first != '1' || v < 1e19) {
			return 0, -1
		}
	default:
		return 0, -1
	}
	if v > limit+negative || continuesAsFloat(at(data, end)) {
		return 0, -1
	}
	return v ^ -negative + negative, end
}

// hasLeadingZero reports whether the digit values start with a zero and go on with a digit (or with
// one of the six bytes after '9', which may not follow a number either).
func hasLeadingZero(w uint64) bool { return w&0xF0FF == 0 }

func continuesAsFloat(c byte) bool { return c == '.' || isExponentMark(c) }
