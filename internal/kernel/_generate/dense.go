package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/briskjson/json/internal/kernel/generate/lookup"
)

// Where escapes are dense, a branch for each is mostly mispredicted. So Unquote resolves all those of a vector at
// once: it puts what an escape means in place of its backslash, and then drops the escape's other bytes.
//
//	input     a\"b\u003c\\c
//	resolved  a""b<u003c\cc
//	dropped   ..1..11111.1.
//	output    a"b<\c

// stride returns how many bytes of a vector one step takes. The mask of dropped bytes reaches beyond those.
func (w width) stride() uint64 { return min(uint64(w), blockSize-8) }

// strideMask returns a register with a bit for each byte of the stride.
func (w width) strideMask() GPVirtual { return clone(U64(1<<w.stride() - 1)) }

// inStride clears the bits of a vector's mask that lie beyond the stride.
func (w width) inStride(m GPVirtual) GPVirtual {
	if w == avx512 {
		ANDQ(w.strideMask(), m)
	}
	return m
}

// resolveDense goes on after an escape. If more stops follow closely in ASCII text, it resolves vectors until
// one has no escape or has something else to stop at, and jumps to "copy" or "at_stop". Otherwise it jumps to "resume".
func (c copier) resolveDense() {
	BLSRQ(c.ahead, GP64())
	JZ(c.label("resume"))
	c.needVector("resume")
	c.jumpIfNonzero(c.nonASCII(c.loadVector(at(c.src, 0))), "resume")
	dropped := zero()

	c.mark("dense")
	v, letters := c.following(0), c.following(1)
	backslashes := v.equal('\\')
	starts := escapeStarts(without(c.inStride(backslashes.mask()), dropped))
	LEAQ(Mem{Base: dropped, Index: starts, Scale: 2}, dropped)
	known, meanings := escapeTables(`"\/fnrt`)
	meant := c.apply(VPSHUFB, c.escapePlaces(letters.parts[0]), c.lanes(meanings))
	faults := without(starts, letters.isEscapeLetter(known).mask())
	c.rarely(JNZ, "dense_codes", func() {
		codes := c.asciiCodes(letters, meant)
		ANDQ(faults, codes)
		XORQ(codes, faults)
		IMUL3Q(Imm(0b111100), codes, codes)
		ORQ(codes, dropped)
	})
	ORQ(without(c.inStride(v.less(' ').or(v.equal('"')).mask()), dropped), faults)
	kept := without(c.strideMask(), dropped)
	c.blend(backslashes, meant, v.parts[0])
	c.storeKept(v.parts[0], kept)
	c.jumpIfNonzero(faults, "dense_stop")
	c.advance(Imm(c.stride()), bitCount(kept))
	SHRQ(Imm(c.stride()), dropped)
	c.jumpIfZero(starts, "dense_end")
	c.needVector("dense_end")
	JMP(c.label("dense"))

	c.mark("dense_end")
	ADDQ(bitCount(dropped), c.src)
	JMP(c.label("copy"))

	c.mark("dense_stop")
	read := lowest(faults)
	BZHIQ(read, kept, kept)
	c.advance(read, bitCount(kept))
	XORL(c.ahead.As32(), c.ahead.As32())
	c.stopOrCopy()
}

// needVector jumps to a label unless both slices have room for a step.
func (c copier) needVector(label string) {
	c.need(int(c.width)+longestEscape, c.src, c.srcEnd, label)
	c.need(int(c.width), c.dst, c.dstEnd, label)
}

// following loads the vector that starts some bytes from src.
func (c copier) following(offset int) block { return c.blockAt(at(c.src, offset)) }

// asciiCodes returns the mask of the bytes that u0000 to u007f follows, and puts those codes into meant.
// Go's encoders write <, > and & that way.
func (c copier) asciiCodes(letters block, meant VecVirtual) GPVirtual {
	isU := letters.equal('u')
	codes := isU.within(c.following(2).equal('0').within(c.following(3).equal('0').mask()))
	high, low := c.following(4), c.following(5)
	ANDQ(high.oneOf("01234567").within(low.hexDigits().mask()), codes)

	// Of the digits, the letters have bit 6, and their low nibbles are 9 short of their values.
	nine := c.apply(VPSHUFB, c.and(c.splat(1), c.apply(VPSRLW, Imm(6), low.parts[0])), c.lanes(table("nine_for_one", []byte{1: 9, 15: 0})))
	lowValue := c.apply(VPADDB, nine, c.and(c.splat(0x0F), low.parts[0]))
	highValue := c.apply(VPSLLW, Imm(4), c.and(c.splat(0x07), high.parts[0]))
	c.blend(isU, c.or(highValue, lowValue), meant)
	return codes
}

// blend replaces the flagged bytes of v by those of with.
func (w width) blend(f flags, with, v VecVirtual) {
	if w == avx512 {
		VPBLENDMB(with, v, f.parts[0], v)
	} else {
		VPBLENDVB(f.parts[0], with, v, v)
	}
}

// storeKept stores the bytes of v that are in a mask side by side at dst. It overwrites up to a vector.
// AVX2 has no instruction for that, and looks up a shuffle for each eight bytes.
func (c copier) storeKept(v VecVirtual, kept GPVirtual) {
	if c.width == avx512 {
		k := K()
		KMOVQ(kept, k)
		VPCOMPRESSB_Z(v, k, v)
		c.move(v, at(c.dst, 0))
		return
	}
	words := append(lookup.BitIndexes(), make([]byte, 8)...) // One more word lets a lane be read at each.
	shuffles, out, left, lane := address(table("kept_bytes", words)), clone(c.dst), clone(kept), v.AsX()
	for piece := range 4 {
		switch source := lane; piece {
		case 1, 3:
			lane = XMM()
			VPSRLDQ(Imm(8), source, lane)
		case 2:
			lane = XMM()
			VEXTRACTI128(Imm(1), v, lane)
		}
		eight, gathered := loadByte(left.As8()), XMM()
		VPSHUFB(Mem{Base: shuffles, Index: eight, Scale: 8}, lane, gathered)
		VMOVQ(gathered, at(out, 0))
		if piece < 3 {
			POPCNTL(eight.As32(), eight.As32())
			ADDQ(eight, out)
			SHRQ(Imm(8), left)
		}
	}
}
