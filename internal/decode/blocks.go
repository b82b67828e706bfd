package decode

import "github.com/briskjson/json/internal/layout"

// blocks are the allocations that small results share. They belong to one call and are never pooled.
// A kept result pins its block, so blocks are small and hold nothing that could pin much more:
// text, numbers, and the boxes of strings in a few text blocks.
type blocks struct {
	separate bool // no string shares a block
	inputEnd int  // what is left of the input bounds the size of a new block

	text       []byte
	textUsed   int
	textBefore int // the bytes used in earlier blocks
	textBlocks int // how many there have been

	words     []uint64
	wordsUsed int

	boxes     []string
	boxesUsed int
}

const (
	leastGuess      = 96 // a message this short may well be all text
	firstBlockSize  = 240
	blockSize       = 4096
	maxSharedString = blockSize / 4 // at most this much of a block is left unused
	maxSharedWords  = blockSize / 8 / 8

	maxBoxes           = 32
	textBlocksPerBoxes = 8 // a block of boxes pins at most this many text blocks
)

// shares reports whether a string of the given size, and its box, belong in blocks.
func (b *blocks) shares(size int) bool { return size <= maxSharedString && !b.separate }

// takeText returns the next n bytes of the text block, which are written, as a string.
func (b *blocks) takeText(n int) string {
	if n == 0 {
		return ""
	}
	s := layout.String(b.text[b.textUsed : b.textUsed+n])
	b.textUsed += n
	return s
}

// newTextBlock starts a block for a string of the given size that ends at index end, and for the strings
// expected in the input after it. The first block is a guess, and small for a large input, of which
// little may be wanted; the next ones follow from how much text there has been so far.
func (b *blocks) newTextBlock(size, end int) {
	expected := b.inputEnd - end
	b.textBefore += b.textUsed
	switch {
	case b.textBlocks == 0:
		expected = min(expected, max(expected/2, leastGuess), firstBlockSize)
	case b.textBefore+size < end && b.textBefore < blockSize:
		density := float64(b.textBefore+size) / float64(end)
		expected = min(expected, max(int(density*float64(expected)), b.textBefore/2))
	}
	if b.textBlocks++; b.textBlocks%textBlocksPerBoxes == 0 {
		b.boxesUsed = len(b.boxes)
	}
	b.text, b.textUsed = make([]byte, min(blockSize, (size+expected+15)&^15)), 0
}

// reserveText reports whether size bytes, for a value that ends at index end, are to be taken from the text block.
func (b *blocks) reserveText(size, end int) bool {
	if size > len(b.text)-b.textUsed {
		if !b.shares(size) {
			return false
		}
		b.newTextBlock(size, end)
	}
	return true
}

// takeBytes is takeText for a result that may be written to and appended to.
func (b *blocks) takeBytes(n int) []byte {
	b.textUsed += n
	return b.text[b.textUsed-n : b.textUsed : b.textUsed]
}

// keepString copies content, which ends at index end of the input.
func (b *blocks) keepString(content []byte, end int) string {
	if !b.reserveText(len(content), end) {
		return string(content)
	}
	return b.takeText(copy(b.text[b.textUsed:], content))
}

// takeWords returns n zero words, where 0 < n <= maxSharedWords, for a value that ends at index end.
func (b *blocks) takeWords(n, end int) []uint64 {
	if n > len(b.words)-b.wordsUsed {
		b.newWordBlock(n, end)
	}
	b.wordsUsed += n
	return b.words[b.wordsUsed-n : b.wordsUsed]
}

// takeWord is takeWords for one.
func (b *blocks) takeWord(end int) *uint64 {
	if b.wordsUsed == len(b.words) {
		b.newWordBlock(1, end)
	}
	b.wordsUsed++
	return &b.words[b.wordsUsed-1]
}

// newWordBlock doubles the size each time, since most documents have few numbers that need a block.
func (b *blocks) newWordBlock(n, end int) {
	expected := min(max(16, 2*len(b.words)), (b.inputEnd-end)/4)
	b.words, b.wordsUsed = make([]uint64, min(blockSize/8, n+expected)), 0
}

// takeBox returns a place for a string from the current text block, for a value that ends at index end.
func (b *blocks) takeBox(end int) *string {
	if b.boxesUsed == len(b.boxes) {
		b.boxes, b.boxesUsed = make([]string, min(maxBoxes, 1+(b.inputEnd-end)/24)), 0
	}
	b.boxesUsed++
	return &b.boxes[b.boxesUsed-1]
}
