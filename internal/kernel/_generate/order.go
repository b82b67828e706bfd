package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/reg"
)

// tokens are the masks of a block's strings and brackets.
type tokens struct {
	text     Register // every byte of a string, with both quotes
	opening  Register // the first quote of each string
	openers  Register
	closers  Register
	inObject Register
}

// An orderChecker checks which token follows which, by three rules:
//
//   - A value or name starts after each comma and colon, and after each opener unless a closer comes
//     first. Nothing starts anywhere else.
//   - In an object, what starts after an opener or a comma is a string, the name.
//   - A colon follows each name and nothing else.
type orderChecker struct{ opener, comma, colon, name carry }

// newOrderChecker starts after the punctuation in the parameter "last".
func newOrderChecker() orderChecker {
	last := Load(Param("last"), GP64().As8())
	return orderChecker{carryIfEqual(last, '['), carryIfEqual(last, ','), carryIfEqual(last, ':'), newCarry()}
}

// check adds misplaced tokens to errors. It returns the block's brackets, commas and colons, the bytes
// that are left for numbers and literals, and where those must start.
func (o orderChecker) check(b block, t tokens, errors Register) (punctuation, scalars, scalarStarts GPVirtual) {
	blanks := without(b.oneOf(" \t\n\r").mask(), t.text)
	starts := without(o.opener.next(t.openers, blanks), t.closers)
	punctuation = or(t.openers, t.closers)
	commas := without(b.equal(',').mask(), t.text)
	ORQ(commas, punctuation)
	ORQ(o.comma.next(commas, blanks), starts)

	names := and(starts, t.inObject)
	ORQ(without(names, t.opening), errors)
	colons := without(b.equal(':').mask(), t.text)
	ORQ(colons, punctuation)
	scalars = or(t.text, blanks)
	afterNames := without(o.name.addTo(names, scalars), scalars)
	XORQ(colons, afterNames)
	ORQ(afterNames, errors)
	ORQ(o.colon.next(colons, blanks), starts)

	XORQ(t.opening, starts)
	XORQ(t.openers, starts)
	ORQ(punctuation, scalars)
	NOTQ(scalars)
	return punctuation, scalars, starts
}
