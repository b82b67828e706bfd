package rules

import "slices"

// These bound what HashSets holds, so that its memory is fixed and its searches are short.
const mostHashedDepth, mostHashedNames = 32, 256

// HashSets holds a hash of each name met so far in each open object. It can show that a name is new, but never that it
// is repeated: after false from Open or Add, a Checker has to decide. The zero value has no object open.
type HashSets struct {
	depth, count int
	hashes       [mostHashedNames]uint32
	objects      [mostHashedDepth]hashSet // The innermost is at depth-1.
}

// A hashSet is the names of one object. They are searched only if the filter does not rule a match out.
type hashSet struct {
	first  int // the index of its first hash
	filter nameFilter
}

// A nameFilter has two bits for each name, both in one word.
type nameFilter [4]uint64

// place returns the bits for a hash, of which the upper half must be well mixed.
func (f *nameFilter) place(hash uint64) (word *uint64, mask uint64) {
	return &f[hash>>62], 1<<(hash>>56&63) | 1<<(hash>>50&63)
}

// Reset forgets all objects.
func (s *HashSets) Reset() { s.depth, s.count = 0, 0 }

// Open starts an object inside the open ones, and reports whether there was room for it.
func (s *HashSets) Open() bool {
	if uint(s.depth) >= mostHashedDepth {
		return false
	}
	set := &s.objects[s.depth]
	set.first, set.filter = s.count, nameFilter{}
	s.depth++
	return true
}

// Close forgets the innermost object, which must exist.
func (s *HashSets) Close() {
	s.count = s.innermost().first
	s.depth--
}

func (s *HashSets) innermost() *hashSet { return &s.objects[uint(s.depth-1)%mostHashedDepth] }

// Add enters the hash of a name in the innermost object, and reports whether the name is surely new there.
func (s *HashSets) Add(hash uint64) bool {
	if s.count == mostHashedNames || s.mark(hash) && s.holds(hash) {
		return false
	}
	s.push(hash)
	return true
}

// mark sets the filter's bits for hash, and reports whether they were set before.
func (s *HashSets) mark(hash uint64) bool {
	word, mask := s.innermost().filter.place(hash)
	before := *word
	*word = before | mask
	return before&mask == mask
}

func (s *HashSets) holds(hash uint64) bool {
	return slices.Contains(s.hashes[s.innermost().first:s.count], uint32(hash>>32))
}

// push appends hash. Invariant: there is room.
func (s *HashSets) push(hash uint64) {
	s.hashes[uint(s.count)%mostHashedNames] = uint32(hash >> 32)
	s.count++
}
