// Package random makes Go types, values, JSON texts and readers for property tests and fuzz targets.
// Everything follows from a seed, so two sources with one seed make equal values that share no memory.
package random

import "math/rand/v2"

// A Source makes random things. It is not safe for concurrent use.
type Source struct{ *rand.Rand }

// New returns the source for a seed.
func New(seed uint64) Source { return Source{rand.New(rand.NewPCG(seed, 0x6272_6973_6b))} }

// OneIn reports true once in n calls.
func (s Source) OneIn(n int) bool { return s.IntN(n) == 0 }

// Pick returns one of the choices.
func Pick[T any](s Source, choices ...T) T { return choices[s.IntN(len(choices))] }

// length is mostly tiny, and at the top of a value sometimes long enough to grow buffers.
func (s Source) length(depth int) int {
	if depth < 2 && s.OneIn(12) {
		return s.IntN(40)
	}
	return s.IntN(4)
}
