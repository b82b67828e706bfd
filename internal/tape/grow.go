package tape

import (
	"slices"

	"github.com/briskjson/json/internal/kernel"
)

// smallTape is the most nodes that are allocated before anything is known about a document.
const smallTape = 512

// reserve makes room for n more nodes on the tape. Some tokens before b.at may be pending.
func (b *builder) reserve(n, pending int) {
	if cap(b.nodes)-len(b.nodes) < n {
		b.nodes = b.grown(b.nodes, len(b.nodes)+len(b.open)+pending, n)
	}
}

// reserveOpen makes room for n more nodes on the stack.
func (b *builder) reserveOpen(n int) {
	if cap(b.open)-len(b.open) < n {
		b.growOpen(n)
	}
}

func (b *builder) growOpen(n int) {
	if len(b.open) < smallTape { // No container is wide yet, and perhaps none will be.
		b.open = slices.Grow(b.open, n+min(n, smallTape))
	} else {
		b.open = b.grown(b.open, len(b.open), n)
	}
}

// grown returns a copy of nodes with room for n more. Doubling would take twice the memory and much of the
// time, so it expects the rest of the input to be like the part that has given soFar nodes. In case it is not,
// it trusts only so far ahead, in steps that lead up to that size.
func (b *builder) grown(nodes []Node, soFar, n int) []Node {
	const (
		margin    = 1.04
		mostAhead = 64
	)
	need := len(nodes) + n
	expected := float64(soFar) * float64(len(b.data)) / float64(b.at) * margin
	for expected > mostAhead*float64(need) {
		expected /= mostAhead / 2
	}
	// No byte gives more than one node, and growth by a quarter keeps the time linear.
	size := max(int(min(expected, float64(len(b.data))))+min(n, kernel.MaxSpans), need+len(nodes)/4)
	return append(make([]Node, 0, size), nodes...)
}
