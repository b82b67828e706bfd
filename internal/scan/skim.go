package scan

import (
	"math"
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
	for kernel.Vector() && len(data)-i >= kernel.BlockSize {
		var read int
		read, depth, commas, within = kernel.Skim(data[i:], depth, commas, within)
		i += read
		if within == 0 && depth == 1 && i < len(data) {
			if c := data[i]; c|0x20 == '}' || c == ',' && commas == 1 {
				return i
			}
		}
		if read == 0 {
			break
		}
	}
	return skim(data, i, depth, commas, within)
}

// SkimMembers is Skim from a member of an object to the next comma, except that it may pass the commas of members
// whose names are well-formed and are not name. That keeps a search inside the kernel.
func SkimMembers(data []byte, i int, name string) int {
	var within uint64
	depth, last := 1, byte('"')
	if name != "" {
		last = name[len(name)-1]
	}
	for kernel.Vector() && len(data)-i >= kernel.BlockSize {
		var read int
		read, depth, within = kernel.SkimMembers(data[i:], len(name), last, depth, within)
		i += read
		if within == 0 && depth == 1 && i < len(data) && (data[i]|0x20 == '}' || data[i] == ',') {
			return i
		}
	}
	return skim(data, i, depth, 1, within)
}

// SkimValue returns the index after the value that starts at data[i], which is known to be valid.
func SkimValue(data []byte, i int) int {
	switch first := Peek(data, i); {
	case !IsOpener(first):
		return Value(data, i, 0)
	case Peek(data, i+1) == CloserOf(first): // Empty containers are common, and need no kernel.
		return i + len("[]")
	}
	return min(Skim(data, i+1, 1, AllCommas)+1, len(data))
}

// Count returns how many children a valid container has from the one that starts at data[i] on, and the index of its closer.
func Count(data []byte, i int) (n, closer int) {
	var within uint64
	depth, commas := 1, AllCommas
	for kernel.Vector() && len(data)-i >= kernel.BlockSize {
		var read int
		read, depth, commas, within = kernel.Skim(data[i:], depth, commas, within)
		i += read
		if read == 0 || within == 0 && depth == 1 && Peek(data, i)|0x20 == '}' {
			break
		}
	}
	for i = skim(data, i, depth, 1, within); Peek(data, i) == ','; i = skim(data, i+1, 1, 1, 0) {
		commas--
	}
	return AllCommas - commas + 1, i
}

// AllCommas makes Skim go to the closing bracket.
const AllCommas = math.MaxInt

// skimStops has a bit for the bytes that always matter outside strings, and one for those that do at depth 1.
var skimStops = [256]uint8{'"': 1, '\\': 1, '[': 1, ']': 1, '{': 1, '}': 1, '\n': 1, ',': 2}

// skim is the twin of the kernel's routine. As there, a backslash hides a quote even outside a string.
func skim(data []byte, i, depth, commas int, within uint64) int {
	if within&afterBackslash != 0 {
		i = skipHidden(data, i)
	}
	inString := within&withinString != 0
	for i < len(data) {
		for inString {
			if i = stringStop(data, i); i >= len(data) {
				return len(data)
			}
			c := layout.Byte(data, i)
			if i, inString = i+1, c != '"'; c == '\\' {
				i++
			}
		}
		matters := uint8(1)
		if depth == 1 {
			matters = 3
		}
		for i < len(data) && skimStops[layout.Byte(data, i)]&matters == 0 {
			i++
		}
		if i == len(data) {
			break
		}
		c := layout.Byte(data, i)
		i++
		switch {
		case c == '"':
			inString = true
		case c == '\n':
			i = Spaces(data, i)
		case c|0x20 == '{':
			depth++
		case c == '\\':
			i = skipHidden(data, i)
		case c == ',':
			commas--
			if commas == 0 {
				return i - 1
			}
		default:
			depth--
			if depth == 0 {
				return i - 1
			}
		}
	}
	return len(data)
}

// skipHidden passes the byte after a backslash if it is a quote or another backslash.
func skipHidden(data []byte, i int) int {
	if i < len(data) && (data[i] == '"' || data[i] == '\\') {
		return i + 1
	}
	return i
}

// stringStop passes by words what is neither a quote nor a backslash. It may stop sooner near the end.
func stringStop(data []byte, i int) int {
	for ; len(data)-i >= 8; i += 8 {
		word := layout.Load64(data, i)
		if marks := ((word ^ ones*'"' - ones) | (word ^ ones*'\\' - ones)) &^ word & (ones * 0x80); marks != 0 {
			return i + bits.TrailingZeros64(marks)>>3
		}
	}
	return i
}
