package main

import "github.com/briskjson/json/internal/kernel/generate/lookup"

// A scalarChecker checks numbers and literals. Whatever is no literal must pass as a number.
type scalarChecker struct {
	previous gpr   // This marks the scalars of the last block.
	overhang local // This marks the bytes of this block that a literal in the last one covers.
	cut      local // It is 1 if the last block had more than digits in its numbers, and ended inside one.

	number, zero, sign, needsDigit, letterE history
	integer, exponent                       carry
}

func newScalarChecker() scalarChecker {
	cleared := func(name string) local { return newLocal(name, zeroRegister) }
	return scalarChecker{
		previous: constant(0), overhang: cleared("overhang"), cut: cleared("cut"),
		number: history{constant(0)}, zero: history{cleared("zero")}, sign: history{cleared("sign")},
		needsDigit: history{cleared("needsDigit")}, letterE: history{cleared("letterE")},
		integer: carry{cleared("integer")}, exponent: carry{cleared("exponent")},
	}
}

// check adds the faults in the scalars of the block at p to errors, and any difference between where
// they start and where they are due to.
func (s scalarChecker) check(b classified, p, scalars, due, errors gpr) {
	// No carry is set unless the last block ended in a scalar.
	reaching := or(or(scalars, due), s.previous.down(63))
	s.previous.put("MOVD", scalars)
	jumpIfZero(reaching, "scalars_done")

	b = b.afresh()
	literals := and(b.all(literalClass), scalars)
	due = xor(due, literals)
	numbers := without(scalars, s.literals(p, literals))

	afterNumbers := s.number.after(numbers)
	starts := without(numbers, afterNumbers)
	include(errors, xor(due, starts))
	jumpIfZero(or(numbers, afterNumbers), "scalars_done")
	s.numbers(b, numbers, starts, errors)
	mark("scalars_done")
}

// literals compares the text at each t, f and n with its literal, reading into the lookahead, and returns
// the bytes of those that match. It changes starts.
func (s scalarChecker) literals(p, starts gpr) gpr {
	covered := s.overhang.get()
	s.overhang.put("MOVD", zeroRegister)
	jumpIfZero(starts, "literals_done")
	rows := table("literals", []byte(lookup.Literals))

	mark("literal")
	position := lowest(starts)
	text := value("MOVD", indexed(p, position))
	column := add(rows, and(text, imm(lookup.LetterBits)))
	jumpIfShared(xor(text, value("MOVD", at(column, 0))), value("MOVD", at(column, lookup.SignificantRow)), "literals_done")
	span := value("MOVD", at(column, lookup.SpanRow))
	include(covered, shiftUp(span, position))
	set(starts, "AND", sub(starts, imm(1)), starts)
	jumpIfNonzero(starts, "literal")

	s.overhang.put("LSR", not(position), shiftDown(span, imm(1)))
	mark("literals_done")
	return covered
}

// numbers checks every number of the block at once.
func (s scalarChecker) numbers(b classified, numbers, starts, errors gpr) {
	known := and(numbers, b.plane(scalarRow))
	digits, zeros := b.among(known, digitClass), b.among(known, zeroClass)
	checkLeadingZeros := func(firstDigits gpr) { include(errors, and(s.zero.after(and(zeros, firstDigits)), digits)) }
	jumpIfNonzero(or(without(numbers, digits), s.cut.get()), "any_numbers")
	// Digits alone need one rule. A number that goes on is still in its integer part.
	checkLeadingZeros(starts)
	s.integer.put("LSR", imm(63), numbers)
	jump("scalars_done")

	mark("any_numbers")
	s.cut.put("LSR", imm(63), numbers)
	// No digit follows a leading zero.
	minuses := b.among(and(known, starts), minusClass)
	checkLeadingZeros(or(starts, s.sign.after(minuses)))

	// A point stands only at the end of the integer part.
	points := b.among(known, pointClass)
	needsDigit := or(minuses, points)
	include(errors, without(points, s.integer.next(starts, digits)))

	others := without(numbers, or(digits, needsDigit))
	jumpIfZero(or(others, s.exponent.get()), "exponents_done")
	// All other bytes are the e of an exponent, once in a number and not first, or a sign after it.
	letters := and(b.folded().equal('e'), others)
	include(errors, and(or(s.exponent.sum(numbers, letters), starts), letters))
	afterLetters := s.letterE.after(letters)
	signs := and(or(b.equal('+'), b.among(known, minusClass)), afterLetters)
	include(needsDigit, signs)
	include(errors, without(or(xor(others, letters), without(afterLetters, digits)), signs))
	mark("exponents_done")

	include(errors, without(s.needsDigit.after(needsDigit), digits))
}
