package main

import (
	"bytes"
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/briskjson/json/internal/kernel/generate/lookup"
)

// escapeStarts returns the backslashes that begin an escape: the first, third... of each run. As in
// simdjson, a subtraction borrows through each run, which leaves a pattern that tells whether the run
// starts on an odd or an even byte.
//
//	input    a\\\"b\\"
//	starts   .1.1..1..
func escapeStarts(backslashes Register) GPVirtual {
	odd, starts := clone(U64(0xAAAAAAAAAAAAAAAA)), after(backslashes)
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

// quotePlace stands in for the quote in the tables of escapes, since its own low nibble is that of r.
const quotePlace = '"' + 1

// escapeTables files the letters of short escapes, and what they mean, under their low nibbles. There is no
// place for the rare b.
func escapeTables(set string) (letters, meanings Mem) {
	filed, meant := bytes.Repeat([]byte{0xFF}, 16), make([]byte, 16)
	for _, c := range []byte(set) {
		filed[max(c, quotePlace)&15], meant[max(c, quotePlace)&15] = c, lookup.Unescaped()[c]
	}
	return table(fmt.Sprintf("letters_%x", set), filed), table(fmt.Sprintf("meanings_%x", set), meant)
}

// escapePlaces returns where the bytes of v belong in escapeTables.
func (w width) escapePlaces(v VecVirtual) VecVirtual {
	return w.apply(VPMAXUB, w.inMemory(quotePlace), v)
}

// isEscapeLetter flags the bytes that are among the letters of escapeTables.
func (b block) isEscapeLetter(letters Mem) flags {
	return b.compare(func(v VecVirtual, result Register) {
		VPCMPEQB(b.apply(VPSHUFB, b.escapePlaces(v), b.lanes(letters)), v, result)
	})
}

// digitsDue marks the four bytes after each u. Where those overlap, an earlier one is an error anyway.
func digitsDue(u Register) GPVirtual {
	due := GP64()
	IMUL3Q(Imm(0b11110), u, due)
	return due
}

// overhang sets next to the digits that are due in the next block, and returns it. It changes u.
func overhang(u, next GPVirtual) GPVirtual {
	SHRQ(Imm(blockSize-4), u)
	IMUL3Q(Imm(0b11110), u, next)
	SHRQ(Imm(4), next)
	return next
}

func (b block) hexDigits() flags { return b.oneOf("0123456789").or(b.folded().oneOf("abcdef")) }

func checkDigits(b block, due, errors Register) {
	b.jumpIfZero(due, "digits_done")
	ORQ(without(due, b.hexDigits().mask()), errors)
	b.mark("digits_done")
}

// escapeCarries hold what an escape that was cut by a block's end asks of the next block.
type escapeCarries struct {
	escaped Mem // It is 1 if its first byte is escaped.
	digits  Mem // This marks the bytes that must be hexadecimal digits.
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
	MOVQ(overhang(u, GP64()), c.digits)
	checkDigits(b, due, errors)
	return escaped
}
