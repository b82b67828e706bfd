// Package format changes the spacing and the escapes of JSON text, and nothing else.
// The text is validated first, so the copying loops only have to tell strings from the rest.
package format

import (
	"bytes"
	"math/bits"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/std"
)

// Compact writes src to dst without its blanks, or nothing if src is invalid.
func Compact(dst *bytes.Buffer, src []byte) error {
	if !scan.Valid(src) {
		return std.CompactError(src)
	}
	src = apartFrom(dst, src)
	dst.Grow(len(src) + stride)
	dst.Write(AppendCompact(dst.AvailableBuffer(), src, EscapeNothing))
	return nil
}

// Indent writes src to dst with a line for each element, or nothing if src is invalid.
// Blanks after the value are kept.
func Indent(dst *bytes.Buffer, src []byte, style Style) error {
	if !scan.Valid(src) {
		return std.IndentError(src)
	}
	src = apartFrom(dst, src)
	dst.Grow(2 * len(src))
	value := bytes.TrimRight(src, " \t\r\n")
	out, err := style.Append(dst.AvailableBuffer(), value)
	if err != nil {
		return err
	}
	out = append(out, src[len(value):]...)
	if options.Toolchain.Has(options.IndentTrailingBlanks) {
		style.overwriteMargins(out[len(out)-len(src)+len(value):])
	}
	dst.Write(out)
	return nil
}

// apartFrom returns src, or a copy if writing to dst could change it, as after dst.Reset.
func apartFrom(dst *bytes.Buffer, src []byte) []byte {
	if spare := dst.AvailableBuffer(); layout.Overlap(spare[:cap(spare)], src) {
		return bytes.Clone(src)
	}
	return src
}

// block is the width of the fixed-size copies of short runs.
const block = 32

const ones, highs = layout.Ones, layout.Highs

// below marks the bytes of w that are less than c. The first mark is exact; later ones may be false.
func below(w uint64, c byte) uint64 { return (w - ones*uint64(c)) &^ w & highs }

// equal marks the bytes of w that are c, as below does.
func equal(w uint64, c byte) uint64 { return below(w^ones*uint64(c), 1) }

// equalExactly is equal without false marks.
func equalExactly(w uint64, c byte) uint64 {
	w ^= ones * uint64(c)
	return ^(w&^highs + ^uint64(highs) | w) & highs
}

func firstMark(marks uint64) int { return bits.TrailingZeros64(marks) >> 3 }

// stringEnd returns the index after the valid string whose opening quote is src[i]. If src ends inside it,
// between two characters, the result is greater than len(src).
func stringEnd(src []byte, i int) int {
	for i++; i+8 <= len(src); {
		w := layout.Load64(src, i)
		marks := equal(w, '"') | equal(w, '\\')
		if marks == 0 {
			i += 8
			continue
		}
		i += firstMark(marks)
		if layout.Byte(src, i) == '"' {
			return i + 1
		}
		i += 2
	}
	for ; i < len(src) && src[i] != '"'; i++ {
		if src[i] == '\\' {
			i++
		}
	}
	return i + 1
}
