package main

//nolint:revive,staticcheck // with dot imports, avo code reads as assembly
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
	nextStart, nextEnd Mem // the places in the parameter "out" to write to
	full               Mem // beyond this nextStart, a block's tokens might not fit
	starts, ends       Mem // the masks of the current block
	lasts              carry
}

func newSpanWriter() *spanWriter {
	const endsOffset = 2 * (maxSpans + blockSize)
	out, room := Load(Param("out"), GP64()), Load(Param("room"), GP64())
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

// write lists the tokens of the block at p, which has passed.
func (s *spanWriter) write(w width, p Register) {
	base := clone(p)
	SUBQ(Load(Param("data").Base(), GP64()), base)
	writeOffsets(w, "starts", clone(s.starts), base, s.nextStart)
	writeOffsets(w, "ends", clone(s.ends), base, s.nextEnd)
}

// exitIfFull jumps to "exit" unless there is room for another block.
func (s *spanWriter) exitIfFull(w width) {
	CMPQ(clone(s.nextStart), s.full)
	JHI(w.label("exit"))
}

// finish sets the result "count". A token that ends its block has no end yet; if it counts, that is read.
func (s *spanWriter) finish(read GPVirtual) {
	MOVW(read.As16(), at(clone(s.nextEnd), 0))
	count := clone(s.nextStart)
	SUBQ(Load(Param("out"), GP64()), count)
	SHRQ(Imm(1), count)
	Store(count, Return("count"))
}

// writeOffsets appends base plus the index of each bit of m at the address in next, and some rubbish after
// them: a fixed count of stores is cheaper than a branch on how many there are. It changes m.
func writeOffsets(w width, name string, m, base GPVirtual, next Mem) {
	to, count := clone(next), GP64()
	POPCNTQ(m, count)
	after := GP64()
	LEAQ(Mem{Base: to, Index: count, Scale: 2}, after)
	MOVQ(after, next)
	if w == avx2 {
		const unrolled = 8
		w.mark(name)
		for i := range unrolled {
			offset := lowest(m)
			ADDL(base.As32(), offset.As32())
			MOVW(offset.As16(), at(to, 2*i))
			BLSRQ(m, m)
		}
		LEAQ(at(to, 2*unrolled), to)
		JNZ(w.label(name))
		return
	}
	indexes, selected, bases, words := ZMM(), K(), ZMM(), ZMM()
	identity := make([]byte, blockSize)
	for i := range identity {
		identity[i] = byte(i)
	}
	w.move(table("identity", identity), indexes)
	KMOVQ(m, selected)
	VPCOMPRESSB(indexes, selected, indexes)
	VPBROADCASTW(base.As32(), bases)
	for half := range 2 {
		VPMOVZXBW(indexes.AsY(), words)
		w.move(w.apply(VPADDW, bases, words), at(to, half*blockSize))
		if half == 0 {
			CMPQ(count, Imm(blockSize/2))
			JLS(w.label(name))
			VEXTRACTI64X4(Imm(1), indexes, indexes.AsY())
		}
	}
	w.mark(name)
}
