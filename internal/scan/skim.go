package scan

import (
	"math/bits"

	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/layout"
)

// The bits of the state that skimming carries from one byte to the next.
const (
	afterBackslash = 1
	withinString   = 2
)

// Skim passes JSON by its strings and brackets alone, and checks nothing. It starts between two tokens at
// data[i], depth levels inside a container (1 is directly in it), and returns the index of that container's
// next comma if commas is 1, of the one after if it is 2, and so on, or else of its closing bracket.
// If data ends first it returns len(data). Invariant: i >= 0, depth > 0 and commas > 0.
func Skim(data []byte, i, depth, commas int) int {
	var within uint64
	for i < len(data) {
		stop := len(data)
		if kernel.Vector() && len(data)-i >= kernel.BlockSize {
			var read int
			read, depth, commas, within = kernel.Skim(data[i:], depth, commas, within)
			i += read
			stop = min(i+1, len(data))
		}
		for ; i < stop; i++ {
			if within == withinString {
				i = stringStop(data, i, stop-1)
			}
			switch c := layout.Byte(data, i); {
			case c == '\\':
				within ^= afterBackslash
			case within&afterBackslash != 0 && c == '"':
				within &^= afterBackslash
			case c == '"':
				within ^= withinString
			case within >= withinString:
				within = withinString
			default:
				within = 0
				switch {
				case c|0x20 == '{':
					depth++
				case c|0x20 == '}':
					depth--
				case c == ',' && depth == 1:
					commas--
				}
				if depth == 0 || commas == 0 {
					return i
				}
			}
		}
	}
	return len(data)
}

// stringStop passes by words what is neither a quote nor a backslash, and stops at last or sooner.
func stringStop(data []byte, i, last int) int {
	for ; last-i >= 8; i += 8 {
		word := layout.Load64(data, i)
		if marks := ((word ^ ones*'"' - ones) | (word ^ ones*'\\' - ones)) &^ word & (ones * 0x80); marks != 0 {
			return i + bits.TrailingZeros64(marks)>>3
		}
	}
	return i
}
