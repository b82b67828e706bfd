package scan

import "math/bits"

const (
	noLevels    = 1  // kinds with no container open
	wordLevels  = 62 // the most that kinds holds
	chunkLevels = 32 // the levels that move between kinds and outer at a time
	// spillLevels is where the kernel gets more room, since it stops at a block that overfills kinds.
	spillLevels = 48
)

// nesting is the stack of open containers, one bit each: 1 for an object, 0 for an array. The machine
// and the kernel see only kinds, and stop when it is full or empty.
type nesting struct {
	kinds  uint64   // the inner levels, innermost in bit 0, below a sentinel bit
	room   int      // the depth limit less the levels in outer
	chunks int      // how much of outer is in use
	outer  []uint32 // the other levels, outermost first
}

// push adds the container that opener begins.
func push(kinds uint64, opener byte) uint64 { return kinds<<1 | uint64(opener>>5&1) }

// ceiling returns the least value of kinds that can take no further level.
func (n *nesting) ceiling() uint64 { return 1 << (min(n.room, wordLevels) & 63) }

// spill moves the outermost chunk of kinds to outer, unless that is full. kinds must hold more than a chunk.
func (n *nesting) spill() bool {
	if n.chunks == len(n.outer) {
		return false
	}
	kept := bits.Len64(n.kinds) - 1 - chunkLevels
	n.outer[n.chunks] = uint32(n.kinds >> kept)
	n.kinds = n.kinds&(1<<kept-1) | 1<<kept
	n.chunks++
	n.room -= chunkLevels
	return true
}

// refill moves a chunk back into an empty kinds, if there is one.
func (n *nesting) refill() bool {
	if n.chunks == 0 {
		return false
	}
	n.chunks--
	n.room += chunkLevels
	n.kinds = 1<<chunkLevels | uint64(n.outer[n.chunks])
	return true
}

func doubled(outer []uint32) []uint32 {
	larger := make([]uint32, max(2*len(outer), 8))
	copy(larger, outer)
	return larger
}
