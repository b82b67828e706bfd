package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// A scalarChecker checks numbers and literals. Whatever is no literal must pass as a number.
type scalarChecker struct {
	overhang Mem // the bytes of the next block that a literal has covered

	number, integer, sign, zero, needsDigit carry
	exponent, letterE                       carry
}

func newScalarChecker() scalarChecker {
	return scalarChecker{local(I32(0)), newCarry(), newCarry(), newCarry(), newCarry(), newCarry(), newCarry(), newCarry()}
}

// check adds the faults in the scalars of the block at p to errors, and any difference between where
// they start and where they are due to. It changes scalars and due.
func (s scalarChecker) check(b block, p Register, scalars, due GPVirtual, errors Register) {
	literals := b.oneOf("tfn").within(scalars)
	XORQ(literals, due)
	numbers := without(scalars, s.literals(b.width, p, literals))

	afterNumbers := s.number.after(numbers)
	starts := without(numbers, afterNumbers)
	XORQ(starts, due)
	ORQ(due, errors)
	ORQ(numbers, afterNumbers)
	JZ(b.label("numbers_done"))
	s.numbers(b, numbers, starts, errors)
	b.mark("numbers_done")
}

// literals compares the text at each t, f and n with its literal, reading into the lookahead, and returns
// the bytes of those that match. It changes starts.
func (s scalarChecker) literals(w width, p Register, starts GPVirtual) GPVirtual {
	// Bits 3 and 4 of the first letter are the offset of its word in each row.
	const letterBits, significantRow, spanRow = 0x18, 24, 48
	rows := table("literals", []byte(""+
		"false\x00\x00\x00"+"null\x00\x00\x00\x00"+"true\x00\x00\x00\x00"+
		"\xff\xff\xff\xff\xff\x00\x00\x00"+"\xff\xff\xff\xff\x00\x00\x00\x00"+"\xff\xff\xff\xff\x00\x00\x00\x00"+
		"\x1f\x00\x00\x00\x00\x00\x00\x00"+"\x0f\x00\x00\x00\x00\x00\x00\x00"+"\x0f\x00\x00\x00\x00\x00\x00\x00"))

	covered := clone(s.overhang)
	MOVQ(I32(0), s.overhang)
	TESTQ(starts, starts)
	JZ(w.label("literals_done"))
	base := address(rows)

	w.mark("literal")
	position := lowest(starts)
	word := clone(indexed(p, position, 0))
	column := clone(word)
	ANDL(Imm(letterBits), column.As32())
	XORQ(indexed(base, column, 0), word)
	TESTQ(word, indexed(base, column, significantRow))
	JNZ(w.label("literals_done"))
	span := clone(indexed(base, column, spanRow))
	SHLXQ(position, span, word)
	ORQ(word, covered)
	BLSRQ(starts, starts)
	JNZ(w.label("literal"))

	NOTL(position.As32())
	SHRQ(Imm(1), span)
	SHRXQ(position, span, span)
	MOVQ(span, s.overhang)
	w.mark("literals_done")
	return covered
}

// numbers checks every number of the block at once.
//
//	input         -0.5,12e+3
//	starts        1....1....
//	firstDigits   .1...1....
//	afterIntegers ..1....1..
//	needsDigit    1.1.....1.
func (s scalarChecker) numbers(b block, numbers, starts GPVirtual, errors Register) {
	digits := b.oneOf("0123456789").within(numbers)
	needsDigit := b.equal('-').within(starts)

	Comment("No digit follows a leading zero.")
	firstDigits := s.sign.addTo(clone(starts), needsDigit)
	afterZeros := s.zero.after(b.equal('0').within(firstDigits))
	ANDQ(digits, afterZeros)
	ORQ(afterZeros, errors)

	Comment("A point stands only at the end of the integer part.")
	points := b.equal('.').within(numbers)
	ORQ(points, needsDigit)
	afterIntegers := s.integer.next(starts, digits)
	ORQ(without(points, afterIntegers), errors)

	others := without(numbers, or(digits, needsDigit))
	JNZ(b.label("exponents"))
	CMPB(s.exponent.Mem, Imm(0))
	JNE(b.label("exponents_done"))
	b.mark("exponents")
	Comment("All other bytes are the e of an exponent, once in a number and not first, or a sign after it.")
	letters := b.folded().equal('e').within(others)
	XORQ(letters, others)
	misplaced := or(s.exponent.addTo(clone(numbers), letters), starts)
	ANDQ(letters, misplaced)
	ORQ(misplaced, errors)
	afterLetters := s.letterE.after(letters)
	signs := b.oneOf("+-").within(afterLetters)
	ORQ(signs, needsDigit)
	ORQ(without(afterLetters, digits), others)
	ORQ(without(others, signs), errors)
	b.mark("exponents_done")

	ORQ(without(s.needsDigit.after(needsDigit), digits), errors)
}
