package main

import (
	"slices"

	"github.com/briskjson/json/internal/kernel/generate/lookup"
)

// A utf8Checker checks consecutive vectors, the first of which starts at a character boundary.
type utf8Checker struct {
	tables   vectors // See lookup.BadPairs.
	previous vector
}

func newUTF8Checker() utf8Checker {
	pin(0x0F, 0x80, 0xE0-1, 0xF0-1)
	columns := slices.Concat(lookup.BadPairs(0), lookup.BadPairs(1), lookup.BadPairs(2))
	return utf8Checker{loadVectors(table("utf8_pairs", columns), 3), apply("VMOVI", imm(0))}
}

// earlier returns v, and v moved up by one, two and three bytes with the end of the previous vector moving in.
func (u utf8Checker) earlier(v vector) (by [4]vector) {
	by[0] = v
	for n := 1; n < len(by); n++ {
		by[n] = apply("VEXT", imm(vectorSize-n), v, u.previous)
	}
	set(u.previous, "VMOV", v)
	return by
}

// invalidUTF8 flags the bytes at which the text turns out not to be UTF-8. It takes the result of earlier.
func (u utf8Checker) invalidUTF8(earlier [4]vector) vector {
	kinds := both(lookUp(highNibbles(earlier[1]), u.tables[0]), lookUp(lowNibbles(earlier[1]), u.tables[1]))
	kinds = both(kinds, lookUp(highNibbles(earlier[0]), u.tables[2]))
	// Two continuations in a row are due exactly in the third and fourth byte of a character.
	due := either(above(earlier[2], splat(0xE0-1)), above(earlier[3], splat(0xF0-1)))
	wrong := apply("VEOR", kinds, both(due, splat(0x80)))
	return overlap(wrong, wrong)
}

func verbatim()  { checkText(true) }
func validUTF8() { checkText(false) }

// checkText emits Verbatim or ValidUTF8. The last step has zeros behind the text, before which a cut character is an error.
func checkText(refusesBackslash bool) {
	if refusesBackslash {
		pin('\\')
	}
	var c copier
	c.src, c.srcEnd = bounds("src")
	c.srcLast = sub(c.srcEnd, imm(vectorSize))
	checker := newUTF8Checker()
	mark("vector")
	v := c.loadVector("next")
	faults := checker.invalidUTF8(checker.earlier(v))
	if refusesBackslash {
		faults = either(faults, same(v, splat('\\')))
	}
	jumpIfNonzero(nibbleMask(faults), "exit")
	increase(c.src, imm(vectorSize))
	jumpIf(c.src, "LE", c.srcEnd, "vector")
	store(constant(1), "ok")
	leave()

	mark("exit")
	store(zeroRegister, "ok")
	leave()
}
