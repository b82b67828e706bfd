package tape

import (
	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/scan"
)

// A builder checks a document and writes its tape in one pass. The vector kernel takes it over most of the
// input (batch.go); walk, its twin, takes the ends, errors, and tokens too long for one call.
//
// Names and values wait on the stack open until their container closes, each container's behind a node
// for its opening bracket, whose extent is the first of the container around it.
type builder struct {
	Tape
	data     []byte
	at       int  // This offset lies between two tokens.
	last     byte // This came before it: '[' for any opener, ',', ':', or ']' for any value.
	first    int  // This is the index in open of the innermost container's first child, and 0 at the top level.
	maxDepth int
}

// emptyHead is the index of the head that all "[]" and "{}" share.
const emptyHead = 0

// Build indexes data, and reports whether it is one JSON value with at most maxDepth levels of nesting.
// If not, t is empty. Invariant: len(data) <= MaxSize.
func (t *Tape) Build(data []byte, maxDepth int) bool {
	t.Clear()
	b := builder{Tape: *t, data: data, last: ':', maxDepth: maxDepth}
	b.nesting.Reset()
	b.open = b.open[:0]
	if cap(b.nodes) == 0 {
		b.nodes, b.open = make([]Node, 0, min(len(data)/8+4, smallTape)), make([]Node, 0, min(len(data)/8+2, 32))
	}
	b.nodes = append(b.nodes, NewNode(len("[]"), 0))
	var ok bool
	if kernel.Vector() && len(data) >= minBatchBytes {
		ok = b.walkWithKernel()
	} else {
		ok = b.walk(len(data))
	}
	if ok = ok && b.done() && scan.Blanks(data, b.at) == len(data); ok {
		b.reserve(1, 0)
		b.nodes = append(b.nodes, b.open[0])
	} else {
		b.Clear()
	}
	*t = b.Tape
	return ok
}

func (b *builder) done() bool { return b.first == 0 && b.last == ']' }

// walk takes tokens until it has passed the offset pause or the whole value, and reports whether all is well.
func (b *builder) walk(pause int) bool {
	data, closer := b.data, b.nesting.Closer()
	for b.at < pause && !b.done() {
		i := scan.Blanks(data, b.at)
		if i == len(data) {
			return false
		}
		b.at = i + 1
		b.reserveOpen(1)
		switch c := data[i]; {
		case c == ',' && b.last == ']':
			b.last = ','
		case c == closer && closer != 0 && (b.last == ']' || b.last == '['):
			b.closeContainer()
			b.last, closer = ']', b.nesting.Closer()
		case b.last == ']':
			return false
		case closer == '}' && b.last != ':':
			end, value := scan.Name(data, i)
			if value < 0 {
				return false
			}
			b.open, b.at, b.last = append(b.open, NewNode(i, end-i)), value, ':'
		case scan.IsOpener(c):
			if b.nesting.Depth() >= b.maxDepth {
				return false
			}
			b.nesting.Push(c)
			b.open = append(b.open, NewNode(i, b.first))
			b.first, b.last, closer = len(b.open), '[', scan.CloserOf(c)
		default:
			b.at = scan.Value(data, i, 0)
			if b.at < 0 {
				return false
			}
			b.open, b.last = append(b.open, NewNode(i, b.at-i)), ']'
		}
		if b.last == ']' && closer != 0 && scan.Peek(data, b.at) == ',' { // This saves most commas a round of the loop.
			b.at, b.last = b.at+1, ','
		}
	}
	return true
}

// closeContainer moves the children of the container that ends before b.at to the tape.
func (b *builder) closeContainer() {
	opener, children, head := b.open[b.first-1], b.open[b.first:], emptyHead
	if size := b.at - opener.Start(); size > len("[]") {
		b.reserve(1+len(children), 0)
		head = len(b.nodes)
		nodes := b.nodes
		nodes = append(nodes, NewNode(size, len(children)))
		for _, child := range children { //nolint:staticcheck // Most containers are too small to repay a call of copy.
			nodes = append(nodes, child)
		}
		b.nodes = nodes
	}
	b.open[b.first-1] = NewNode(opener.Start(), head)
	b.open, b.first = b.open[:b.first], opener.Extent()
	b.nesting.Pop()
}
