package main

import (
	"bytes"
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/briskjson/json/internal/kernel/generate/lookup"
)

const laneSize = 16

// firstBytes returns a mask register with the lowest n bits set.
func firstBytes(n Register) Register {
	bits, k := clone(I32(-1)), K()
	BZHIQ(n, bits, bits)
	KMOVQ(bits, k)
	return k
}

// loadLast returns the n bytes from p to end, fewer than a vector, followed by zeros. It reads only between
// start and end. AVX2 has no masks for that: it loads pieces that overlap, and slides them into place.
func (w width) loadLast(start, p, end, n Register) VecVirtual {
	v := w.vector()
	if w == avx512 {
		VMOVDQU8_Z(at(p, 0), firstBytes(n), v)
		return v
	}
	// A shuffle by the lane at slides[laneSize+k] moves bytes down by k, and zeros in.
	pattern := bytes.Repeat([]byte{0x80}, 4*laneSize)
	copy(pattern[laneSize:], lookup.Identity(laneSize))
	slides, lastLane := address(table("slides", pattern)), address(at(end, -laneSize))
	SUBQ(n, slides)
	w.jumpIf(lastLane, JGE, start, "lanes")

	Comment("The whole text is shorter than a lane.")
	for _, piece := range []struct {
		size int
		load func(m Mem, v Register)
	}{
		{8, func(m Mem, v Register) { VMOVQ(m, v) }},
		{4, func(m Mem, v Register) { VMOVD(m, v) }},
		{2, func(m Mem, v Register) { VPINSRW(Imm(0), m, w.zeros().AsX(), v) }},
		{1, func(m Mem, v Register) { VPINSRB(Imm(0), m, w.zeros().AsX(), v) }},
	} {
		smaller, head, tail := fmt.Sprintf("below_%d", piece.size), XMM(), XMM()
		w.jumpIf(n, JLT, Imm(uint64(piece.size)), smaller)
		piece.load(at(p, 0), head)
		piece.load(at(end, -piece.size), tail)
		VPSHUFB(at(slides, laneSize+piece.size), tail, tail)
		VPOR(head, tail, tail)
		VMOVDQU(tail.AsY(), v)
		JMP(w.label("loaded"))
		w.mark(smaller)
	}
	VMOVDQU(w.zeros(), v)
	JMP(w.label("loaded"))

	w.mark("lanes")
	first, lower, upper := clone(p), XMM(), XMM()
	CMPQ(first, lastLane)
	CMOVQGT(lastLane, first)
	VMOVDQU(at(first, 0), lower)
	VMOVDQU(at(lastLane, 0), upper)
	VPSHUFB(at(slides, 3*laneSize), upper, upper)
	ADDQ(end, slides)
	SUBQ(first, slides)
	VPSHUFB(at(slides, laneSize), lower, lower)
	VINSERTI128(Imm(1), upper, lower.AsY(), v)
	w.mark("loaded")
	return v
}
