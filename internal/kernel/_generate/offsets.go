package main

import (
	"bytes"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/briskjson/json/internal/kernel/generate/lookup"
)

// A list is the place for a base plus the index of each bit of a mask, as 16-bit words. Some rubbish is
// stored after them: a fixed count of stores is cheaper than a branch on how many there are.
type list struct {
	mask      Mem
	to, count GPVirtual
}

// listAt takes the room for a mask's list from the address in next.
func listAt(mask, next Mem) list {
	l := list{mask, clone(next), bitCount(mask)}
	MOVQ(address(Mem{Base: l.to, Index: l.count, Scale: 2}), next)
	return l
}

func identity() Mem { return table("identity", lookup.Identity(blockSize)) }

// compress writes a list with AVX-512.
func compress(name string, l list, base GPVirtual) {
	const w = avx512
	indexes, selected, bases, words := w.loadVector(identity()), K(), ZMM(), ZMM()
	KMOVQ(clone(l.mask), selected)
	VPCOMPRESSB(indexes, selected, indexes)
	VPBROADCASTW(base.As32(), bases)
	for half := range 2 {
		VPMOVZXBW(indexes.AsY(), words)
		w.move(w.apply(VPADDW, bases, words), at(l.to, half*blockSize))
		if half == 0 {
			w.jumpIf(l.count, JLS, Imm(blockSize/2), name)
			VEXTRACTI64X4(Imm(1), indexes, indexes.AsY())
		}
	}
	w.mark(name)
}

// bitRuns holds the indexes of the bits of every nibble as a substring.
const bitRuns = "\x00\x01\x02\x03" + "\x00\x01\x03" + "\x00\x02\x03" + "\x00\x03" + "\x00\x00\x00\x00"

// nibbleTables maps a nibble to its count of bits, and to where their indexes stand in bitRuns.
func nibbleTables() (counts, runs Mem) {
	var count, run [laneSize]byte
	for nibble := range laneSize {
		indexes := lookup.Bits(nibble)
		count[nibble], run[nibble] = byte(len(indexes)), byte(bytes.Index([]byte(bitRuns), indexes))
	}
	return table("nibble_counts", count[:]), table("nibble_runs", run[:])
}

// selectBits writes two lists with AVX2, one in each lane and 16 places a turn. Each place finds its bit:
// the nibble by a binary search in the running count of bits, and the rest by a table.
func selectBits(lower, upper list, base GPVirtual) {
	const w = avx2
	lookUp := func(table Register, indexes Op) VecVirtual { return w.apply(VPSHUFB, indexes, table) }
	masks, other := YMM(), YMM()
	VPBROADCASTQ(lower.mask, masks)
	VPBROADCASTQ(upper.mask, other)
	VPBLENDD(U8(0xF0), other, masks, masks)
	nibbles := w.and(w.splat(0x0F), w.apply(VPUNPCKLBW, w.apply(VPSRLW, Imm(4), masks), masks))
	countTable, runTable := nibbleTables()
	counts := lookUp(w.lanes(countTable), nibbles)
	before := counts
	for distance := 1; distance < laneSize; distance *= 2 {
		moved := YMM()
		VPSLLDQ(Imm(uint64(distance)), before, moved)
		before = w.apply(VPADDB, moved, before)
	}
	before = w.apply(VPSUBB, counts, before)
	runs := w.apply(VPSUBB, before, lookUp(w.lanes(runTable), nibbles))
	places, bases := w.lanes(identity()), YMM()
	VMOVD(base.As32(), bases.AsX())
	VPBROADCASTW(bases.AsX(), bases)
	left := lower.count
	CMPQ(left, upper.count)
	CMOVQLT(upper.count, left)

	w.mark("places")
	nibble := w.zeros()
	for step := byte(laneSize / 2); step > 0; step /= 2 {
		further := w.splat(step)
		if step < laneSize/2 {
			further = w.or(further, nibble)
		}
		VPBLENDVB(w.apply(VPCMPGTB, places, lookUp(before, further)), nibble, further, nibble)
	}
	bit := lookUp(w.lanes(table("bit_runs", []byte(bitRuns))), w.apply(VPADDB, places, lookUp(runs, nibble)))
	indexes := w.or(w.apply(VPSLLW, Imm(2), nibble), bit)
	zeros := w.zeros()
	for half, widen := range []func(...Op){VPUNPCKLBW, VPUNPCKHBW} {
		words := w.apply(VPADDW, bases, w.apply(widen, zeros, indexes))
		VMOVDQU(words.AsX(), at(lower.to, half*laneSize))
		VEXTRACTI128(Imm(1), words, at(upper.to, half*laneSize))
	}
	SUBQ(Imm(laneSize), left)
	JLE(w.label("places_done"))
	VPADDB(w.splat(laneSize), places, places)
	ADDQ(Imm(2*laneSize), lower.to)
	ADDQ(Imm(2*laneSize), upper.to)
	JMP(w.label("places"))
	w.mark("places_done")
}
