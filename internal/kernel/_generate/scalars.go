package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/briskjson/json/internal/kernel/generate/lookup"
)

// A scalarChecker checks numbers and literals. Whatever is no literal must pass as a number.
type scalarChecker struct {
	previous Mem // This marks the scalars of the last block.
	overhang Mem // This marks the bytes of this block that a literal in the last one covers.
	cut      Mem // It is 1 if the last block had more than digits in its numbers, and ended inside one.

	number, integer, sign, zero, needsDigit, exponent, letterE carry
}

func newScalarChecker() scalarChecker {
	s := scalarChecker{previous: local(I32(0)), overhang: local(I32(0)), cut: local(I32(0))}
	for _, c := range []*carry{&s.number, &s.integer, &s.sign, &s.zero, &s.needsDigit, &s.exponent, &s.letterE} {
		*c = newCarry()
	}
	return s
}

// check adds the faults in the scalars of the block at p to errors, and any difference between where
// they start and where they are due to. It changes scalars and due.
func (s scalarChecker) check(b block, p Register, scalars, due GPVirtual, errors Register) {
	Comment("No carry is set unless the last block ended in a scalar.")
	reaching := clone(s.previous)
	MOVQ(scalars, s.previous)
	SHRQ(Imm(63), reaching)
	ORQ(due, reaching)
	ORQ(scalars, reaching)
	JZ(b.label("scalars_done"))

	literals := b.oneOf("tfn").within(scalars)
	XORQ(literals, due)
	numbers := without(scalars, s.literals(b.width, p, literals))

	afterNumbers := s.number.after(numbers)
	starts := without(numbers, afterNumbers)
	XORQ(starts, due)
	ORQ(due, errors)
	ORQ(numbers, afterNumbers)
	JZ(b.label("scalars_done"))
	s.numbers(b, numbers, starts, errors)
	b.mark("scalars_done")
}

// literals compares the text at each t, f and n with its literal, reading into the lookahead, and returns
// the bytes of those that match. It changes starts.
func (s scalarChecker) literals(w width, p Register, starts GPVirtual) GPVirtual {
	rows := table("literals", []byte(lookup.Literals))
	covered := clone(s.overhang)
	MOVQ(I32(0), s.overhang)
	w.jumpIfZero(starts, "literals_done")
	base := address(rows)

	w.mark("literal")
	position := lowest(starts)
	word := clone(indexed(p, position, 0))
	column := clone(word)
	ANDL(Imm(lookup.LetterBits), column.As32())
	XORQ(indexed(base, column, 0), word)
	w.jumpIfShared(word, indexed(base, column, lookup.SignificantRow), "literals_done")
	span := clone(indexed(base, column, lookup.SpanRow))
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
	checkLeadingZeros := func(firstDigits Register) {
		afterZeros := s.zero.after(b.equal('0').within(firstDigits))
		ANDQ(digits, afterZeros)
		ORQ(afterZeros, errors)
	}
	ORQ(s.cut, without(numbers, digits))
	JNZ(b.label("any_numbers"))
	Comment("Digits alone need one rule. A number that goes on is still in its integer part.")
	checkLeadingZeros(starts)
	s.integer.copyFrom(s.number)
	JMP(b.label("scalars_done"))

	b.mark("any_numbers")
	cut := clone(numbers)
	SHRQ(Imm(63), cut)
	MOVQ(cut, s.cut)
	Comment("No digit follows a leading zero.")
	needsDigit := b.equal('-').within(starts)
	checkLeadingZeros(s.sign.addTo(clone(starts), needsDigit))

	Comment("A point stands only at the end of the integer part.")
	points := b.equal('.').within(numbers)
	ORQ(points, needsDigit)
	afterIntegers := s.integer.next(starts, digits)
	ORQ(without(points, afterIntegers), errors)

	others := without(numbers, or(digits, needsDigit))
	JNZ(b.label("exponents"))
	b.jumpIfByte(s.exponent.Mem, JNE, 0, "exponents_done")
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
