package encode

import (
	"slices"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/text"
)

// The maps at one site, such as a struct's field or a member of another map, tend to draw on the same keys.
// A key list holds those keys in order, as labels. If looking them up finds as many as a map has, that map needs
// no iterating, sorting or escaping. There is a list for each site and length of map. It may have some keys
// more than that length, so that it serves maps with optional members too.
//
// The lists outlast a call. They are copies, are bounded, and are only guesses: a list is used only for a map
// whose keys are all in it, so it does no harm when two sites get the same number.

const (
	listSlotBits = 10
	mostLists    = 3 << listSlotBits / 4
	mostKeys     = 16 << 10  // over all lists; then learning stops
	mostKeyText  = 256 << 10 // the same for the bytes of their labels

	// valuesWhileFull is how many values a full memory serves before it starts anew. Values with more keys than it
	// holds would otherwise pay for learning each time.
	valuesWhileFull = 16

	// A miss costs about as much as missCost hits save. A list whose debt passes freeDebt rests, for twice as many
	// maps each time, so that maps with ever new keys cost next to nothing more than sorting.
	missCost = 4
	freeDebt = 8 * missCost
	mostDebt = freeDebt + 8*missCost

	// mostNamedMembers is the length up to which a map counts as a record, whose members are sites of their own.
	mostNamedMembers = 48
)

// longestList returns how many keys the list for maps of n members may have.
func longestList(n int) int { return 2*n + 4 }

// A knownKey locates the label `,"name":` in a keyMemory's text, by its offset in the low 32 bits and its width
// above those. The name is not escaped.
type knownKey = uint64

// needsQuoting marks a knownKey whose label cannot be copied as it is: it is too wide, or may need escapes.
const needsQuoting knownKey = 1 << 63

// widestKnownLabel is the number of bytes that copying a label may read and write.
const widestKnownLabel = 2 * labelSize

func labelWidth(k knownKey) int { return int(uint32(k>>32) &^ uint32(needsQuoting>>32)) }

// nameOf returns the name of k, whose label is in labels.
func nameOf(k knownKey, labels []byte) string {
	start := int(uint32(k))
	return layout.String(labels)[start+len(`,"`) : start+labelWidth(k)-len(`":`)]
}

// A keyList is a slot of keyMemory's table. It has no keys until its second map, since the first may be the only one.
type keyList struct {
	id         uint32 // of the site and the length; 0 in a free slot
	start, end uint16 // in keyMemory.keys
	rest       uint16 // the maps to let pass before the list is tried again
	debt       uint8
}

// One of these bits is in each list's id. States serve all settings, and an unsorted list must never serve
// those that sort.
const sortedList, unsortedList = 1, 2

// A keyMemory holds key lists. Its keys and labels are only appended to while a value is written,
// so a list stays valid while the maps inside its map replace it.
type keyMemory struct {
	lists  [1 << listSlotBits]keyList // open-addressed
	count  int                        // of lists
	keys   []knownKey
	labels []byte // with widestKnownLabel bytes of spare capacity
	full   bool   // something has found no room
	served int    // values since then
}

// makeRoom is called between values. It forgets all once m has been full for a while, since the maps may have moved on.
func (m *keyMemory) makeRoom() {
	if !m.full {
		return
	}
	m.served++
	if m.served == valuesWhileFull {
		*m = keyMemory{keys: m.keys[:0], labels: m.labels[:0]}
	}
}

// listFor returns the list for maps of length n at the current site. It returns nil if this map is to be sorted
// and forgotten.
func (e *state) listFor(m *keyMemory, n int) *keyList {
	id := (e.site*0x85EBCA6B+uint32(n))*0x9E3779B1 | sortedList | unsortedList
	if e.settings.options.Has(options.UnsortedKeys) {
		id &^= sortedList
	} else {
		id &^= unsortedList
	}
	for i := id >> (32 - listSlotBits); ; i++ {
		switch list := &m.lists[i%(1<<listSlotBits)]; {
		case list.id == id && list.rest == 0:
			return list
		case list.id == id:
			list.rest--
			return nil
		case list.id != 0:
		case m.count == mostLists:
			m.full = true
			return nil
		default:
			list.id = id
			m.count++
			return nil
		}
	}
}

func (m *keyMemory) keysOf(list *keyList) []knownKey { return m.keys[list.start:list.end] }

// hit notes that list has had all the keys of a map.
func (list *keyList) hit() { list.debt -= min(list.debt, 1) }

// recall reports whether list has all the keys of m. Then it has stored them in found, and their values in values.
// Both are as long as m.
func recall[V any](memory *keyMemory, list *keyList, m map[string]V, found []knownKey, values []V) bool {
	keys, labels, i := memory.keysOf(list), memory.labels, 0
	spare := len(keys) - len(values)
	for _, k := range keys {
		if v, ok := m[nameOf(k, labels)]; ok {
			found[i], values[i] = k, v
			i++
			if i == len(values) {
				list.hit()
				return true
			}
			continue
		}
		spare--
		if spare < 0 {
			break
		}
	}
	return false
}

// learn notes that list has lacked one of a map's names, and adds them. It keeps its other keys if all fit.
func (e *state) learn(m *keyMemory, list *keyList, names []string, leading *columns) {
	list.debt = min(list.debt+missCost, mostDebt)
	if list.debt > freeDebt {
		list.rest = 1 << ((list.debt - freeDebt) / missCost)
	}
	if m.full || len(names) > mostKeys/4 {
		return
	}
	memory, old := e.maps, m.keysOf(list)
	n := len(names) + len(old)
	all, order := memory.names.take(n), memory.order.take(n)
	for i, k := range old {
		all[len(names)+i] = nameOf(k, m.labels)
	}
	copy(all, names)
	sortNames(order, all)
	order = slices.CompactFunc(order, func(i, j uint64) bool { return all[i] == all[j] })
	if len(order) > longestList(len(names)) {
		order = order[:len(names)]
		sortNames(order, names)
	}
	if e.settings.options.Has(options.UnsortedKeys) {
		slices.Sort(order) // the order in which the map has given them
	}
	if leading != nil {
		leading.moveToFront(order, all)
	}
	m.store(list, all, order)
	memory.names.top -= n
	memory.order.top -= n
}

// store makes copies of names, in the given order, the keys of list. If they find no room, list stays as it is.
func (m *keyMemory) store(list *keyList, names []string, order []uint64) {
	size := 0
	for _, i := range order {
		size += min(len(names[i]), mostKeyText/4) + len(`,"":`)
		if size > mostKeyText/4 {
			return
		}
	}
	if len(m.keys)+len(order) > mostKeys || len(m.labels)+size > mostKeyText {
		m.full = true
		return
	}
	m.labels = slices.Grow(m.labels, size+widestKnownLabel)
	list.start, list.end = uint16(len(m.keys)), uint16(len(m.keys)+len(order))
	var quoted [widestKnownLabel + text.QuoteRoom]byte
	for _, i := range order {
		name, width := names[i], len(names[i])+len(`,"":`)
		k := knownKey(len(m.labels)) | knownKey(width)<<32
		if width > widestKnownLabel || len(appendString(quoted[:0], name, &allEscapes)) != len(name)+len(`""`) {
			k |= needsQuoting
		}
		m.keys = append(m.keys, k)
		m.labels = append(append(append(m.labels, `,"`...), name...), `":`...)
	}
}

// appendKnownLabel appends the label of k, with before in place of its comma.
func (e *state) appendKnownLabel(b []byte, before byte, k knownKey, labels []byte) []byte {
	if k&needsQuoting != 0 || cap(b)-len(b) < widestKnownLabel {
		return appendLabel(reserve(b), before, nameOf(k, labels), &e.quoter)
	}
	layout.Store32Bytes(b, len(b)+labelSize, (*[labelSize]byte)(labels[uint32(k):][labelSize:widestKnownLabel]))
	return putKnownLabel(b, before, k, labels)
}

// isNarrow reports whether putKnownLabel writes all of the label of k.
func isNarrow(k knownKey) bool { return k < (labelSize+1)<<32 }

// putKnownLabel is appendKnownLabel for a narrow label, small enough to inline.
// Invariant: b has labelSize bytes of spare capacity.
func putKnownLabel(b []byte, before byte, k knownKey, labels []byte) []byte {
	layout.Store32Bytes(b, len(b), layout.At[[labelSize]byte](layout.Pointer(&labels[uint32(k)])))
	layout.StoreByte(b, len(b), before)
	return b[:len(b)+int(k>>32)]
}

// memberSite returns the site of the value that has the key k, from the length and the first bytes of its name.
func memberSite(k knownKey, labels []byte) uint32 {
	return layout.Load32(labels[:cap(labels)], int(uint32(k))+len(`,"`))*31 + uint32(k>>32)
}
