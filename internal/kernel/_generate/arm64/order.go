package main

// tokens are the masks of a block's strings and punctuation.
type tokens struct {
	text        gpr // This marks every byte of a string, with both quotes.
	opening     gpr // This marks the first quote of each string.
	punctuation gpr // This marks brackets, commas and colons.
	openers     gpr
	closers     gpr

	noteNames func(names, colons gpr) // If set, it gets the first quote of each name, and the colons.
}

// An orderChecker checks which token follows which.
type orderChecker struct{ element, value, name carry }

// newOrderChecker starts after the punctuation in the parameter "last".
func newOrderChecker() orderChecker {
	last := param("last")
	is := func(c imm) gpr {
		compare(last, c)
		return value("CSET", word("EQ"))
	}
	comma := is(',')
	return orderChecker{carry{or(is('['), comma)}, carry{or(is(':'), comma)}, carry{constant(0)}}
}

// check adds misplaced tokens to errors. It returns the bytes that are left for numbers and literals,
// and where those must start.
func (o orderChecker) check(b classified, t tokens, inObject, errors gpr) (scalars, scalarStarts gpr) {
	blanks, commas := without(b.all(blankClass), t.text), b.among(t.punctuation, commaClass)
	starts := without(o.element.next(or(t.openers, commas), blanks), t.closers)

	names, colons, passed := and(starts, inObject), b.among(t.punctuation, colonClass), or(t.text, blanks)
	if t.noteNames != nil {
		t.noteNames(names, colons)
	}
	include(errors, without(names, t.opening))
	include(errors, xor(without(o.name.sum(names, passed), passed), colons))

	include(starts, o.value.next(or(commas, colons), blanks))
	return not(or(passed, t.punctuation)), xor(starts, or(t.opening, t.openers))
}
