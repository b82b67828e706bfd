package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/reg"
)

// tokens are the masks of a block's strings and brackets.
type tokens struct {
	text     Register // This marks every byte of a string, with both quotes.
	opening  Register // This marks the first quote of each string.
	openers  Register
	closers  Register
	inObject Register

	noteNames func(names, colons Register) // If set, it gets the first quote of each name, and the colons.
}

// An orderChecker checks which token follows which, by three rules:
//
//   - A value or name starts after each comma and colon, and after each opener unless a closer comes
//     first. Nothing starts anywhere else.
//   - In an object, what starts after an opener or a comma is a string, the name.
//   - A colon follows each name and nothing else.
type orderChecker struct{ element, value, name carry }

// newOrderChecker starts after the punctuation in the parameter "last".
func newOrderChecker() orderChecker {
	last := Load(Param("last"), GP64().As8())
	return orderChecker{carryIfOneOf(last, '[', ','), carryIfOneOf(last, ':', ','), newCarry()}
}

// check adds misplaced tokens to errors. It returns the block's brackets, commas and colons, the bytes
// that are left for numbers and literals, and where those must start.
func (o orderChecker) check(b block, t tokens, errors Register) (punctuation, scalars, scalarStarts GPVirtual) {
	blanks, commas := without(b.oneOf(" \t\n\r").mask(), t.text), without(b.equal(',').mask(), t.text)
	punctuation = or(t.openers, commas)
	starts := without(o.element.next(punctuation, blanks), t.closers)

	names, colons := and(starts, t.inObject), without(b.equal(':').mask(), t.text)
	if t.noteNames != nil {
		t.noteNames(names, colons)
	}
	ORQ(without(names, t.opening), errors)
	scalars = or(t.text, blanks)
	afterNames := without(o.name.addTo(names, scalars), scalars)
	XORQ(colons, afterNames)
	ORQ(afterNames, errors)

	ORQ(colons, punctuation)
	ORQ(t.closers, punctuation)
	ORQ(o.value.next(or(commas, colons), blanks), starts)
	XORQ(t.opening, starts)
	XORQ(t.openers, starts)
	ORQ(punctuation, scalars)
	NOTQ(scalars)
	return punctuation, scalars, starts
}
