package main

//nolint:revive,staticcheck // with dot imports, avo code reads as assembly
import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// nibbles is a set of the values 0 to 15.
type nibbles uint16

func between(first, last int) nibbles { return nibbles(1<<(last+1) - 1<<first) }

// badPairs describes the pairs of bytes that cannot follow each other, by the high and the low nibble of
// the first and the high nibble of the second. Each kind is a bit in three tables, and a pair is of that
// kind if all three lookups have the bit (Keiser and Lemire, "Validating UTF-8 in less than one
// instruction per byte").
var badPairs = [8][3]nibbles{
	{between(0xC, 0xF), between(0, 0xF), ^between(8, 0xB)}, // a lead with no continuation
	{between(0, 7), between(0, 0xF), between(8, 0xB)},      // a continuation after ASCII
	{1 << 0xC, between(0, 1), between(8, 0xB)},             // overlong in two bytes
	{1 << 0xE, 1 << 0, between(8, 9)},                      // overlong in three
	{1 << 0xE, 1 << 0xD, between(0xA, 0xB)},                // a surrogate
	{1 << 0xF, 1<<0 | between(5, 0xF), 1 << 8},             // overlong in four, or too large
	{1 << 0xF, between(4, 0xF), between(9, 0xB)},           // too large
	{between(8, 0xB), between(0, 0xF), between(8, 0xB)},    // two continuations: see below
}

// invalidUTF8 marks the bytes at which a vector, which starts at a character boundary, turns out not to
// be UTF-8. It takes the result of earlier.
func (w width) invalidUTF8(earlier [4]VecVirtual) GPVirtual {
	lowNibble := w.splat(0x0F)
	lookUp := func(name string, column int, v VecVirtual) VecVirtual {
		kinds := make([]byte, 16)
		for kind, pair := range badPairs {
			for nibble := range kinds {
				kinds[nibble] |= byte(pair[column]>>nibble&1) << kind
			}
		}
		return w.apply(VPSHUFB, w.and(lowNibble, v), w.lanes(table(name, kinds)))
	}
	high := func(v VecVirtual) VecVirtual { return w.apply(VPSRLW, Imm(4), v) }
	kinds := w.and(lookUp("utf8_first_high", 0, high(earlier[1])), lookUp("utf8_first_low", 1, earlier[1]))
	kinds = w.and(kinds, lookUp("utf8_second_high", 2, high(earlier[0])))

	Comment("Two continuations in a row are due exactly in the third and fourth byte of a character.")
	third := w.apply(VPSUBUSB, w.splat(0xE0-0x80), earlier[2])
	fourth := w.apply(VPSUBUSB, w.splat(0xF0-0x80), earlier[3])
	return w.nonzero(w.xor(kinds, w.and(w.splat(0x80), w.or(third, fourth))))
}
