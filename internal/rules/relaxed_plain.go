package rules

import (
	"math/bits"

	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/text"
)

// plainEnd passes text that needs no blanking, from a data[i] outside strings, and returns the index that it has
// reached and the state there. It never passes a slash outside strings, a closing bracket that follows a comma
// of that text, or a line feed in a string. It passes at least one byte, unless data[i] is a slash.
func plainEnd(data []byte, i int) (int, blankerState) {
	stop := len(data)
	if kernel.Vector() && len(data)-i >= kernel.BlockSize {
		if read, within := kernel.SkipPlain(data[i:]); read > 0 {
			return i + read, stateWithin[within&3]
		}
		stop = i + kernel.BlockSize
	}
	for afterComma := false; i < stop; i++ {
		switch c := layout.Byte(data, i); {
		case c == '"':
			end := text.End(data, i+1)
			if end < 0 {
				return i + 1, inString
			}
			i, afterComma = end-1, false
		case c == '/', afterComma && c|0x20 == '}':
			return i, betweenTokens
		case c > ' ':
			afterComma = c == ','
		}
	}
	return i, betweenTokens
}

// stateWithin translates the kernel's result.
var stateWithin = [4]blankerState{0b10: inString, 0b11: inEscape}

// finishString passes the rest of the string that the state is in, and returns the index after it or the end of
// the piece. No valid string holds a line feed, so one ends it here. A line that is cut short then does not turn
// the next ones inside out.
func (b *blanker) finishString(data []byte, i int) int {
	if b.state == inString && kernel.Vector() && len(data)-i >= kernel.BlockSize {
		i += kernel.SkipString(data[i:])
	}
	for stop := min(i+kernel.BlockSize, len(data)); i < stop; i++ {
		switch c := data[i]; {
		case c == '\n', c == '"' && b.state == inString:
			b.state = betweenTokens
			return i + 1
		case c == '\\' && b.state == inString:
			b.state = inEscape
		default:
			b.state = inString
		}
	}
	return i
}

// lastNonBlank returns the index of the last byte of data[from:end] that is no JSON blank, or from-1.
func lastNonBlank(data []byte, from, end int) int {
	for ; end > from; end-- {
		if c := data[end-1]; c > ' ' || c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			break
		}
		for end-from > 8 { // Indentation is passed by words.
			same := bits.LeadingZeros64(layout.Load64(data, end-9)^spaces) / 8
			end -= same
			if same < 8 {
				break
			}
		}
	}
	return end - 1
}

// spaces is a word of eight spaces.
const spaces = 0x2020202020202020
