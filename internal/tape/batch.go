package tape

import (
	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/layout"
)

// minBatchBytes is the least input for which the kernel is faster than walk.
const minBatchBytes = kernel.BlockSize + kernel.Lookahead

// walkWithKernel is walk for all the input, by the kernel wherever that makes progress.
func (b *builder) walkWithKernel() bool {
	var spans kernel.Spans
	for stretch := 1; b.at < len(b.data) && !b.done(); stretch = kernel.BlockSize {
		if !b.walk(b.at + min(stretch, len(b.data)-b.at)) {
			return false
		}
		for b.first > 0 && len(b.data)-b.at >= minBatchBytes && b.takeBatch(&spans) {
		}
	}
	return true
}

// takeBatch takes one batch of tokens from the kernel, and reports whether there was progress.
func (b *builder) takeBatch(spans *kernel.Spans) bool {
	read, count, after := b.nesting.Tokens(b.data[b.at:], b.last, b.maxDepth, spans, kernel.MaxSpans)
	if read == 0 {
		return false
	}
	b.addTokens(spans, spans.Within(read, count), read)
	b.nesting.Follow(after)
	b.last = b.data[b.at-1]
	if b.last > ']' {
		b.last -= '{' - '['
	}
	return true
}

// addTokens does what walk does for the next read bytes, whose tokens are checked. It makes room once, for a node
// for each token, and then needs no bounds checks, without which its variables just fit in registers.
func (b *builder) addTokens(spans *kernel.Spans, count, read int) {
	base := b.at
	b.reserveOpen(count)
	b.at += read
	b.reserve(len(b.open)+count, count)
	data, open, nodes := b.data, b.open, b.nodes
	top, first, written := len(open), b.first, len(nodes)
	for i := range min(count, kernel.MaxSpans) {
		start := base + int(spans.Starts[i])
		switch c := layout.Byte(data, start); {
		case c&0x59 != 0x59: // Of the bytes that start tokens, only brackets have all these bits.
			*layout.Word(open, top) = NewNode(start, int(spans.Ends[i]-spans.Starts[i]))
			top++
		case c&2 != 0:
			*layout.Word(open, top) = NewNode(start, first)
			top++
			first = top
		case first > 0: // This holds unless the input changes during the call.
			opener := *layout.Word(open, first-1)
			*layout.Word(open, first-1) = NewNode(opener.Start(), emptyHead)
			if size := start + 1 - opener.Start(); size > len("[]") {
				*layout.Word(open, first-1) = NewNode(opener.Start(), written)
				*layout.Word(nodes, written) = NewNode(size, top-first)
				written += 1 + top - first
				for to := written; top > first; {
					top, to = top-1, to-1
					*layout.Word(nodes, to) = *layout.Word(open, top)
				}
			}
			top, first = first, opener.Extent()
		}
	}
	b.open, b.nodes, b.first = b.open[:top], b.nodes[:written], first
}
