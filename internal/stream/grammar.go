package stream

import "github.com/briskjson/json/internal/scan"

// A phase says what may come next in a stream.
type phase uint8

const (
	topLevel          phase = iota
	arrayStart              // A "[" came last.
	afterElement            // A comma or "]" is due.
	beforeElement           // A comma came last.
	objectStart             // A "{" came last.
	afterMember             // A comma or "}" is due.
	beforeName              // A comma came last.
	afterName               // A colon is due.
	beforeMemberValue       // A colon came last.
	refused                 // A token that a phase does not allow leads here.
)

// A step is where a phase leads by each kind of token.
type step struct {
	separator                      byte // This one is due, unless it is 0.
	closer                         byte // This one is allowed, unless it is 0.
	bySeparator, byValue, byString phase
}

var steps = [16]step{
	topLevel:          {0, 0, refused, topLevel, topLevel},
	arrayStart:        {0, ']', refused, afterElement, afterElement},
	afterElement:      {',', ']', beforeElement, refused, refused},
	beforeElement:     {0, 0, refused, afterElement, afterElement},
	objectStart:       {0, '}', refused, refused, afterName},
	afterMember:       {',', '}', beforeName, refused, refused},
	beforeName:        {0, 0, refused, refused, afterName},
	afterName:         {':', 0, beforeMemberValue, refused, refused},
	beforeMemberValue: {0, 0, refused, afterMember, afterMember},
}

func (p phase) step() *step { return &steps[p&15] }

// isSeparator reports whether c is the comma or colon that is due.
func (p phase) isSeparator(c byte) bool { return c != 0 && c == p.step().separator }

// isCloser reports whether c is a closing bracket that is allowed.
func (p phase) isCloser(c byte) bool { return c != 0 && c == p.step().closer }

// after returns the phase after a whole value or a name that starts with c.
func (p phase) after(c byte) phase {
	if c == '"' {
		return p.step().byString
	}
	return p.step().byValue
}

// A grammar is the place of a reader among brackets, at one bit for each level.
type grammar struct {
	phase   phase
	depth   int // This is nesting.Depth(), which the token loops ask for too often to compute it.
	nesting scan.Nesting
}

// reset returns to the top level. A zero grammar needs it too.
func (g *grammar) reset() {
	g.phase, g.depth = topLevel, 0
	g.nesting.Reset()
}

// push enters the container that opener starts.
func (g *grammar) push(opener byte) {
	g.nesting.Push(opener)
	g.depth++
	g.startContainer()
}

// pop leaves the innermost container.
func (g *grammar) pop() {
	g.nesting.Pop()
	g.depth--
	g.endValue()
}

// startContainer sets the phase for after the opener of the innermost container.
func (g *grammar) startContainer() {
	g.phase = arrayStart
	if g.nesting.Closer() == '}' {
		g.phase = objectStart
	}
}

// endValue sets the phase for after a value in the innermost container.
func (g *grammar) endValue() {
	switch g.nesting.Closer() {
	case '}':
		g.phase = afterMember
	case ']':
		g.phase = afterElement
	default:
		g.phase = topLevel
	}
}
