package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// skipPlain emits SkipPlain. It takes every byte below '!' or outside ASCII for a blank, which can only add stops.
//
//	input       ["/",1, ] //
//	inside      .11.........
//	afterComma  .....1..1...
//	stops       ........1.11
func skipPlain(w width) {
	w.pin(`"`, `\`, ",", " ", "}", "!", "\n", `/\`)
	p, lastBlock := dataBounds(blockSize)
	s, comma := skimmer{width: w, open: zero(), escaped: zero()}, newCarry()
	JMP(w.label("check"))

	w.mark("block")
	b := w.load(p)
	inside := s.inside(s.quotes(b))
	afterComma := comma.next(b.equal(',').mask(), b.less('!').mask())
	stops := without(or(b.folded().equal('}').within(afterComma), b.oneOf(`/\`).mask()), inside)
	ORQ(b.equal('\n').within(inside), stops)
	JNZ(w.label("stop"))
	ADDQ(Imm(blockSize), p)
	w.mark("check")
	w.jumpIf(p, JLE, lastBlock, "block")
	w.mark("exit")
	ANDL(Imm(2), s.open.As32())
	ORQ(s.escaped, s.open)
	Store(s.open, Return("within"))
	storeProgress(p, "data", "read")
	leave()

	w.mark("stop")
	index := lowest(stops)
	ADDQ(index, p)
	SHRXQ(index, inside, s.open)
	ADDQ(s.open, s.open)
	XORL(s.escaped.As32(), s.escaped.As32())
	JMP(w.label("exit"))
}
