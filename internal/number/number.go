// Package number parses and prints JSON numbers, with the same results as strconv.
package number

import (
	"math"
	"strconv"

	"github.com/briskjson/json/internal/layout"
)

// Room is the spare capacity that lets an Append function write straight into dst.
const Room = 40

func at(data []byte, i int) byte {
	if uint(i) < uint(len(data)) {
		return data[i]
	}
	return 0
}

func digitsEnd(data []byte, i int) int {
	start := i
	for at(data, i)-'0' <= 9 {
		i++
	}
	if i == start {
		return -1
	}
	return i
}

// End returns the index after the number at data[i], or -1 if there is no well-formed one.
func End(data []byte, i int) int {
	if at(data, i) == '-' {
		i++
	}
	if at(data, i) == '0' {
		i++
	} else {
		i = digitsEnd(data, i)
	}
	if at(data, i) == '.' {
		i = digitsEnd(data, i+1)
	}
	if at(data, i)|0x20 == 'e' {
		i++
		if c := at(data, i); c == '+' || c == '-' {
			i++
		}
		i = digitsEnd(data, i)
	}
	return i
}

// Valid reports whether s is exactly one JSON number.
func Valid(s string) bool { return End(layout.Bytes(s), 0) == len(s) }

// Int parses the integer at data[i]; end is negative if there is none that fits.
func Int(data []byte, i int) (v int64, end int) {
	if end = End(data, i); end >= 0 {
		if v, err := strconv.ParseInt(layout.String(data[i:end]), 10, 64); err == nil {
			return v, end
		}
	}
	return 0, -1
}

// Uint is Int without a sign.
func Uint(data []byte, i int) (v uint64, end int) {
	if end = End(data, i); end >= 0 {
		if v, err := strconv.ParseUint(layout.String(data[i:end]), 10, 64); err == nil {
			return v, end
		}
	}
	return 0, -1
}

// Float64 parses the number at data[i]; end is negative if there is none in range.
func Float64(data []byte, i int) (v float64, end int) { return parseFloat(data, i, 64) }

// Float32 is Float64 for float32.
func Float32(data []byte, i int) (v float32, end int) {
	f, end := parseFloat(data, i, 32)
	return float32(f), end
}

func parseFloat(data []byte, i, size int) (v float64, end int) {
	if end = End(data, i); end >= 0 {
		if v, err := strconv.ParseFloat(layout.String(data[i:end]), size); err == nil {
			return v, end
		}
	}
	return 0, -1
}

// AppendInt appends v in decimal.
func AppendInt(dst []byte, v int64) []byte { return strconv.AppendInt(dst, v, 10) }

// AppendUint appends v in decimal.
func AppendUint(dst []byte, v uint64) []byte { return strconv.AppendUint(dst, v, 10) }

// AppendFloat64 appends the finite v as encoding/json does.
func AppendFloat64(dst []byte, v float64) []byte {
	a := math.Abs(v)
	return appendFloat(dst, v, 64, a == 0 || a >= 1e-6 && a < 1e21)
}

// AppendFloat32 appends the finite v as encoding/json does.
func AppendFloat32(dst []byte, v float32) []byte {
	a := max(v, -v)
	return appendFloat(dst, float64(v), 32, a == 0 || a >= 1e-6 && a < 1e21)
}

func appendFloat(dst []byte, v float64, size int, plain bool) []byte {
	if plain {
		return strconv.AppendFloat(dst, v, 'f', -1, size)
	}
	dst = strconv.AppendFloat(dst, v, 'e', -1, size)
	if n := len(dst); dst[n-3] == '-' && dst[n-2] == '0' {
		return append(dst[:n-2], dst[n-1])
	}
	return dst
}
