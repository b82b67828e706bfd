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

// appendInteger writes a first word without its leading zeros, and then up to two whole words.
func appendInteger(dst []byte, magnitude uint64, negative bool) []byte {
	n := len(dst)
	if cap(dst)-n < Room {
		return appendIntegerByStrconv(dst, magnitude, negative)
	}
	layout.StoreByte(dst, n, '-')
	n += bit(negative)
	if magnitude < 1e8 {
		w, length := trimmed(spell(magnitude))
		layout.Store64(dst, n, w)
		return dst[:n+length]
	}
	upper := magnitude / 1e8
	last := text(spell(magnitude - upper*1e8))
	if upper < 1e8 {
		w, length := trimmed(spell(upper))
		layout.Store64(dst, n, w)
		layout.Store64(dst, n+length, last)
		return dst[:n+length+8]
	}
	top := magnitude / 1e16
	w, length := trimmed(spell(top))
	layout.Store64(dst, n, w)
	layout.Store64(dst, n+length, text(spell(upper-top*1e8)))
	layout.Store64(dst, n+length+8, last)
	return dst[:n+length+16]
}

// trimmed is text without leading zeros; it keeps one digit of zero itself.
func trimmed(spelled uint64) (w uint64, length int) {
	w = bits.ReverseBytes64(spelled)
	skipped := bits.TrailingZeros64(w|1<<56) & 56
	return (w | zeros) >> skipped, 8 - skipped>>3
}

func appendIntegerByStrconv(dst []byte, magnitude uint64, negative bool) []byte {
	if negative {
		dst = append(dst, '-')
	}
	return strconv.AppendUint(dst, magnitude, 10)
}
