package encode

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/text"
)

// Names are sorted as integers: some bytes of a name, big-endian, above the name's index. The integers
// are distinct, and are sorted without branches that depend on them. Names that tie go on to their next bytes.

const (
	fewNames      = 8  // a power of two; at most this many are sorted by insertion
	fewWords      = 12 // at most this many are sorted by counting
	longestPrefix = 64 // names that share more bytes are compared as strings
)

// arrange fills order with the indexes of names, in the order in which they are written. Leading may be nil.
// Invariant: order is as long as names.
func (e *state) arrange(order []uint64, names []string, leading *columns) {
	if e.settings.options.Has(options.UnsortedKeys) {
		for i := range order {
			order[i] = uint64(i)
		}
	} else {
		sortNames(order, names)
	}
	if leading != nil {
		leading.moveToFront(order, names)
	}
}

// sortNames fills order with the indexes of names, from the least name to the greatest.
func sortNames(order []uint64, names []string) {
	if len(order) <= fewNames && sortFew(order, names) {
		return
	}
	for i := range order {
		order[i] = uint64(i)
	}
	sortFrom(order, names, 0)
}

// sortFew is sortNames for at most fewNames, in one pass. It gives up if two start with nearly the same eight bytes.
func sortFew(order []uint64, names []string) bool {
	const indexMask = fewNames - 1
	for i, name := range names {
		w := wordAt(name, 0)&^indexMask | uint64(i)
		for k, other := range order[:i] {
			order[k], w = min(other, w), max(other, w)
		}
		order[i] = w
	}
	for k, w := range order {
		if k+1 < len(order) && w^order[k+1] <= indexMask {
			return false
		}
		order[k] = w & indexMask
	}
	return true
}

// sortFrom sorts the indexes of names that agree before the byte at offset.
func sortFrom(order []uint64, names []string, offset int) {
	if len(order) == 2 {
		if names[order[0]] > names[order[1]] {
			order[0], order[1] = order[1], order[0]
		}
		return
	}
	if offset > longestPrefix {
		slices.SortFunc(order, func(i, j uint64) int { return strings.Compare(names[i], names[j]) })
		return
	}
	indexBytes := (bits.Len(uint(len(names)-1)) + 7) / 8
	indexMask := uint64(1)<<(8*indexBytes) - 1
	for k, i := range order {
		order[k] = wordAt(names[i], offset)&^indexMask | i
	}
	sortWords(order, 2*bits.Len(uint(len(order))))
	for start := 0; start < len(order); {
		word, end := order[start], start+1
		order[start] &= indexMask
		for ; end < len(order) && order[end]^word <= indexMask; end++ {
			order[end] &= indexMask
		}
		if end-start > 1 {
			sortFrom(order[start:end], names, offset+8-indexBytes)
		}
		start = end
	}
}

// wordAt returns eight bytes of s from offset on as a big-endian integer, padded with zeros.
func wordAt(s string, offset int) uint64 {
	if offset >= len(s) {
		return 0
	}
	return bits.ReverseBytes64(text.WordAt(s, offset))
}

// sortWords sorts distinct words by quicksort with Lomuto's partition, for at most budget levels.
func sortWords(words []uint64, budget int) {
	for len(words) > fewWords {
		budget--
		if budget < 0 {
			slices.Sort(words)
			return
		}
		x, y, z := words[0], words[len(words)/2], words[len(words)-1]
		pivot, lower := max(min(x, y), min(max(x, y), z)), 0
		for i, w := range words {
			words[i], words[lower] = words[lower], w
			lower += isLess(w, pivot)
		}
		sortWords(words[:lower], budget)
		words = words[lower:]
	}
	var unsorted [fewWords]uint64
	few := unsorted[:copy(unsorted[:], words)]
	for _, w := range few {
		rank := 0
		for _, other := range few {
			rank += isLess(other, w)
		}
		words[rank] = w
	}
}

func isLess(a, b uint64) int {
	_, borrow := bits.Sub64(a, b, 0)
	return int(borrow)
}
