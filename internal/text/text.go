// Package text checks, decodes and encodes JSON strings as encoding/json does.
//
// Each job is a loop in Go over words of eight bytes. With a vector kernel that loop only covers the
// stretches where the kernel stops: odd characters, errors and the ends of the slices.
package text

import (
	"bytes"
	"math/bits"

	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/layout"
)

const ones, highs = layout.Ones, layout.Highs

// Special is nonzero if one of the eight little-endian bytes is a quote, a backslash, a control
// character or not ASCII. Its lowest set bit is bit 7 of the first such byte; higher bits mean nothing.
func Special(word uint64) uint64 {
	// Flipping bit 1 puts the quote at 0x20, next to the control characters, so one test finds both.
	return ((word ^ ones*0x02 - ones*0x21) | (word ^ ones*'\\' - ones) | word) & highs
}

// IsPlain reports whether no byte of s is Special.
func IsPlain(s string) bool {
	if len(s) < 8 {
		return s == "" || firstByte(Special(WordAt(s, 0))) == len(s)
	}
	marks := Special(layout.Text64(s, len(s)-8))
	for i := 0; i < len(s)-8; i += 8 {
		marks |= Special(layout.Text64(s, i))
	}
	return marks == 0
}

// PlainEnd is End for a string that has no Special byte and ends within so many bytes, a multiple of eight.
// For any other it returns -1, and may do so near the end of data.
func PlainEnd(data []byte, i, within int) int {
	for last := min(i+within, len(data)) - 8; i <= last; i += 8 {
		if marks := Special(layout.Load64(data, i)); marks != 0 {
			i += firstByte(marks)
			if layout.Byte(data, i) == '"' {
				return i + 1
			}
			break
		}
	}
	return -1
}

// Stops is Special for text that is only checked: bytes that are not ASCII do not count.
func Stops(word uint64) uint64 {
	return ((word ^ ones*0x02 - ones*0x21) | (word ^ ones*'\\' - ones)) &^ word & highs
}

// firstByte returns the index of the first byte that is marked in a result of Special or Stops.
func firstByte(marks uint64) int { return bits.TrailingZeros64(marks) >> 3 }

// stretchEnd returns how far a Go loop at i goes before it tries the kernel again.
func stretchEnd(i, length int) int {
	if kernel.Vector() && length-i > kernel.BlockSize {
		return i + kernel.BlockSize/2
	}
	return length
}

// OpeningQuote returns the start of the valid string that text ends in, before its closing quote.
// Every other quote in it follows a backslash.
func OpeningQuote(text []byte) int {
	i := bytes.LastIndexByte(text, '"')
	for i > 0 && text[i-1] == '\\' {
		i = bytes.LastIndexByte(text[:i], '"')
	}
	return i
}

// End checks the string whose opening quote is just before data[i]. It returns the index after the
// closing quote, or -1. Like encoding/json it accepts invalid UTF-8.
func End(data []byte, i int) int {
	if i < 0 {
		return -1
	}
	// Most strings end within two words, which take less time than a call of the kernel.
	for stop := min(i+16, len(data)); i < len(data); stop = stretchEnd(i, len(data)) {
		for i < stop {
			if len(data)-i >= 8 {
				marks := Stops(layout.Load64(data, i))
				if marks == 0 {
					i += 8
					continue
				}
				i += firstByte(marks)
			}
			switch c := layout.Byte(data, i); {
			case c == '"':
				return i + 1
			case c == '\\':
				r, size := escapeAt(data, i)
				if r < 0 {
					return -1
				}
				i += size
			case c < ' ':
				return -1
			default:
				i++
			}
		}
		if kernel.Vector() && len(data)-i >= kernel.BlockSize {
			i += kernel.SkipString(data[i:])
		}
	}
	return -1
}
