package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// A copier moves text from the parameter src to dst, a vector at a time. It stores each vector before it
// looks at it, and then advances only over the bytes that were right as they are.
type copier struct {
	width
	src, srcEnd, dst, dstEnd GPVirtual
	ahead                    GPVirtual // At a stop, this marks the stops and unchecked non-ASCII bytes from src to the end of the last vector.
}

func newCopier(w width) copier {
	c := copier{width: w, dst: GP64(), dstEnd: GP64(), ahead: GP64()}
	c.src, c.srcEnd = bounds("src")
	Load(Param("dst").Base(), c.dst)
	Load(Param("dst").Len(), c.dstEnd)
	ADDQ(c.dst, c.dstEnd)
	return c
}

// run emits the loop "copy", which falls through with src at a stop and room for a byte at dst. It jumps
// to "exit" at the end of either slice and before invalid UTF-8. A stop is a quote, a backslash or a control byte.
func (c copier) run() {
	v, size := c.vector(), Imm(uint64(c.width))
	room := GP64()
	JMP(c.label("copy"))
	c.mark("whole")
	c.copyPlain(v, room)

	c.mark("copy")
	MOVQ(c.srcEnd, room)
	SUBQ(c.src, room)
	dstRoom := clone(c.dstEnd)
	SUBQ(c.dst, dstRoom)
	CMPQ(dstRoom, room)
	CMOVQLT(dstRoom, room)
	c.jumpIf(room, JGE, size, "vector")
	// An empty slice may point to no memory, where even a masked move is very slow.
	c.jumpIfZero(room, "exit")
	if c.width == avx512 {
		c.copyMasked(room, v)
	} else {
		c.jumpIf(dstRoom, JLT, size, "exit")
		c.move(c.loadLast(baseOf("src"), c.src, c.srcEnd, room), v)
		c.move(v, at(c.dst, 0))
	}
	JMP(c.label("copied"))
	c.mark("vector")
	c.copyWhole(v)

	c.mark("copied")
	stops := c.blockOf(v).oneOf(`"\`).or(c.blockOf(v).controls()).mask()
	throughStop := value(BLSMSKQ, stops)
	nonASCII := c.nonASCII(v)
	c.jumpIfDisjoint(nonASCII, throughStop, "ascii")
	errors := c.invalidUTF8(c.earlier(v, c.zeros()))
	c.jumpIfShared(errors, throughStop, "exit")
	Comment("If the whole vector is valid, its later characters need no second check.")
	TESTQ(errors, errors)
	CMOVQEQ(errors, nonASCII)
	c.jumpIfNonzero(stops, "stop")
	c.copyUnicode(v)
	Comment("The vector's last character may be cut, so the next step starts with it.")
	const lastContinuation = 0xBF
	last := value(LZCNTQ, c.blockOf(v).greater(lastContinuation).mask())
	XORL(Imm(63), last.As32())
	c.advance(last, last)
	JMP(c.label("copy"))

	c.mark("ascii")
	c.jumpIfZero(stops, "whole")
	c.mark("stop")
	plain := lowest(stops)
	c.advance(plain, plain)
	c.jumpIf(plain, JGE, room, "exit")
	ORQ(nonASCII, stops)
	SHRXQ(plain, stops, c.ahead)
	c.mark("at_stop")
}

// copyPlain passes the plain vector at src, from which both slices have room for so many bytes, and those that
// are like it. It jumps to "at_stop" or "copy".
func (c copier) copyPlain(v VecVirtual, room Register) {
	size, last := Imm(uint64(c.width)), address(indexed(c.src, room, -int(c.width)))
	defer c.hold(splatTable(2), splatTable(' '+1), splatTable('\\'))()
	c.mark("plain")
	c.advance(size, size)
	c.jumpIf(c.src, JGT, last, "copy")
	c.copyWhole(v)
	special := c.blockOf(v).special().mask()
	c.jumpIfZero(special, "plain")
	plain := lowest(special)
	c.advance(plain, plain)
	SHRXQ(plain, special, c.ahead)
	c.stopOrCopy()
}

// copyUnicode goes on from the vector v at src, which is valid and has no stop, while the next is like it and is
// not ASCII. Its steps are whole vectors that may cut a character, so that no load waits for the step before.
func (c copier) copyUnicode(v VecVirtual) {
	size := int(c.width)
	c.mark("unicode")
	c.need(2*size, c.src, c.srcEnd, "unicode_end")
	c.need(2*size, c.dst, c.dstEnd, "unicode_end")
	next := c.following(size)
	stops := next.controlsAndQuotes().or(next.equal('\\')).mask()
	c.jumpIfNonzero(stops, "unicode_end")
	c.jumpIfZero(c.nonASCII(next.parts[0]), "unicode_end")
	c.jumpIfNonzero(c.invalidUTF8(c.earlier(next.parts[0], v)), "unicode_end")
	c.advance(Imm(uint64(size)), Imm(uint64(size)))
	c.move(next.parts[0], v)
	c.move(v, at(c.dst, 0))
	JMP(c.label("unicode"))
	c.mark("unicode_end")
}

// resume goes on after an escape, whose bytes have been shifted out of ahead. Taking the next stop from
// there spares it the wait for a new load and comparison, which would dominate in text with many escapes.
func (c copier) resume() {
	c.jumpIfZero(c.ahead, "copy")
	plain, v := lowest(c.ahead), c.vector()
	for _, side := range [][2]Register{{c.src, c.srcEnd}, {c.dst, c.dstEnd}} {
		last := at(side[0], int(c.width)-1)
		if c.width == avx512 {
			last = indexed(side[0], plain, 0)
		}
		c.jumpIf(address(last), JGE, side[1], "copy")
	}
	if c.width == avx512 {
		c.copyMasked(plain, v)
	} else {
		c.copyWhole(v)
	}
	c.advance(plain, plain)
	SHRXQ(plain, c.ahead, c.ahead)
	c.stopOrCopy()
}

// stopOrCopy jumps to "at_stop" from a byte that needs work, unless that is not ASCII.
func (c copier) stopOrCopy() {
	c.jumpIfByte(at(c.src, 0), JGE, 0, "at_stop")
	JMP(c.label("copy"))
}

func (c copier) copyWhole(v VecVirtual) {
	c.move(at(c.src, 0), v)
	c.move(v, at(c.dst, 0))
}

// copyMasked copies n bytes, fewer than a vector. The rest of v becomes zeros, and so stops.
func (c copier) copyMasked(n Register, v VecVirtual) {
	k := firstBytes(n)
	VMOVDQU8_Z(at(c.src, 0), k, v)
	VMOVDQU8(v, k, at(c.dst, 0))
}

func (c copier) advance(read, written Op) {
	ADDQ(read, c.src)
	ADDQ(written, c.dst)
}

// need jumps to a label unless there are n bytes from p to end.
func (c copier) need(n int, p, end Register, otherwise string) {
	c.jumpIf(address(at(p, n)), JGT, end, otherwise)
}

// finish returns with the results read and written.
func (c copier) finish() {
	storeProgress(c.src, "src", "read")
	storeProgress(c.dst, "dst", "written")
	leave()
}
