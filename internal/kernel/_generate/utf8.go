package main

import (
	"bytes"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/briskjson/json/internal/kernel/generate/lookup"
)

func badPairs(column int) Mem {
	return table([...]string{"utf8_first_high", "utf8_first_low", "utf8_second_high"}[column], lookup.BadPairs(column))
}

// invalidUTF8 marks the bytes at which a vector turns out not to be UTF-8. It takes the result of earlier.
func (w width) invalidUTF8(earlier [4]Op) GPVirtual { return w.nonzero(w.utf8Faults(earlier)) }

// utf8Faults returns a vector that is not zero at the bytes where text turns out not to be UTF-8. It takes a
// vector, and the text one, two and three bytes before it, in registers or in memory. The instructions are
// those that can read such an operand from memory.
func (w width) utf8Faults(earlier [4]Op) VecVirtual {
	lowNibble := w.splat(0x0F)
	lookUp := func(column int, v Op) VecVirtual {
		return w.apply(VPSHUFB, w.and(v, lowNibble), w.lanes(badPairs(column)))
	}
	kinds := w.and(lookUp(0, w.apply(VPMULHUW, earlier[1], w.lanes(downByNibble()))), lookUp(1, earlier[1]))
	kinds = w.and(kinds, lookUp(2, w.apply(VPSRLW, Imm(4), earlier[0])))

	Comment("Two continuations in a row are due exactly in the third and fourth byte of a character.")
	third := w.apply(VPAVGB, earlier[2], w.splat(0xFF-0xE0))
	fourth := w.apply(VPAVGB, earlier[3], lowNibble) // The average of x and 0xFF-y has the top bit if x >= y.
	return w.xor(kinds, w.and(w.splat(0x80), w.or(third, fourth)))
}

// downByNibble holds the factor that shifts a word down by four bits in the high half of the product.
func downByNibble() Mem { return table("down_by_nibble", bytes.Repeat([]byte{0x00, 0x10}, 8)) }

func verbatim(w width)  { checkText(w, true) }
func validUTF8(w width) { checkText(w, false) }

// checkText emits Verbatim or ValidUTF8. Its steps may cut a character, so that no load waits for the step before.
// The last has zeros behind the text, before which a cut character is an error.
func checkText(w width, refusesBackslash bool) {
	p, end := bounds("src")
	previous, faults, result := w.zeros(), w.zeros(), zero()
	defer w.hold(badPairs(0), badPairs(1), badPairs(2), downByNibble(),
		splatTable(0x0F), splatTable(0xFF-0xE0), splatTable(0x80), splatTable('\\'))()
	// Text that is not ASCII is a sign of more, and a wrong guess at which blocks have some costs more than checking them all.
	const blocksAfterWide = 16
	checksUntil := zero()

	// step checks b, before which stands the text in before.
	step := func(name string, b block, before Op, earlier func(part int) [4]Op) {
		if refusesBackslash {
			w.jumpIfNonzero(b.equal('\\').some(), "exit")
		}
		w.jumpIf(p, JCS, checksUntil, name+"_wide")
		all := w.or(before, b.parts[0])
		for _, v := range b.parts[1:] {
			all = w.or(v, all)
		}
		w.jumpIfZero(w.nonASCII(all), name+"_checked")
		LEAQ(at(p, blocksAfterWide*blockSize), checksUntil)
		w.mark(name + "_wide")
		for part := range b.parts {
			w.orInto(w.utf8Faults(earlier(part)), faults)
		}
		w.mark(name + "_checked")
	}
	stepAfterPrevious := func(name string, v VecVirtual) {
		step(name, w.blockOf(v), previous, func(int) [4]Op { return w.earlier(v, previous) })
	}

	lastVector, lastBlock := address(at(end, -int(w))), address(at(end, -blockSize))
	w.jumpIf(p, JGT, lastVector, "last")
	w.mark("vector")
	stepAfterPrevious("vector", w.loadVector(at(p, 0)))
	ADDQ(Imm(uint64(w)), p)
	w.jumpIf(p, JGT, lastBlock, "blocks_end")

	Comment("Going back to an aligned address spares the loads that would span two cache lines.")
	aligned := and(p, I32(-int32(w)))
	CMPQ(address(at(aligned, -3)), baseOf("src"))
	CMOVQGE(aligned, p)
	w.mark("block")
	b := w.load(p)
	step("block", b, at(p, -3), func(part int) [4]Op {
		start := part * int(w)
		return [4]Op{b.parts[part], at(p, start-1), at(p, start-2), at(p, start-3)}
	})
	ADDQ(Imm(blockSize), p)
	w.jumpIf(p, JLE, lastBlock, "block")
	w.mark("blocks_end")
	w.move(at(p, -int(w)), previous)
	w.jumpIf(p, JLE, lastVector, "vector")

	w.mark("last")
	left := clone(end)
	SUBQ(p, left)
	stepAfterPrevious("last", w.loadLast(baseOf("src"), p, end, left))
	wrong := w.nonzero(faults)
	TESTQ(wrong, wrong)
	SETEQ(result.As8())
	w.mark("exit")
	Store(result.As8(), Return("ok"))
	leave()
}
