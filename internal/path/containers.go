package path

import (
	"bytes"
	"math"
	"slices"
	"strconv"

	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

// containers lists the arrays and objects that are open at the end of a text that arrives in pieces.
// Its loop reads byte by byte, but hands whole containers and children to a skimmer.
type containers struct {
	open  []container
	names []byte // the current name of each open object, one after another, as written after the opening quote

	inString, inName bool
	afterBackslash   bool // the last piece ended inside a string, with a backslash that starts an escape
}

type container struct {
	offset    int64 // of its opening bracket
	index     int64 // of its current child
	nameStart int   // in names
	isObject  bool
	hasName   bool // the name of its current member has ended
}

func (c *containers) innermost() *container { return &c.open[len(c.open)-1] }

// expectsName reports whether a string that starts now is a name.
func (c *containers) expectsName() bool {
	return len(c.open) > 0 && c.innermost().isObject && !c.innermost().hasName
}

// feed reads the piece of the text that starts at offset.
func (c *containers) feed(piece []byte, offset int64, maxName int) {
	s, i := skimmer{text: piece}, 0
	if len(piece) <= shortPiece && !c.inString && maxName == 0 {
		i = c.feedShort(piece, offset)
	}
	for i < len(piece) {
		if c.inString {
			i += c.feedString(piece[i:], maxName)
			continue
		}
		b := piece[i]
		i++
		switch {
		case b == '"':
			c.inString, c.inName = true, c.expectsName()
		case b == '[', b == '{':
			if end, ok := s.skim(i, math.MaxInt32); ok {
				i = end + 1
				continue
			}
			c.open = append(c.open, container{offset: offset + int64(i-1), nameStart: len(c.names), isObject: b == '{'})
			i, c.innermost().index = s.skipChildren(i)
		case len(c.open) == 0:
		case b == ']', b == '}':
			c.names, c.open = c.names[:c.innermost().nameStart], c.open[:len(c.open)-1]
		case b == ',':
			var skipped int64
			i, skipped = s.skipChildren(i)
			current := c.innermost()
			current.index, current.hasName, c.names = current.index+1+skipped, false, c.names[:current.nameStart]
		}
	}
}

// shortPiece is the length up to which the calls for skimming cost more than they save. Such pieces lie between
// neighbouring values whose places are all needed.
const shortPiece = 64

// feedShort is feed without calls. It stops at a string that has an escape or no end, and returns how far it has read.
func (c *containers) feedShort(piece []byte, offset int64) int {
	for i := 0; i < len(piece); i++ {
		switch b := piece[i]; {
		case b == '"':
			end := i + 1
			for end < len(piece) && piece[end] != '"' && piece[end] != '\\' {
				end++
			}
			if end == len(piece) || piece[end] != '"' {
				return i
			}
			if c.expectsName() {
				c.names, c.innermost().hasName = append(c.names, piece[i+1:end+1]...), true
			}
			i = end
		case b == '[', b == '{':
			c.open = append(c.open, container{offset: offset + int64(i), nameStart: len(c.names), isObject: b == '{'})
		case len(c.open) == 0:
		case b == ']', b == '}':
			c.names, c.open = c.names[:c.innermost().nameStart], c.open[:len(c.open)-1]
		case b == ',':
			current := c.innermost()
			current.index, current.hasName, c.names = current.index+1, false, c.names[:current.nameStart]
		}
	}
	return len(piece)
}

// feedString reads on in the open string, and returns how many bytes of rest belong to it.
func (c *containers) feedString(rest []byte, maxName int) int {
	n, closed, afterBackslash := stringEnd(rest, c.afterBackslash)
	if c.inName {
		current := c.innermost()
		c.names, current.hasName = appendName(c.names, current.nameStart, rest[:n], maxName), closed
	}
	c.inString, c.inName, c.afterBackslash = !closed, c.inName && !closed, afterBackslash
	return n
}

// stringEnd returns the length of the open string's part in rest, with its closing quote if that is there.
// Since a piece may end inside an escape, it takes and returns whether a backslash has just started one.
func stringEnd(rest []byte, afterBackslash bool) (n int, closed, endsAfterBackslash bool) {
	if afterBackslash {
		n = min(1, len(rest))
	}
	for {
		content, _, found := bytes.Cut(rest[n:], []byte{'"'})
		isEscaped := (len(content)-len(bytes.TrimRight(content, `\`)))%2 == 1
		if !found {
			return len(rest), false, isEscaped
		}
		n += len(content) + 1
		if !isEscaped {
			return n, true, false
		}
	}
}

// appendName appends a part of the name that starts at names[start]. Under a bound it keeps two bytes more:
// one for the closing quote, and one to tell that the name is too long.
func appendName(names []byte, start int, part []byte, maxName int) []byte {
	if maxName > 0 {
		part = part[:min(len(part), maxName+2-(len(names)-start))]
	}
	return append(names, part...)
}

// nameStep returns the step for what appendName has kept of a name, or false if that is no valid string.
func nameStep(kept []byte, maxName int) (string, bool) {
	if maxName > 0 && len(kept) > maxName+1 {
		return string(kept[:WholeCharacters(kept[:maxName])]) + "…", true
	}
	name, _, ok := text.AppendUnquoted(nil, kept)
	return string(name), ok
}

// steps returns a step for the current child of each container that was opened before offset.
func (c *containers) steps(offset int64, maxName int) []string {
	var steps []string
	for i, current := range c.open {
		switch {
		case current.offset >= offset:
			return steps
		case !current.isObject:
			steps = append(steps, strconv.FormatInt(current.index, 10))
		case current.hasName:
			if name, ok := nameStep(c.nameAt(i), maxName); ok {
				steps = append(steps, name)
			}
		}
	}
	return steps
}

// nameAt returns what has been kept of the current name of the open object i.
func (c *containers) nameAt(i int) []byte {
	if i+1 < len(c.open) {
		return c.names[c.open[i].nameStart:c.open[i+1].nameStart]
	}
	return c.names[c.open[i].nameStart:]
}

// completeName returns the step for a name that is open or that starts rest, if rest has its end.
func (c *containers) completeName(rest []byte, maxName int) (string, bool) {
	if !c.inName {
		if c.inString || !c.expectsName() || len(rest) == 0 || rest[0] != '"' {
			return "", false
		}
		rest = rest[1:]
	}
	n, closed, _ := stringEnd(rest, c.afterBackslash)
	if !closed {
		return "", false
	}
	return nameStep(appendName(slices.Clone(c.names[c.innermost().nameStart:]), 0, rest[:n], maxName), maxName)
}

const (
	// skimReach is the most that one attempt to skim looks at, and so the most that a failed one wastes.
	skimReach = 16 << 10
	// wasteRatio is how many bytes may be skimmed in vain for each byte that is passed. Skimming is at least
	// that much faster than the loop that takes over, and the bound keeps deep nesting linear.
	wasteRatio = 6
)

// A skimmer passes the containers and children that lie whole in one piece, at vector speed.
// Whether one does is known only after trying, so it counts the bytes of the attempts that failed.
type skimmer struct {
	text   []byte
	wasted int64
}

// skim is scan.Skim directly inside a container. It fails if it finds no end within reach, or may not try.
func (s *skimmer) skim(i, commas int) (end int, ok bool) {
	limit := i + min(len(s.text)-i, skimReach)
	if s.wasted > wasteRatio*int64(limit) {
		return 0, false
	}
	if end = scan.Skim(s.text[:limit], i, 1, commas); end == limit {
		s.wasted += int64(limit - i)
	}
	return end, end < limit
}

// skipChildren passes whole children from text[i], which follows an opening bracket or a comma. It returns
// the index after the last comma that it passed, and their number. If it reaches the container's closing
// bracket, it returns the index of that, and the number no longer matters.
func (s *skimmer) skipChildren(i int) (next int, commas int64) {
	for stride := 1; i < len(s.text); {
		end, ok := s.skim(i, stride)
		switch {
		case !ok && stride == 1:
			return i, commas
		case !ok:
			stride = max(stride/8, 1)
		case s.text[end] != ',':
			return end, commas
		default:
			commas += int64(stride)
			if 4*(end-i) < min(len(s.text)-end, skimReach) {
				stride *= 2
			}
			i = end + 1
		}
	}
	return i, commas
}
