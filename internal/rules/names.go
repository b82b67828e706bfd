package rules

import (
	"encoding/binary"
	"hash/maphash"
	"math"
	"slices"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/text"
)

// NameSets holds the names met so far in each open object, unescaped. The zero value has no object open.
type NameSets struct {
	records []byte // each name behind its length, one after another
	size    int    // the bytes of the names alone
	objects []nameSet
}

// A nameSet is the names of one object. Few names are searched one by one, and only if the filter does not
// rule a match out. More than maxSearched are in a hash table.
type nameSet struct {
	start      int // of its records
	sizeBefore int
	count      int
	arrays     int // those that are open inside the object, and in no further object
	filter     [4]uint64
	table      []uint32 // open-addressed; a slot is 1 + the offset of a record from start, or 0
}

const (
	maxSearched = 64
	// maxNameBytes bounds the names of all open objects, so that the offset of a record fits a slot.
	maxNameBytes = math.MaxInt32
)

// tableSeed keeps input from choosing names that collide.
var tableSeed = maphash.MakeSeed()

// Open starts an object inside the open ones.
func (s *NameSets) Open() {
	if len(s.objects) == cap(s.objects) {
		s.objects = slices.Grow(s.objects, len(s.objects)+4)
	}
	s.objects = append(s.objects, nameSet{start: len(s.records), sizeBefore: s.size})
}

// Close forgets the innermost object.
func (s *NameSets) Close() {
	set := s.innermost()
	s.records, s.size, s.objects = s.records[:set.start], set.sizeBefore, s.objects[:len(s.objects)-1]
	if set.table != nil {
		set.table = nil
	}
}

// Reset forgets all objects, and keeps the memory that Footprint counts.
func (s *NameSets) Reset() {
	for len(s.objects) > 0 {
		s.Close()
	}
}

// Footprint returns about how many bytes s keeps while no object is open.
func (s *NameSets) Footprint() int { return cap(s.records) + 96*cap(s.objects) }

func (s *NameSets) innermost() *nameSet { return &s.objects[len(s.objects)-1] }

// Add enters a name in the innermost object, and reports whether it is new there.
func (s *NameSets) Add(name []byte) bool {
	set := s.innermost()
	records := s.records[set.start:]
	if set.count < maxSearched {
		bit := filterBit(name)
		word, mask := &set.filter[bit/64], uint64(1)<<(bit%64)
		if *word&mask != 0 && holds(records, name) {
			return false
		}
		*word |= mask
	} else {
		if set.count >= len(set.table)/4*3 {
			set.rebuildTable(records)
		}
		slot := set.find(records, name)
		if *slot != 0 {
			return false
		}
		*slot = uint32(len(records)) + 1
	}
	if needed := binary.MaxVarintLen64 + len(name); needed > cap(s.records)-len(s.records) {
		s.records = append(make([]byte, 0, max(2*cap(s.records), len(s.records)+needed, 256)), s.records...)
	}
	s.records = append(binary.AppendUvarint(s.records, uint64(len(name))), name...)
	s.size += len(name)
	set.count++
	return true
}

// filterBit hashes a name by its length and its two ends.
func filterBit(name []byte) uint8 {
	if len(name) == 0 {
		return 0
	}
	first, last := text.WordAt(layout.String(name), 0), uint64(len(name))
	if len(name) > 8 {
		last += layout.Load64(name, len(name)-8)
	}
	return uint8((first*0xC2B2AE3D27D4EB4F + last) * 0x9E3779B97F4A7C15 >> 56)
}

// cutRecord returns the first name of records, and the records after it.
func cutRecord(records []byte) (name, rest []byte) {
	length, n := binary.Uvarint(records)
	return records[n:][:length], records[n:][length:]
}

func holds(records, name []byte) bool {
	for len(records) > 0 {
		var other []byte
		if other, records = cutRecord(records); string(other) == string(name) {
			return true
		}
	}
	return false
}

// find returns the slot that has the name, or the empty one where it belongs.
func (set *nameSet) find(records, name []byte) *uint32 {
	for i := maphash.Bytes(tableSeed, name); ; i++ {
		slot := &set.table[i&uint64(len(set.table)-1)]
		if *slot == 0 {
			return slot
		}
		if other, _ := cutRecord(records[*slot-1:]); string(other) == string(name) {
			return slot
		}
	}
}

func (set *nameSet) rebuildTable(records []byte) {
	set.table = make([]uint32, 2*max(len(set.table), maxSearched))
	for rest := records; len(rest) > 0; {
		name, after := cutRecord(rest)
		*set.find(records, name) = uint32(len(records)-len(rest)) + 1
		rest = after
	}
}
