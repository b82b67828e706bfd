package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// grammar emits Grammar. Every step marks an error no later than the byte after its token, so all is
// well up to the last punctuation of a block without errors. That is the checkpoint it reports.
func grammar(w width) {
	defer w.pin(`"`, `\`, "\x1f", " ", "{", "}", " \t\n\r", ",", ":", "tfn", "0123456789", "-", "0", ".")()
	p, end := bounds("data")
	SUBQ(Imm(blockSize+lookahead), end)
	lastBlock, checkpoint := local(end), local(p)
	finder, containers, order, scalars := newStringFinder(), newStack(), newOrderChecker(), newScalarChecker()

	w.mark("block")
	CMPQ(p, lastBlock)
	JGT(w.label("exit"))
	w.mark("in_range")
	b, errors := w.load(p), zero()
	quotes := finder.quotes(b, errors)

	Comment("A block wholly inside a string changes no carry.")
	ahead := clone(finder.open)
	NOTQ(ahead)
	ORQ(quotes, ahead)
	JNZ(w.label("tokens"))
	ORQ(b.controls().mask(), errors)
	JNZ(w.label("exit"))
	ADDQ(Imm(blockSize), p)
	JMP(w.label("block"))

	w.mark("tokens")
	inside := finder.inside(quotes)
	ORQ(b.controls().within(inside), errors)
	t, folded := tokens{text: or(inside, quotes), opening: and(inside, quotes)}, b.folded()
	t.openers = without(folded.equal('{').mask(), t.text)
	t.closers = without(folded.equal('}').mask(), t.text)
	var kinds Register
	kinds, t.inObject = containers.walk(b, t.openers, t.closers, errors)
	newKinds := local(kinds)
	punctuation, scalarBytes, scalarStarts := order.check(b, t, errors)
	scalars.check(b, p, scalarBytes, scalarStarts, errors)

	TESTQ(errors, containers.live)
	JNZ(w.label("exit"))
	ADDQ(Imm(blockSize), p)
	ANDQ(containers.live, punctuation)
	behind, passed := GP64(), clone(p)
	LZCNTQ(punctuation, behind)
	SUBQ(behind, passed)
	TESTQ(punctuation, punctuation)
	CMOVQEQ(checkpoint, passed)
	MOVQ(passed, checkpoint)
	kinds = clone(newKinds)
	MOVQ(kinds, containers.kinds)
	CMPQ(kinds, Imm(1))
	JEQ(w.label("exit"))
	skipIndentation(w, p, lastBlock)

	w.mark("exit")
	storeProgress(clone(checkpoint), "data", "read")
	Store(clone(containers.kinds), Return("kindsAfter"))
	leave()
}

// skipIndentation jumps to "block", first passing a long run of spaces that began before p. More spaces
// after a space change no carry, and blocks need no alignment.
func skipIndentation(w width, p Register, lastBlock Mem) {
	CMPQ(p, lastBlock)
	JGT(w.label("exit"))
	ahead := avx2.vector()
	avx2.move(at(p, -1), ahead)
	INCL(avx2.blockOf(ahead).equal(' ').mask().As32())
	JNZ(w.label("in_range"))

	w.mark("spaces")
	spaces := w.load(p).equal(' ').mask()
	INCQ(spaces)
	JNZ(w.label("spaces_end"))
	ADDQ(Imm(blockSize), p)
	CMPQ(p, lastBlock)
	JLE(w.label("spaces"))
	JMP(w.label("exit"))
	w.mark("spaces_end")
	ADDQ(lowest(spaces), p)
	JMP(w.label("block"))
}
