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
	base := b.at
	b.at += read
	b.levels += known - (bits.Len64(kindsAfter) - 1)
	if b.last = b.data[b.at-1]; b.last > ']' {
		b.last -= '{' - '['
	}
	b.take(spans, spans.Within(read, count), base)
	return true
}

// take does for checked tokens what walk does. All its state is in local variables, and it makes room once.
func (b *builder) take(spans *kernel.Spans, count, base int) {
	b.reserveOpen(count)
	b.reserve(len(b.open)+count, count)
	data, open, nodes := b.data, b.open[:cap(b.open)], b.nodes[:cap(b.nodes)]
	top, first, written := len(b.open), b.first, len(b.nodes)
	ends := spans.Ends[:count]
	for i, offset := range spans.Starts[:count] {
		start := base + int(offset)
		switch c := layout.Byte(data, start); {
		case c&0x59 != 0x59: // of the bytes that start tokens, only brackets have all these bits
			open[top] = newNode(start, int(ends[i]-offset))
			top++
		case c&2 != 0:
			open[top] = newNode(start, first)
			top++
			first = top
		default:
			opener, head := open[first-1], emptyHead
			if size := start + 1 - opener.Start(); size > len("[]") {
				head = written
				nodes[head] = newNode(size, top-first)
				written++
				for _, child := range open[first:top] {
					nodes[written] = child
					written++
				}
			}
			open[first-1] = newNode(opener.Start(), head)
			top, first = first, opener.Extent()
		}
	}
	b.open, b.nodes, b.first = open[:top], nodes[:written], first
}
