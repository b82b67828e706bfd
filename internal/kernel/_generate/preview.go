package main

//nolint:revive,staticcheck // with dot imports, avo code reads as assembly
import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// An outline is the masks that a block's loop over brackets waits for.
type outline struct {
	quotes, parity   GPVirtual // parity is the prefix XOR of the quotes.
	openers, closers GPVirtual // These include those in strings.
}

func outlineOf(b block, quotes GPVirtual) outline {
	folded := b.folded()
	return outline{quotes, prefixXOR(quotes), folded.equal('{').mask(), folded.equal('}').mask()}
}

func (o outline) masks() [4]GPVirtual {
	return [...]GPVirtual{o.quotes, o.parity, o.openers, o.closers}
}

// A preview is the outline of the next block, worked out before this block's brackets. The loop over those
// often ends in a mispredicted branch, after which the next block would have to start from its load.
// With AVX2 the extra work costs as much as it gains.
type preview struct {
	masks       [4]Mem
	backslashes Mem
}

func newPreview() (v preview) {
	for i := range v.masks {
		v.masks[i] = AllocLocal(8)
	}
	v.backslashes = AllocLocal(8)
	return v
}

// take looks at the block after the one at p. If there is none it looks at the last, for nothing.
func (v preview) take(w width, p Register, lastBlock Mem) {
	next := address(at(p, blockSize))
	CMPQ(next, lastBlock)
	CMOVQGT(lastBlock, next)
	b := w.load(next)
	MOVQ(b.equal('\\').mask(), v.backslashes)
	for i, m := range outlineOf(b, b.equal('"').mask()).masks() {
		MOVQ(m, v.masks[i])
	}
}

// use loads the block at p and its outline, and jumps to "outlined". It jumps to "in_range" instead
// if the block has escapes or lies inside a string.
func (v preview) use(p Register, finder stringFinder, b block, o outline, errors GPVirtual) {
	MOVQ(v.backslashes, errors)
	ORQ(finder.escapes.escaped, errors)
	ORQ(finder.escapes.digits, errors)
	JNZ(b.label("in_range"))
	outside := clone(finder.open)
	NOTQ(outside)
	ORQ(v.masks[0], outside)
	JZ(b.label("in_range"))
	for i, m := range o.masks() {
		MOVQ(v.masks[i], m)
	}
	for i, part := range b.parts {
		b.move(at(p, i*int(b.width)), part)
	}
	JMP(b.label("outlined"))
}
