package decode

import (
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
)

// blocks are the allocations that small results share. They belong to one call and are never pooled.
// A kept result keeps its block alive, so blocks hold no pointers and have boundedSize bytes. Only under
// options.StringsPacked are they larger, and only then do slices lie in them (packed.go).
type blocks struct {
	mode     options.StringMode // StringsBorrowed only in a call whose results may point into the input
	inputEnd int                // what is left of the input bounds the size of a packed block

	text     []byte // stays empty under StringsSeparate and StringsBorrowed
	textUsed int

	words     []uint64
	wordsUsed int

	packing
}

const (
	boundedSize = options.MaxKeptBesides
	// maxBoundedString is the longest string that starts a block. A longer one would leave too much of it unused.
	maxBoundedString = boundedSize / 2
	// fewNumbersLeft is the rest of an input below which a whole block of boxes would mostly stay unused.
	fewNumbersLeft = 16
)

// forgetBlocks ends a call.
func (b *blocks) forgetBlocks() {
	if b.text != nil {
		b.text, b.textUsed = nil, 0
	}
	if b.words != nil {
		b.words, b.wordsUsed = nil, 0
	}
	if b.mode == options.StringsPacked {
		b.packing = packing{}
	}
}

// takeText returns the next n bytes of the text block, which are written, as a string.
func (b *blocks) takeText(n int) string {
	if n == 0 {
		return ""
	}
	s := layout.String(b.text[b.textUsed : b.textUsed+n])
	b.textUsed += n
	return s
}

// reserveText reports whether size bytes, for a value that ends at index end, are to be taken from the text block.
func (b *blocks) reserveText(size, end int) bool {
	switch {
	case size <= len(b.text)-b.textUsed:
	case b.mode == options.StringsBounded && size <= maxBoundedString:
		b.text, b.textUsed = new([boundedSize]byte)[:], 0
	case b.mode == options.StringsPacked && size <= maxPackedString:
		b.newPackedText(size, end)
	default:
		return false
	}
	return true
}

// keepString copies content, which ends at index end of the input.
func (b *blocks) keepString(content []byte, end int) string {
	if !b.reserveText(len(content), end) {
		return string(content)
	}
	return b.takeText(copy(b.text[b.textUsed:], content))
}

// takeWord returns the box for a number that ends at index end.
func (b *blocks) takeWord(end int) *uint64 {
	if b.wordsUsed == len(b.words) {
		return b.takeNewWord(end)
	}
	b.wordsUsed++
	return &b.words[b.wordsUsed-1]
}

// takeNewWord is takeWord where the block is full.
func (b *blocks) takeNewWord(end int) *uint64 {
	switch {
	case b.mode == options.StringsPacked:
		b.newPackedWords(1, end)
	case b.inputEnd-end < fewNumbersLeft:
		return new(uint64)
	default:
		b.words, b.wordsUsed = new([boundedSize / 8]uint64)[:], 0
	}
	b.wordsUsed++
	return &b.words[0]
}

// copyWords returns a copy of words as the memory of a slice whose text ends at index end.
func (b *blocks) copyWords(words []uint64, end int) []uint64 {
	if b.packsWords(len(words)) {
		packed := b.takePackedWords(len(words), end)
		copy(packed, words)
		return packed
	}
	own := make([]uint64, len(words))
	copy(own, words)
	return own
}

// copyMemory is copyWords for the bytes of elements without pointers, of which there is at least one.
func (b *blocks) copyMemory(elements []byte, end int) (copied layout.Pointer) {
	if n := (len(elements) + 7) / 8; b.packsWords(n) {
		copied = layout.Pointer(&b.takePackedWords(n, end)[0])
	} else {
		copied = layout.Pointer(&make([]uint64, n)[0])
	}
	copy(layout.SliceAt[byte](copied, len(elements)), elements)
	return copied
}

// copyingMode returns the mode of a call whose results must not point into the input.
func (s *Settings) copyingMode() options.StringMode {
	if s.Strings > options.StringsSeparate {
		return options.StringsBounded
	}
	return s.Strings
}
