package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// A spanWriter lists where the tokens of each block start and end.
//
//	input    [12,"a"]
//	starts   11..1..1.
//	ends     .1.1...11
type spanWriter struct {
	nextStart, nextEnd Mem // These are the places in the parameter "out" to write to.
	full               Mem // Beyond this nextStart, a block's tokens might not fit.
	starts, ends       Mem // These are the masks of the current block.
	lasts              carry
}

func newSpanWriter() *spanWriter {
	const endsOffset = 2 * (maxSpans + blockSize)
	out, room := param("out"), param("room")
	LEAQ(Mem{Base: out, Index: room, Scale: 2, Disp: -2 * blockSize}, room)
	s := &spanWriter{nextStart: local(out), full: local(room), starts: AllocLocal(8), ends: AllocLocal(8), lasts: newCarry()}
	ADDQ(U32(endsOffset), out)
	s.nextEnd = local(out)
	return s
}

// note works out the masks. Single marks the tokens of one byte.
func (s *spanWriter) note(t tokens, closingQuotes Mem, single GPVirtual, scalars, scalarStarts Register) {
	ends := s.lasts.after(or(single, scalars, closingQuotes))
	ANDNQ(ends, without(scalars, scalarStarts), ends)
	MOVQ(ends, s.ends)
	ORQ(t.opening, single)
	ORQ(scalarStarts, single)
	MOVQ(single, s.starts)
}

// noteNames is note for Names, where a span runs from a name's first quote to its colon.
func (s *spanWriter) noteNames(names, colons Register) {
	MOVQ(names, s.starts)
	MOVQ(colons, s.ends)
}

// addBraces follows noteNames, and adds an empty span at each brace.
func (s *spanWriter) addBraces(b block, t tokens) {
	braces := and(or(t.openers, t.closers), b.withBit(5).mask())
	ORQ(braces, s.starts)
	ORQ(braces, s.ends)
}

// write lists the tokens of the block at p, which has passed.
func (s *spanWriter) write(w width, p Register) {
	base := clone(p)
	SUBQ(baseOf("data"), base)
	starts, ends := listAt(s.starts, s.nextStart), listAt(s.ends, s.nextEnd)
	if w == avx512 {
		compress("starts", starts, base)
		compress("ends", ends, base)
	} else {
		selectBits(starts, ends, base)
	}
}

// exitIfFull jumps to "exit" unless there is room for another block.
func (s *spanWriter) exitIfFull(w width) {
	w.jumpIf(clone(s.nextStart), JHI, s.full, "exit")
}

// finish sets the result "count". A token that ends its block has no end yet; if it counts, that is read.
func (s *spanWriter) finish(read GPVirtual) {
	MOVW(read.As16(), at(clone(s.nextEnd), 0))
	count := clone(s.nextStart)
	SUBQ(param("out"), count)
	SHRQ(Imm(1), count)
	Store(count, Return("count"))
}
