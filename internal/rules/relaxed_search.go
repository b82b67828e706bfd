package rules

import (
	"bytes"
	"math/bits"

	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/layout"
)

// A stringFinder tells whether bytes of a piece lie in a string, for ascending indexes and in linear time overall.
// The text before each such index must be free of comments.
//
// No valid string holds a line feed, so here a line feed ends a string. A line that is cut short then does not
// turn the next ones inside out, and only the quotes since the start of a line have to be counted.
type stringFinder struct {
	next  int          // No string is open before data[next], unless that is the end of the piece.
	state blankerState // This is the state at next.
}

// covers reports whether data[i] lies in a string, and then moves next behind that string. Otherwise it moves next to i.
func (f *stringFinder) covers(data []byte, i int) bool {
	if f.next < i {
		f.next = lineStart(data, f.next, i)
	}
	for f.next < i {
		backslash := indexFrom(data[:i], f.next, '\\')
		if bytes.Count(data[f.next:backslash], []byte{'"'})%2 == 1 {
			f.next, f.state = stringEnd(data, backslash)
		} else {
			f.next = min(backslash+1, i) // Outside strings a backslash escapes nothing.
		}
	}
	return f.next > i
}

// stringEnd returns the index after the string that data[i] lies in, outside any escape, and the state there.
// If the string goes on beyond the piece, that index is len(data).
func stringEnd(data []byte, i int) (int, blankerState) {
	for i < len(data) {
		if kernel.Vector() && len(data)-i >= kernel.BlockSize {
			i += kernel.SkipString(data[i:])
		}
		for stop := min(i+kernel.BlockSize, len(data)); i < stop; i++ {
			switch c := data[i]; {
			case c == '"', c == '\n':
				return i + 1, betweenTokens
			case c != '\\':
			case i+1 == len(data):
				return len(data), inEscape
			case data[i+1] != '\n':
				i++
			}
		}
	}
	return len(data), inString
}

// indexFrom returns the index of the first c in data[from:], or len(data).
func indexFrom(data []byte, from int, c byte) int {
	if i := bytes.IndexByte(data[from:], c); i >= 0 {
		return from + i
	}
	return len(data)
}

// lineStart returns the index after the last line feed in data[from:end], or from if there is none.
func lineStart(data []byte, from, end int) int {
	const farthest = 256 // Beyond this distance, searching forwards by vectors is faster than backwards by words.
	for stop := max(from, end-farthest); end-stop >= 8; end -= 8 {
		if holds(layout.Load64(data, end-8), '\n') {
			return end - 8 + bytes.LastIndexByte(data[end-8:end], '\n') + 1
		}
	}
	for {
		lineFeed := indexFrom(data[:end], from, '\n')
		if lineFeed == end {
			return from
		}
		from = lineFeed + 1
	}
}

// lastNonBlank returns the index of the last byte of data[from:end] that is no JSON blank, or from-1.
func lastNonBlank(data []byte, from, end int) int {
	for ; end > from; end-- {
		if c := data[end-1]; c > ' ' || c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			break
		}
		for end-from > 8 {
			same := bits.LeadingZeros64(layout.Load64(data, end-9)^spaces) / 8
			if end -= same; same < 8 {
				break
			}
		}
	}
	return end - 1
}

const (
	ones   = 0x0101010101010101
	spaces = ones * ' '
)

// holds reports whether one of the bytes of word is c.
func holds(word uint64, c byte) bool {
	word ^= ones * uint64(c)
	return (word-ones)&^word&(ones*0x80) != 0
}
