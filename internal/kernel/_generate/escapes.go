package main

//nolint:revive,staticcheck // with dot imports, avo code reads as assembly
import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// escapeStarts returns the backslashes that begin an escape: the first, third... of each run. As in
// simdjson, a subtraction borrows through each run, which leaves a pattern that tells whether the run
// starts on an odd or an even byte.
//
//	input    a\\\"b\\"
//	starts   .1.1..1..
func escapeStarts(backslashes Register) GPVirtual {
	odd, starts := GP64(), GP64()
	MOVQ(U64(0xAAAAAAAAAAAAAAAA), odd)
	LEAQ(indexed(backslashes, backslashes, 0), starts)
	ORQ(odd, starts)
	SUBQ(backslashes, starts)
	XORQ(odd, starts)
	ANDQ(backslashes, starts)
	return starts
}

// checkLetters adds the escaped bytes that may not follow a backslash to errors, and returns each escaped u.
func checkLetters(b block, escaped, errors Register) GPVirtual {
	ORQ(without(escaped, b.oneOf(`"\/fntubr`).mask()), errors)
	return b.equal('u').within(escaped)
}

// digitsDue marks the four bytes after each u. Where those overlap, an earlier one is an error anyway.
func digitsDue(u Register) GPVirtual {
	due := GP64()
	IMUL3Q(Imm(0b11110), u, due)
	return due
}

func checkDigits(b block, due, errors Register) {
	TESTQ(due, due)
	JZ(b.label("digits_done"))
	ORQ(without(due, b.oneOf("0123456789").or(b.folded().oneOf("abcdef")).mask()), errors)
	b.mark("digits_done")
}

// escapeCarries hold what an escape that was cut by a block's end asks of the next block.
type escapeCarries struct {
	escaped Mem // 1 if its first byte is escaped
	digits  Mem // the bytes that must be hexadecimal digits
}

func newEscapeCarries() escapeCarries { return escapeCarries{local(I32(0)), local(I32(0))} }

// check returns the bytes that follow an escape's backslash, and adds bad escapes to errors.
func (c escapeCarries) check(b block, backslashes, errors Register) GPVirtual {
	escaped := clone(c.escaped)
	starts := escapeStarts(without(backslashes, escaped))
	LEAQ(Mem{Base: escaped, Index: starts, Scale: 2}, escaped)
	SHRQ(Imm(63), starts)
	MOVQ(starts, c.escaped)

	u := checkLetters(b, escaped, errors)
	due := digitsDue(u)
	ORQ(c.digits, due)
	SHRQ(Imm(blockSize-4), u)
	overhang := digitsDue(u)
	SHRQ(Imm(4), overhang)
	MOVQ(overhang, c.digits)
	checkDigits(b, due, errors)
	return escaped
}
