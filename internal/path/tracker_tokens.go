package path

import (
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/scan"
)

// FeedTokens is Feed, for the path alone, up to the end of tokens that one call of the kernel has checked and listed
// by their indexes in text. That text lies at offset base, and t has been fed all the tokens before the first.
func (t *Tracker) FeedTokens(text []byte, base int64, starts, ends []uint16) {
	if !t.NoPath {
		t.FeedTo(text, base, base+int64(starts[0]))
		t.containers.feedTokens(tokenList{text, starts, ends, t.MaxName}, base)
	}
	t.offset = base + int64(ends[len(ends)-1])
}

type tokenList struct {
	text         []byte
	starts, ends []uint16
	maxName      int
}

// A level is what the tokens hold of a container that is open after them.
type level struct {
	opener   uint16    // the token of its bracket, if that is among them
	children uint16    // how many names and values start in it
	last     [2]uint16 // the tokens that start the last two of those, the last first
}

// maxOpened is more than the levels that one call of the kernel can open, since it keeps them in one word.
const maxOpened = 64

// depthBefore is how much deeper the text is before a token than after it, by the token's first byte.
var depthBefore = [256]int8{'[': -1, '{': -1, ']': 1, '}': 1}

// feedTokens reads the tokens from the last to the first. In that direction, it is known at once which containers
// have ended and so leave no trace.
func (c *containers) feedTokens(tokens tokenList, base int64) {
	var levels [maxOpened + 1]level // the innermost first
	opened, ended, children := 0, 0, 0
	for k := len(tokens.starts) - 1; k >= 0; k-- {
		ended += int(depthBefore[layout.Byte(tokens.text, int(tokens.starts[k]))])
		if ended > 0 {
			continue
		}
		if ended < 0 {
			levels[opened].opener, levels[opened].children = uint16(k), uint16(children)
			opened, ended, children = opened+1, 0, 0
		}
		if children < len(level{}.last) {
			levels[opened].last[children] = uint16(k)
		}
		children++
	}
	levels[opened].children = uint16(children)
	if ended > 0 {
		kept := len(c.open) - ended
		c.names, c.open = c.names[:c.open[kept].nameStart], c.open[:kept]
	}
	if len(c.open) > 0 {
		c.passChildren(tokens, &levels[opened], ended > 0)
	}
	for opened--; opened >= 0; opened-- {
		start := tokens.starts[levels[opened].opener]
		c.open = append(c.open, container{offset: base + int64(start), nameStart: len(c.names), isObject: tokens.text[start] == '{'})
		c.passChildren(tokens, &levels[opened], false)
	}
}

// passChildren moves the innermost container to the last child of l. AfterChild says that a comma comes before the first.
func (c *containers) passChildren(tokens tokenList, l *level, afterChild bool) {
	current := c.innermost()
	if !current.isObject {
		current.index += int64(l.children)
		if l.children > 0 && !afterChild {
			current.index--
		}
		return
	}
	for _, k := range l.last[:min(int(l.children), len(l.last))] {
		if start, end := int(tokens.starts[k]), int(tokens.ends[k]); scan.Peek(tokens.text, scan.Blanks(tokens.text, end)) == ':' {
			c.names = appendName(c.names[:current.nameStart], current.nameStart, tokens.text[start+1:end], tokens.maxName)
			current.hasName = true
			return
		}
	}
}
