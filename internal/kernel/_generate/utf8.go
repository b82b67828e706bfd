package main

//nolint:revive,staticcheck // with dot imports, avo code reads as assembly
import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/briskjson/json/internal/kernel/generate/lookup"
)

// invalidUTF8 marks the bytes at which a vector turns out not to be UTF-8. It takes the result of earlier.
func (w width) invalidUTF8(earlier [4]VecVirtual) GPVirtual {
	lowNibble := w.splat(0x0F)
	lookUp := func(name string, column int, v VecVirtual) VecVirtual {
		return w.apply(VPSHUFB, w.and(lowNibble, v), w.lanes(table(name, lookup.BadPairs(column))))
	}
	high := func(v VecVirtual) VecVirtual { return w.apply(VPSRLW, Imm(4), v) }
	kinds := w.and(lookUp("utf8_first_high", 0, high(earlier[1])), lookUp("utf8_first_low", 1, earlier[1]))
	kinds = w.and(kinds, lookUp("utf8_second_high", 2, high(earlier[0])))

	Comment("Two continuations in a row are due exactly in the third and fourth byte of a character.")
	third := w.apply(VPSUBUSB, w.splat(0xE0-0x80), earlier[2])
	fourth := w.apply(VPSUBUSB, w.splat(0xF0-0x80), earlier[3])
	return w.nonzero(w.xor(kinds, w.and(w.splat(0x80), w.or(third, fourth))))
}
