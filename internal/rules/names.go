package rules

import (
	"encoding/binary"
	"hash/maphash"
	"math"
	"math/bits"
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
	filter     nameFilter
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

// inObject reports whether the innermost open container is an object.
func (s *NameSets) inObject() bool { return len(s.objects) > 0 && s.innermost().arrays == 0 }

// passBracket enters or leaves a container.
func (s *NameSets) passBracket(b byte) {
	switch {
	case b == '{':
		s.Open()
	case len(s.objects) == 0:
	case b == '}':
		s.Close()
	case b == '[':
		s.innermost().arrays++
	case b == ']':
		s.innermost().arrays--
	}
}

// Add enters a name in the innermost object, and reports whether it is new there.
func (s *NameSets) Add(name []byte) bool {
	set := s.innermost()
	records := s.records[set.start:]
	if set.count < maxSearched {
		word, mask := set.filterBits(nameEnds(name))
		if *word&mask == mask && holds(records, name) {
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

// AddQuoted is Add for the valid string data[start:end]. The rest of data only gives wide loads room.
func (s *NameSets) AddQuoted(data []byte, start, end int) bool {
	const maxOneByteLength = 127
	set, at := s.innermost(), len(s.records)
	first, length := start+1, end-start-len(`""`)
	if set.count < maxSearched && length <= maxOneByteLength && end+8 <= len(data) && length+1+8 <= cap(s.records)-at {
		// Most names are plain and new. Such a one is copied by words, behind the records, while it is read.
		n := 0
		for ; ; n += 8 {
			word := layout.Load64(data, first+n)
			layout.Store64(s.records, at+1+n, word)
			if marks := text.Special(word); marks != 0 {
				n += bits.TrailingZeros64(marks) >> 3
				break
			}
		}
		inName := uint64(math.MaxUint64) >> uint(64-8*min(length, 8))
		word, mask := set.filterBits(layout.Load64(data, first)&inName, layout.Load64(data, first+max(length-8, 0))&inName+uint64(length))
		if n == length && *word&mask != mask {
			*word |= mask
			layout.StoreByte(s.records, at, byte(length))
			s.records = s.records[:at+1+length]
			s.size += length
			set.count++
			return true
		}
	}
	name, _ := text.Content(data[start:], end-start)
	return s.Add(name)
}

// nameEnds returns what the filter knows of a name: its first eight bytes, and the sum of its last eight and its length.
func nameEnds(name []byte) (first, last uint64) {
	if len(name) == 0 {
		return 0, 0
	}
	return text.WordAt(layout.String(name), 0), text.WordAt(layout.String(name), max(len(name)-8, 0)) + uint64(len(name))
}

// filterBits returns the place of a name in the filter.
func (set *nameSet) filterBits(first, last uint64) (word *uint64, mask uint64) {
	return set.filter.place(first*0xC2B2AE3D27D4EB4F + last*0x9E3779B97F4A7C15)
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
