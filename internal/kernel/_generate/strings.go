package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// A stringFinder finds the strings in consecutive blocks.
//
//	input    {"a\"b":"c"}
//	quotes   .1....1.1.1.
//	inside   .11111..11..
type stringFinder struct {
	// These describe the latest block.
	quotes Mem // This marks those that are not escaped.
	inside Mem // This marks each string from its opening quote to the byte before its closing one.
	errors Mem // This marks bad escapes, and control bytes in strings.

	escapes escapeCarries
}

func newStringFinder() stringFinder {
	return stringFinder{AllocLocal(8), local(I32(0)), AllocLocal(8), newEscapeCarries()}
}

// find makes the block at p the latest.
func (s stringFinder) find(w width, p Register) {
	b, errors := w.load(p), zero()
	quotes, backslashes := b.equal('"').mask(), b.equal('\\')
	or(backslashes.some(), s.escapes.escaped, s.escapes.digits)
	b.rarely(JNZ, "escapes", func() {
		ANDNQ(quotes, s.escapes.check(b, backslashes.mask(), errors), quotes)
	})
	MOVQ(quotes, s.quotes)
	inside := clone(s.inside)
	SARQ(Imm(63), inside)
	XORQ(prefixXOR(quotes), inside)
	MOVQ(inside, s.inside)
	ORQ(b.controls().within(inside), errors)
	MOVQ(errors, s.errors)
}

// prefixXOR returns at each bit the XOR of m's bits up to there, which is m's carry-less product with all ones.
func prefixXOR(m Register) GPVirtual {
	product, ones, result := XMM(), XMM(), GP64()
	VMOVQ(m, product)
	VPCMPEQB(product, product, ones)
	VPCLMULQDQ(Imm(0), ones, product, product)
	VMOVQ(product, result)
	return result
}

// skipString emits SkipString. Each step starts at a character boundary, so it needs no carries.
func skipString(w width) {
	p, lastBlock := dataBounds(blockSize)

	w.mark("block")
	w.jumpIf(p, JGT, lastBlock, "exit")
	b := w.load(p)
	stops, backslashes := b.equal('"').or(b.controls()).mask(), b.equal('\\').mask()
	or(stops, backslashes)
	JNZ(w.label("special"))
	ADDQ(Imm(blockSize), p)
	w.mark("text")
	passText(w, p, lastBlock)

	w.mark("special")
	throughStop := value(BLSMSKQ, stops)
	w.jumpIfDisjoint(backslashes, throughStop, "stop")
	starts := escapeStarts(backslashes)
	errors, escaped := zero(), after(starts)
	checkDigits(b, digitsDue(checkLetters(b, escaped, errors)), errors)
	ANDNQ(stops, escaped, stops)
	BLSMSKQ(stops, throughStop)
	w.jumpIfShared(errors, throughStop, "exit")
	w.jumpIfNonzero(stops, "stop")
	Comment("Go on at the first escape that the block may have cut, or else at its end.")
	SHRQ(Imm(blockSize-longestEscape+1), starts)
	ORQ(Imm(1<<(longestEscape-1)), starts)
	LEAQ(indexed(p, lowest(starts), blockSize-longestEscape+1), p)
	Comment("passText looks back by a block.")
	w.jumpIf(address(at(p, -blockSize)), JGE, baseOf("data"), "text")
	JMP(w.label("block"))

	w.mark("stop")
	ADDQ(lowest(stops), p)
	w.mark("exit")
	storeProgress(p, "data", "read")
	leave()
}
