package rules

import (
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/text"
)

// FeedTokens is Feed for tokens that the kernel has checked and listed, by their indexes in piece. That text lies at
// offset base, which c has reached. Tokens that c has passed are left out, and what follows the last gives wide loads room.
//
// It reports whether all the tokens keep the rules. If not, c stays before the string at fault, and Feed gives the error.
func (c *Checker) FeedTokens(piece []byte, base int64, starts, ends []uint16) bool {
	from := int(c.offset - base)
	for len(starts) > 0 && int(starts[0]) < from {
		starts, ends = starts[1:], ends[1:]
	}
	if len(starts) == 0 {
		return true
	}
	if c.inString || c.rejectsUTF8 && !text.IsUnicode(piece[from:ends[len(ends)-1]]) {
		return false
	}
	passed := len(starts)
	if c.rejectsNames {
		passed = c.addNames(piece, starts, ends, c.lastBefore(piece[from:], int(starts[0])-from) == ':')
	}
	if passed > 0 {
		end := ends[passed-1]
		c.offset, c.previous = base+int64(end), piece[end-1]
	}
	return passed == len(starts)
}

// addNames follows the brackets and enters the names of so many tokens as it returns: all, or those before a name
// that is refused.
func (c *Checker) addNames(piece []byte, starts, ends []uint16, afterColon bool) (passed int) {
	names, ends := &c.names, ends[:len(starts)]
	inObject := names.inObject()
	expectsName := inObject && !afterColon
	for k, start := range starts {
		switch b := layout.Byte(piece, int(start)); {
		case b&0x59 == 0x59: // Only brackets have all these bits.
			names.passBracket(b)
			inObject = names.inObject()
			expectsName = inObject
		case expectsName:
			if end := int(ends[k]); end-int(start)-1 > c.nameLimit-names.size || !names.AddQuoted(piece, int(start), end) {
				return k
			}
			expectsName = false
		default:
			expectsName = inObject
		}
	}
	return len(starts)
}
