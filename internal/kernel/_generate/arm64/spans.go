package main

import "github.com/briskjson/json/internal/kernel/generate/lookup"

// A spanWriter lists where the tokens of each block start and end.
type spanWriter struct {
	nextStart, nextEnd local // These are the places in the parameter "out" to write to.
	full               local // Beyond this nextStart, a block's tokens might not fit.
	starts, ends       local // These are the masks of the current block.
	lasts              history
}

func newSpanWriter() *spanWriter {
	const endsOffset = 2 * (maxSpans + blockSize)
	out := param("out")
	return &spanWriter{
		nextStart: newLocal("nextStart", out),
		nextEnd:   newLocal("nextEnd", add(out, imm(endsOffset))),
		full:      newLocal("full", add(out, sub(param("room"), imm(blockSize)).up(1))),
		starts:    newLocal("starts", zeroRegister),
		ends:      newLocal("ends", zeroRegister),
		lasts:     history{newLocal("lasts", zeroRegister)},
	}
}

// note works out the masks. single marks the tokens of one byte.
func (s *spanWriter) note(t tokens, closingQuotes, single, scalars, scalarStarts gpr) {
	s.ends.put("BIC", without(scalars, scalarStarts), s.lasts.after(or(or(single, scalars), closingQuotes)))
	s.starts.put("ORR", or(single, t.opening), scalarStarts)
}

// noteNames is note for Names, where a span runs from a name's first quote to its colon.
func (s *spanWriter) noteNames(names, colons gpr) {
	s.starts.put("MOVD", names)
	s.ends.put("MOVD", colons)
}

// addBraces follows noteNames, and adds an empty span at each brace.
func (s *spanWriter) addBraces(b classified, t tokens) {
	braces := b.afresh().among(t.punctuation, braceClass)
	s.starts.put("ORR", braces, s.starts.get())
	s.ends.put("ORR", braces, s.ends.get())
}

// write lists the tokens of the block at p, which has passed.
func (s *spanWriter) write(p gpr) {
	var bases [blockSize / 8]vector // Each has the offset of an eighth of the block, in all 16-bit lanes.
	step := newVector()
	set(lanes(step), "VDUP", constant(8))
	for i := range bases {
		bases[i] = newVector()
		if i == 0 {
			set(lanes(bases[i]), "VDUP", sub(p, param("data_base")))
		} else {
			set(lanes(bases[i]), "VADD", lanes(step), lanes(bases[i-1]))
		}
	}
	indexes := table("bit_indexes", lookup.BitIndexes())
	writeOffsets(s.starts.get(), indexes, bases, s.nextStart)
	writeOffsets(s.ends.get(), indexes, bases, s.nextEnd)
}

func lanes(v vector) spelling { return v.as("V%d.H8") }

// exitIfFull jumps to "exit" unless there is room for another block.
func (s *spanWriter) exitIfFull() { jumpIf(s.nextStart.get(), "HI", s.full.get(), "exit") }

// finish sets the result "count". A token that ends its block has no end yet; if it counts, that is read.
func (s *spanWriter) finish(read gpr) {
	do("MOVH", read, at(s.nextEnd.get(), 0))
	store(shiftDown(sub(s.nextStart.get(), param("out")), imm(1)), "count")
}

// writeOffsets appends the offset of each bit of m at the address in next, and some rubbish after them.
// It has no branch: each byte of m stores eight offsets, and the next overwrites those that were too many.
func writeOffsets(m, indexes gpr, bases [blockSize / 8]vector, next local) {
	// Byte i of the product is the size of the offsets for the bytes of m up to i.
	to, sizes := next.get(), value("MUL", constant(0x0202020202020202), byteCounts(m).half(0))
	for i, base := range bases {
		offsets, place := newVector(), at(to, 0)
		set(offsets.as("F%d"), "FMOVD", wordAt(indexes, field(m, 8*i, 8)))
		set(lanes(offsets), "VUADDW", offsets.as("V%d.B8"), lanes(base))
		if i > 0 {
			place = at(add(to, field(sizes, 8*(i-1), 8)), 0)
		}
		storeVector(offsets, place)
	}
	next.put("ADD", sizes.down(56), to)
}
