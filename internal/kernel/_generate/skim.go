package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// A skimmer holds the state of Skim or SkimMembers.
type skimmer struct {
	width
	p, depth  GPVirtual
	commas    GPVirtual // It is nil in SkimMembers, which counts none.
	lastBlock Mem
	open      GPVirtual // It is all ones if the previous block ended inside a string.
	escaped   GPVirtual // It is 1 if the block's first byte is escaped.
}

// skim emits Skim.
func skim(w width) { skimmer{width: w, commas: param("commas")}.emit() }

// emit passes most blocks by counting their brackets. Only one that may come up to depth 1 is walked.
func (s skimmer) emit() {
	w := s.width
	w.pin(`"`, `\`, " ", "{", "}")
	p, last := dataBounds(blockSize)
	s.p, s.depth, s.open = p, param("depth"), param("within")
	s.escaped = clone(s.open)
	ANDL(Imm(1), s.escaped.As32())
	SHRQ(Imm(1), s.open)
	NEGQ(s.open)
	s.lastBlock = local(last)
	JMP(w.label("check"))

	w.mark("block")
	b := w.load(p)
	quotes, folded := s.quotesThen(b, s.leaveIfInString), b.folded()
	opening, closing := folded.equal('{'), folded.equal('}')
	if w == avx2 {
		s.passFlat(quotes, opening, closing)
	}
	inside := s.inside(quotes)
	openers, closers := without(opening.mask(), inside), without(closing.mask(), inside)
	Comment("A closer right behind an opener cannot lead below the depth before the two.")
	paired := clone(closers)
	NOTQ(paired)
	ADDQ(openers, paired)
	reach := bitCount(without(closers, paired))
	INCQ(reach)
	w.jumpIf(s.depth, JLE, reach, "walk")
	ADDQ(bitCount(openers), s.depth)
	SUBQ(bitCount(closers), s.depth)
	w.mark("next")
	ADDQ(Imm(blockSize), p)
	w.mark("check")
	w.jumpIf(p, JLE, s.lastBlock, "block")
	ANDL(Imm(2), s.open.As32())
	ORQ(s.escaped, s.open)
	s.finish(s.open)

	w.mark("in_string")
	ADDQ(Imm(blockSize), p)
	s.skimText()

	w.mark("walk")
	s.walk(openers, closers, without(b.equal(',').mask(), inside))
}

// leaveIfInString jumps to "in_string" if the block lies wholly inside a string. Only blocks with escapes are
// asked, since the test would cost the others up to a tenth of their time.
func (s skimmer) leaveIfInString(quotes Register) {
	ORQ(quotes, address(at(s.open, 1)))
	JZ(s.label("in_string"))
}

// passFlat passes a block without brackets, below depth 1, by counting its quotes, and otherwise falls through.
// That spares AVX2 half its masks where there is much text, at the price of a branch where there is little.
func (s skimmer) passFlat(quotes Register, opening, closing flags) {
	brackets := flags{width: s.width}
	for i, part := range opening.parts {
		brackets.parts = append(brackets.parts, s.or(part, closing.parts[i]))
	}
	work := brackets.some()
	CMPQ(s.depth, Imm(2))
	ADCQ(Imm(0), work)
	JNZ(s.label("brackets"))
	parity := bitCount(quotes)
	ANDL(Imm(1), parity.As32())
	NEGQ(parity)
	XORQ(parity, s.open)
	ADDQ(Imm(blockSize), s.p)
	s.jumpIf(s.p, JLE, s.lastBlock, "block")
	JMP(s.label("check"))
	s.mark("brackets")
}

// tidy emits Tidy, which needs only a skimmer's strings.
func tidy(w width) {
	p, lastBlock := dataBounds(blockSize)
	s := skimmer{width: w, open: zero(), escaped: zero()}
	pending := zero() // marks the third bytes of characters that start with 0xE2 in the previous block
	JMP(w.label("check"))

	w.mark("block")
	b := w.load(p)
	blanks := without(b.less(' '+1).mask(), s.inside(s.quotes(b)))
	stops := b.oneOf("<>&").or(b.equal(0xE2)).some()
	ORQ(blanks, stops)
	ORQ(pending, stops)
	w.rarely(JNZ, "suspects", func() {
		leads := b.equal(0xE2).mask()
		LEAQ(Mem{Base: pending, Index: leads, Scale: 4}, pending)
		ORQ(b.equal(0xA8).or(b.equal(0xA9)).within(pending), blanks)
		ORQ(b.oneOf("<>&").some(), blanks)
		JNZ(w.label("exit"))
		SHRQ(Imm(62), leads)
		MOVQ(leads, pending)
	})
	ADDQ(Imm(blockSize), p)
	w.mark("check")
	w.jumpIf(p, JLE, lastBlock, "block")
	w.mark("exit")
	storeProgress(p, "data", "read")
	leave()
}

// quotes returns those that are not escaped. Unlike a stringFinder it checks nothing.
func (s skimmer) quotes(b block) GPVirtual { return s.quotesThen(b, func(Register) {}) }

// quotesThen is quotes that also emits withEscapes for a block that has some.
func (s skimmer) quotesThen(b block, withEscapes func(quotes Register)) GPVirtual {
	quotes, backslashes := b.equal('"').mask(), b.equal('\\')
	ORQ(s.escaped, backslashes.some())
	s.rarely(JNZ, "escapes", func() {
		starts := escapeStarts(without(backslashes.mask(), s.escaped))
		LEAQ(Mem{Base: s.escaped, Index: starts, Scale: 2}, s.escaped)
		ANDNQ(quotes, s.escaped, quotes)
		SHRQ(Imm(63), starts)
		MOVQ(starts, s.escaped)
		withEscapes(quotes)
	})
	return quotes
}

// inside returns the bytes that are in strings.
func (s skimmer) inside(quotes GPVirtual) GPVirtual {
	inside := prefixXOR(quotes)
	XORQ(s.open, inside)
	MOVQ(inside, s.open)
	SARQ(Imm(63), s.open)
	return inside
}

// walk follows the brackets of a block one by one, to learn which of its commas are at depth 1.
// It jumps to "next" unless it finds what Skim looks for.
//
//	input   1],[2,3],4]
//	top     .11....1111
func (s skimmer) walk(openers, closers, commas GPVirtual) {
	top, left := GP64(), openers
	CMPQ(s.depth, Imm(2))
	SBBQ(top, top)
	ORQ(closers, left)
	JZ(s.label("commas"))

	s.mark("bracket")
	bit, step := value(BLSIQ, left), GP64()
	CMPQ(and(bit, closers), Imm(1))
	SBBQ(step, step) // -1 for an opener, 0 for a closer
	Comment("A bracket changes top from its byte on if the depth outside it is 1.")
	LEAQ(Mem{Base: s.depth, Disp: -1}, s.depth)
	SUBQ(step, s.depth)
	JZ(s.label("closed"))
	NEGQ(bit)
	XORQ(top, bit)
	CMPQ(s.depth, Imm(1))
	CMOVQEQ(bit, top)
	SUBQ(step, s.depth)
	BLSRQ(left, left)
	JNZ(s.label("bracket"))
	JMP(s.label("commas"))

	s.mark("closed")
	DECQ(bit)
	ANDQ(bit, top)

	s.mark("commas")
	ANDQ(top, commas)
	if s.commas == nil {
		s.dropOtherNames(commas)
	} else {
		found := bitCount(commas)
		s.jumpIf(s.commas, JLE, found, "count")
		SUBQ(found, s.commas)
	}
	s.jumpIfNonzero(s.depth, "next")
	JMP(s.label("found"))

	if s.commas != nil {
		s.mark("drop")
		BLSRQ(commas, commas)
		s.mark("count")
		DECQ(s.commas)
		JNZ(s.label("drop"))
		INCQ(s.commas)
	}
	s.mark("select")
	MOVQ(commas, left)

	s.mark("found")
	ADDQ(lowest(left), s.p)
	MOVL(U32(1), s.depth.As32())
	s.finish(zero())
}

func (s skimmer) finish(within Register) {
	Store(within, Return("withinAfter"))
	Store(s.depth, Return("depthAfter"))
	if s.commas != nil {
		Store(s.commas, Return("commasAfter"))
	}
	storeProgress(s.p, "data", "read")
	leave()
}
