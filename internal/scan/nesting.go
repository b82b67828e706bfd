package scan

import (
	"math/bits"

	"github.com/briskjson/json/internal/kernel"
)

const (
	noLevels    = 1  // This is kinds with no container open.
	wordLevels  = 62 // kinds holds at most this many levels.
	chunkLevels = 32 // This many levels move between kinds and outer at a time.
	// spillLevels is where the kernel gets more room, since it stops at a block that overfills kinds.
	spillLevels = 48
)

// Levels are the innermost open containers as the kernel takes them: one bit each, which is 1 for an object,
// with the innermost in bit 0 and a sentinel bit above the outermost.
type Levels uint64

// A Nesting is the stack of open containers, at one bit each, for all who drive the kernel. The machine and
// the kernel see only kinds, and stop when it is full or empty. Call Reset before the first use.
type Nesting struct {
	kinds  uint64   // These are the inner levels, laid out as Levels are.
	chunks int      // This much of outer is in use.
	outer  []uint32 // These are the other levels, outermost first.
}

// Reset empties n and keeps its memory.
func (n *Nesting) Reset() { n.kinds, n.chunks = noLevels, 0 }

// Depth returns the number of open containers.
func (n *Nesting) Depth() int { return n.chunks*chunkLevels + bits.Len64(n.kinds) - 1 }

// Closer returns the byte that ends the innermost container, or 0 if there is none.
func (n *Nesting) Closer() byte {
	if n.kinds == noLevels {
		return 0
	}
	return closer(n.kinds)
}

// Push enters the container that opener begins.
func (n *Nesting) Push(opener byte) {
	n.kinds = push(n.kinds, opener)
	if n.kinds>>spillLevels != 0 {
		n.growAndSpill()
	}
}

// Pop leaves the innermost container, which must exist.
func (n *Nesting) Pop() {
	n.kinds >>= 1
	if n.kinds == noLevels {
		n.refill()
	}
}

// Tokens is kernel.Tokens from inside the innermost container, where 0 < n.Depth() <= maxDepth. It leaves n
// as it is. The caller follows either each bracket with Push and Pop, or all of them at once with Follow.
func (n *Nesting) Tokens(data []byte, last byte, maxDepth int, out *kernel.Spans, room int) (read, count int, after Levels) {
	read, count, kinds := kernel.Tokens(data, last, n.kinds, n.ceiling(maxDepth), out, room)
	return read, count, Levels(kinds)
}

// ListTokens checks the container at the start of data, and lists the tokens after its opener by their offsets from
// there. It returns the container's size, or 0 unless one call of the kernel has passed all of it.
func ListTokens(data []byte, out *kernel.Spans) (size int) {
	if !kernel.Vector() {
		return 0
	}
	read, count, kinds := kernel.Tokens(data[1:], '[', push(noLevels, data[0]), 1<<wordLevels, out, kernel.MaxSpans)
	if kinds != noLevels {
		return 0
	}
	out.Within(read, count)
	return 1 + read
}

// Follow moves n past all that the last call of Tokens has read.
func (n *Nesting) Follow(after Levels) {
	n.kinds = uint64(after)
	switch {
	case n.kinds == noLevels:
		n.refill()
	case n.kinds>>spillLevels != 0:
		n.growAndSpill()
	}
}

// push adds the container that opener begins.
func push(kinds uint64, opener byte) uint64 { return kinds<<1 | uint64(opener>>5&1) }

// closer returns the byte that ends the innermost container.
func closer(kinds uint64) byte { return ']' | byte(kinds&1)<<5 }

// allowed returns how many levels a limit on depth leaves for kinds.
func (n *Nesting) allowed(maxDepth int) int { return maxDepth - n.chunks*chunkLevels }

// ceiling returns the least value of kinds that can take no further level.
func (n *Nesting) ceiling(maxDepth int) uint64 {
	return 1 << (min(n.allowed(maxDepth), wordLevels) & 63)
}

// spill moves the outermost chunk of kinds to outer, unless that is full. kinds must hold more than a chunk.
// It never allocates, so that outer may lie on the stack.
func (n *Nesting) spill() bool {
	if n.chunks == len(n.outer) {
		return false
	}
	kept := bits.Len64(n.kinds) - 1 - chunkLevels
	n.outer[n.chunks] = uint32(n.kinds >> kept)
	n.kinds = n.kinds&(1<<kept-1) | 1<<kept
	n.chunks++
	return true
}

// growAndSpill is spill that makes room.
func (n *Nesting) growAndSpill() {
	for !n.spill() {
		n.outer = doubled(n.outer)
	}
}

// refill moves a chunk back into an empty kinds, if there is one.
func (n *Nesting) refill() bool {
	if n.chunks == 0 {
		return false
	}
	n.chunks--
	n.kinds = 1<<chunkLevels | uint64(n.outer[n.chunks])
	return true
}

func doubled(outer []uint32) []uint32 {
	larger := make([]uint32, max(2*len(outer), 8))
	copy(larger, outer)
	return larger
}
