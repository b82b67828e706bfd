package tape

import (
	"math/bits"

	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/layout"
)

// minLeap is the least input for which the kernel is faster than walk.
const minLeap = kernel.BlockSize + kernel.Lookahead

// walkAndLeap is walk for all the input, by the kernel wherever that makes progress.
func (b *builder) walkAndLeap() bool {
	var spans kernel.Spans
	for stretch := 1; b.at < len(b.data) && !b.done(); stretch = kernel.BlockSize {
		if !b.walk(b.at + min(stretch, len(b.data)-b.at)) {
			return false
		}
		for b.first > 0 && len(b.data)-b.at >= minLeap && b.leap(&spans) {
		}
	}
	return true
}

// leap takes one batch of tokens from the kernel, and reports whether there was progress.
func (b *builder) leap(spans *kernel.Spans) bool {
	const lentLevels, kernelLevels = 24, 62
	var kinds uint64
	known := 0
	for first := b.first; first > 0 && known < lentLevels; known++ {
		opener := b.open[first-1]
		if b.data[opener.Start()] == '{' {
			kinds |= 1 << known
		}
		first = opener.Extent()
	}
	ceiling := uint64(1) << (known + min(b.levels, kernelLevels-known))
	read, count, kindsAfter := kernel.Tokens(b.data[b.at:], b.last, kinds|1<<known, ceiling, spans, kernel.MaxSpans)
	if read == 0 {
		return false
	}
	b.take(spans, spans.Within(read, count), read)
	b.levels += known - (bits.Len64(kindsAfter) - 1)
	if b.last = b.data[b.at-1]; b.last > ']' {
		b.last -= '{' - '['
	}
	return true
}

// take does what walk does for the next read bytes, whose tokens are checked. It makes room once, for a node
// for each token, and then needs no bounds checks, without which its variables just fit in registers.
func (b *builder) take(spans *kernel.Spans, count, read int) {
	base := b.at
	b.reserveOpen(count)
	b.at += read
	b.reserve(len(b.open)+count, count)
	data, open, nodes := b.data, b.open, b.nodes
	top, first, written := len(open), b.first, len(nodes)
	for i := range min(count, kernel.MaxSpans) {
		start := base + int(spans.Starts[i])
		switch c := layout.Byte(data, start); {
		case c&0x59 != 0x59: // of the bytes that start tokens, only brackets have all these bits
			*layout.Word(open, top) = newNode(start, int(spans.Ends[i]-spans.Starts[i]))
			top++
		case c&2 != 0:
			*layout.Word(open, top) = newNode(start, first)
			top++
			first = top
		case first > 0: // always, unless the input changes under our hands
			opener := *layout.Word(open, first-1)
			*layout.Word(open, first-1) = newNode(opener.Start(), emptyHead)
			if size := start + 1 - opener.Start(); size > len("[]") {
				*layout.Word(open, first-1) = newNode(opener.Start(), written)
				*layout.Word(nodes, written) = newNode(size, top-first)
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
