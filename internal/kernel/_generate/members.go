package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// skimMembers emits SkimMembers.
func skimMembers(w width) { skimmer{width: w}.emit() }

// dropOtherNames takes commas off the front of a mask while the name behind each is plainly not the one sought.
// It jumps to "select" at the first other comma, and falls through if there is none. Both widths look at 32 bytes.
func (s skimmer) dropOtherNames(commas GPVirtual) {
	const reach = len(`,"":`) + 2*int(avx2)
	s.jumpIfZero(commas, "names_done")
	s.mark("name")
	p := lowest(commas)
	ADDQ(s.p, p)
	s.jumpIf(address(at(p, reach-blockSize)), JGT, s.lastBlock, "select")
	others := avx2.blockAt(at(p, 1)).oneOf(" \t\n\r").mask()
	NOTQ(others)
	LEAQ(indexed(p, lowest(others), 1), p)
	s.jumpIfByte(at(p, 0), JNE, '"', "select")
	size := avx2.blockAt(at(p, 1)).special().mask()
	TZCNTL(size.As32(), size.As32())
	CMPW(indexed(p, size, 1), U16('"'|':'<<8))
	JNE(s.label("select"))
	difference := loadByte(indexed(p, size, 0))
	XORB(Load(Param("last"), GP8()), difference.As8())
	XORQ(param("size"), size)
	ORQ(size, difference)
	JZ(s.label("select"))
	BLSRQ(commas, commas)
	JNZ(s.label("name"))
	s.mark("names_done")
}
