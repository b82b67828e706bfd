package scan

import (
	"math/bits"

	"github.com/briskjson/json/internal/layout"
)

const ones = layout.Ones

// Blanks returns the first index from i on that holds no JSON blank, or len(data). An i outside data
// comes back unchanged.
func Blanks(data []byte, i int) int {
	if uint(i) < uint(len(data)) && data[i] <= ' ' {
		return blankRun(data, i)
	}
	return i
}

// BlanksBefore returns where the blanks start that end just before index i, where 0 <= i <= len(data).
func BlanksBefore(data []byte, i int) int {
	for i > 0 && isBlank(data[i-1]) {
		i--
	}
	return i
}

// blankRun is Blanks for 0 <= i. It takes one blank of any kind and then the spaces behind it by words,
// which suits both a single space and an indented line.
//
//go:noinline
func blankRun(data []byte, i int) int {
	for i < len(data) && isBlank(layout.Byte(data, i)) {
		i++
		if i < len(data) && layout.Byte(data, i) > ' ' {
			break
		}
		i = Spaces(data, i)
	}
	return i
}

// blankBytes is isBlank in fewer instructions and registers, at the price of a load.
var blankBytes = [256]bool{' ': true, '\n': true, '\t': true, '\r': true}

// FewBlanks is Blanks without a call. That is faster for the few that lie around the tokens of a lookup.
func FewBlanks(data []byte, i int) int {
	for uint(i) < uint(len(data)) && blankBytes[data[i]] {
		i++
	}
	return i
}

// Spaces passes spaces by words, from an i that is not negative. It may leave some within the last seven bytes of data.
func Spaces(data []byte, i int) int {
	for ; len(data)-i >= 8; i += 8 {
		if others := layout.Load64(data, i) ^ ones*' '; others != 0 {
			return i + bits.TrailingZeros64(others)>>3
		}
	}
	return i
}

func isBlank(c byte) bool {
	const blanks uint64 = 1<<' ' | 1<<'\n' | 1<<'\t' | 1<<'\r'
	return c <= ' ' && blanks>>(c&63)&1 != 0
}
