package decode

import (
	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/text"
)

// Under options.StringsPacked, blocks grow up to packedSize. Short slices without pointers share them too, and so
// do the boxes of strings. Containers never do, or one small slice could keep a whole document alive.

// packing is what blocks need only in that mode.
type packing struct {
	textBefore int // the bytes used in earlier text blocks
	textBlocks int // how many there have been

	boxes     []string
	boxesUsed int
}

const (
	leastGuess      = 96 // a message this short may well be all text
	firstPackedSize = 240
	packedSize      = 4096
	maxPackedString = packedSize / 4 // at most this much of a block is left unused
	maxPackedWords  = packedSize / 8 / 8

	maxBoxes           = 32
	textBlocksPerBoxes = 8 // a block of boxes keeps at most this many text blocks alive
)

// newPackedText starts a block for a string of the given size that ends at index end, and for the strings
// expected in the input after it. The first block is a guess, and small for a large input, of which
// little may be wanted; the next ones follow from how much text there has been so far.
func (b *blocks) newPackedText(size, end int) {
	expected := max(b.inputEnd-end, 0)
	b.textBefore += b.textUsed
	switch {
	case b.textBlocks == 0:
		expected = min(expected, max(expected/2, leastGuess), firstPackedSize)
	case b.textBefore+size < end && b.textBefore < packedSize:
		density := float64(b.textBefore+size) / float64(end)
		expected = min(expected, max(int(density*float64(expected)), b.textBefore/2))
	}
	b.textBlocks++
	if b.textBlocks%textBlocksPerBoxes == 0 {
		b.boxesUsed = len(b.boxes)
	}
	b.text, b.textUsed = make([]byte, min(packedSize, (size+expected+15)&^15)), 0
}

// readPacked unquotes the string that goes on at index i straight into the text block.
func (d *decoder) readPacked(i int) (s string, end int) {
	if d.textUsed+shortString > len(d.text) {
		d.newPackedText(shortString, i+shortString)
	}
	room, n := d.text[d.textUsed:], 0
	if kernel.Vector() && i < len(d.data) { // text.Unquote starts so too, a call further down
		read, written, closed := kernel.Unquote(room, d.data[i:])
		if i, n = i+read, written; closed {
			return d.takeText(n), i
		}
	}
	read, written, status := text.UnquoteOrRefuse(room[n:], d.data[i:], d.rejectsUTF8)
	switch status {
	case text.Done:
		return d.takeText(n + written), i + read
	case text.Full:
		return d.finishString(i+read, copy(d.stringRoom(), room[:n+written]))
	}
	return d.readLong(i + read)
}

// newBytes returns the memory for a slice whose text ends at index end. Only in that mode is it part of the text block.
func (b *blocks) newBytes(size, end int) []byte {
	if b.mode != options.StringsPacked || size == 0 || !b.reserveText(size, end) {
		return make([]byte, size)
	}
	b.textUsed += size
	return b.text[b.textUsed-size : b.textUsed : b.textUsed]
}

// packsWords reports whether a slice of n words lies in a block.
func (b *blocks) packsWords(n int) bool {
	return b.mode == options.StringsPacked && n <= maxPackedWords
}

// takePackedWords returns n zero words for a value that ends at index end.
func (b *blocks) takePackedWords(n, end int) []uint64 {
	if n > len(b.words)-b.wordsUsed {
		b.newPackedWords(n, max(end, 0))
	}
	b.wordsUsed += n
	return b.words[b.wordsUsed-n : b.wordsUsed : b.wordsUsed]
}

// newPackedWords doubles the size each time, since most documents have few numbers that need a block.
func (b *blocks) newPackedWords(n, end int) {
	expected := min(max(16, 2*len(b.words)), (b.inputEnd-end)/4)
	b.words, b.wordsUsed = make([]uint64, min(packedSize/8, n+expected)), 0
}

// takePackedBox returns a place for a string from the current text block, for a value that ends at index end.
func (b *blocks) takePackedBox(end int) *string {
	if b.boxesUsed == len(b.boxes) {
		b.boxes, b.boxesUsed = make([]string, min(maxBoxes, 1+(b.inputEnd-end)/24)), 0
	}
	b.boxesUsed++
	return &b.boxes[b.boxesUsed-1]
}
