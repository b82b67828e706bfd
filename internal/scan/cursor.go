package scan

import "github.com/briskjson/json/internal/text"

// A Cursor moves over the children of an array or object. It checks the names and the punctuation that it
// stops at. The values are the caller's to check or to skim:
//
//	c := Children(data, i)
//	for c.More() {
//		c.Next(Value(data, c.Value, maxDepth))
//	}
//	end := c.End()
type Cursor struct {
	// Start and Value are where the current child and its value start. They differ by a member's name.
	Start, Value int

	data    []byte
	nameEnd int
	end     int // It is 0 until the cursor has passed the closer, and -1 after a fault.
	closer  byte
}

// Children returns a cursor at the first child of the container that opens at data[i].
func Children(data []byte, i int) (c Cursor) {
	c.data, c.closer = data, CloserOf(data[i])
	if i = FewBlanks(data, i+1); Peek(data, i) == c.closer {
		c.end = i + 1
	} else {
		c.enter(i)
	}
	return c
}

// More reports whether c is at a child.
func (c *Cursor) More() bool { return c.end == 0 }

// End returns the index after the container once More is false, or -1 if c has met a fault.
func (c *Cursor) End() int { return c.end }

// Name returns the name of the current member, with its quotes.
func (c *Cursor) Name() []byte { return c.data[c.Start:c.nameEnd] }

// Next moves on from a child whose value ends before data[end]. A negative end is a fault.
func (c *Cursor) Next(end int) {
	switch i := FewBlanks(c.data, end); Peek(c.data, i) {
	case ',':
		c.enter(FewBlanks(c.data, i+1))
	case c.closer:
		c.end = i + 1
	default:
		c.end = -1
	}
}

// Skim moves n children on, by strings and brackets alone. It starts between two tokens of the current child,
// at data[i] and depth levels inside the container, as the function Skim does.
func (c *Cursor) Skim(i, depth, n int) { c.Next(Skim(c.data, i, depth, n)) }

// enter makes the child that starts at data[i] the current one.
func (c *Cursor) enter(i int) {
	c.Start, c.Value = i, i
	if c.closer == '}' {
		c.readName()
	}
}

// readName is kept out of enter, which then inlines for arrays.
//
//go:noinline
func (c *Cursor) readName() {
	c.nameEnd, c.Value = Name(c.data, c.Start)
	if c.Value < 0 {
		c.end = -1
	}
}

// Name checks the name at data[i] and its colon. It returns the end of the name, and the start of the value
// behind it or -1.
func Name(data []byte, i int) (end, value int) {
	if Peek(data, i) != '"' {
		return -1, -1
	}
	end = text.End(data, i+1)
	colon := FewBlanks(data, end)
	if Peek(data, colon) != ':' {
		return -1, -1
	}
	return end, FewBlanks(data, colon+1)
}

// Peek returns data[i], or 0, which starts no token, if i is out of range.
func Peek(data []byte, i int) byte {
	if uint(i) < uint(len(data)) {
		return data[i]
	}
	return 0
}

// IsOpener reports whether c starts an array or an object.
func IsOpener(c byte) bool { return c|0x20 == '{' }

// CloserOf returns the bracket that matches an opening one.
func CloserOf(opener byte) byte { return opener + ']' - '[' }
