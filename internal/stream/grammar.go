package stream

// A phase says what may come next in a stream.
type phase uint8

const (
	topLevel          phase = iota
	arrayStart              // after "["
	afterElement            // a comma or "]" is due
	beforeElement           // after a comma
	objectStart             // after "{"
	afterMember             // a comma or "}" is due
	beforeName              // after a comma
	afterName               // a colon is due
	beforeMemberValue       // after a colon
	refused                 // what a phase leads to by a token that it does not allow
)

// A step is where a phase leads by each kind of token.
type step struct {
	separator                      byte // that is due, or 0
	closer                         byte // that is allowed, or 0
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
	phase phase
	depth int
	inner uint64   // a set bit for each object among the innermost levels, the innermost lowest
	outer []uint64 // the full words before inner
}

func (g *grammar) reset() { *g = grammar{outer: g.outer[:0]} }

// push enters the container that opener starts.
func (g *grammar) push(opener byte) {
	if g.depth > 0 && g.depth%64 == 0 {
		g.outer = append(g.outer, g.inner)
	}
	g.depth++
	g.inner <<= 1
	g.phase = arrayStart
	if opener == '{' {
		g.inner |= 1
		g.phase = objectStart
	}
}

// pop leaves the innermost container.
func (g *grammar) pop() {
	g.inner >>= 1
	if g.depth--; g.depth > 0 && g.depth%64 == 0 {
		last := len(g.outer) - 1
		g.inner, g.outer = g.outer[last], g.outer[:last]
	}
	g.endValue()
}

// endValue sets the phase for after a value in the innermost container.
func (g *grammar) endValue() {
	switch {
	case g.depth == 0:
		g.phase = topLevel
	case g.inner&1 != 0:
		g.phase = afterMember
	default:
		g.phase = afterElement
	}
}
