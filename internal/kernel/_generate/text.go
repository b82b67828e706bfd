package main

import (
	"strings"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// The loops in this file pass the middle of a long string. They look at the byte before each byte through a
// second load, in place of working out which backslashes start an escape. That is right as long as no two
// backslashes touch, so they leave such a block to the caller, as they do the string's end and every error.

// longestEscape is the size of \uXXXX.
const longestEscape = 6

// passText checks blocks from p on, and then jumps to "block" with p at a character boundary in the same string.
// It starts at such a boundary, behind a block that it may read.
func passText(w width, p Register, lastBlock Op) {
	// An escape is a sign of more, and a wrong guess at which blocks have one costs more than checking them all.
	const blocksAfterEscape = 64
	w.jumpIfByte(at(p, -1), JEQ, '\\', "block")
	JMP(w.label("plain_text"))

	w.mark("plain_text_passed")
	ADDQ(Imm(blockSize), p)
	w.mark("plain_text")
	w.jumpIf(p, JGT, lastBlock, "block")
	b := w.load(p)
	backslashes := b.equal('\\')
	w.jumpIfZero(b.controlsAndQuotes().or(backslashes).some(), "plain_text_passed")
	w.jumpIfZero(backslashes.some(), "block")
	// Where backslashes have just touched, they probably will again.
	found := w.equalAt(p, -blockSize, '\\').mask()
	w.jumpIfShared(found, after(found), "block")

	Comment("Going back to an aligned address spares the loads that would span two cache lines.")
	reached := clone(p)
	ANDQ(I8(-int8(w)), p)
	stop, digits := address(at(p, (blocksAfterEscape-1)*blockSize)), zero()
	CMPQ(stop, lastBlock)
	CMOVQGT(lastBlock, stop)
	passShortEscapes(w, p, stop)
	classes := newTextClassifier(w)
	w.mark("escaped_text")
	faults, u, hex := classes.check(p)
	due := digitsDue(u)
	ORQ(digits, due)
	ORQ(without(due, hex), faults)
	JNZ(w.label("escaped_text_end"))
	overhang(u, digits)
	ADDQ(Imm(blockSize), p)
	w.jumpIf(p, JLE, stop, "escaped_text")
	w.mark("escaped_text_passed")
	XORL(faults.As32(), faults.As32())

	w.mark("escaped_text_end")
	Comment("Go back to the start of an escape that the last block has cut.")
	cut := bitCount(digits)
	LEAQ(indexed(p, cut, -longestEscape), cut)
	CMOVQNE(cut, p)
	CMPB(at(p, -1), Imm('\\'))
	CMOVQEQ(address(at(p, -1)), p)
	CMPQ(p, reached)
	CMOVQLT(reached, p)
	Comment("Without progress, the same steps would follow for ever.")
	JLE(w.label("block"))
	w.jumpIfZero(faults, "plain_text")
	JMP(w.label("block"))
}

// passShortEscapes passes blocks whose escapes have one letter, at half the cost of the loop that checks \u too.
// It falls through at any other block, and jumps to "escaped_text_passed" once p is beyond stop.
func passShortEscapes(w width, p, stop Register) {
	letters, _ := escapeTables(`"/fnrt`)
	held := []Mem{letters}
	if w == avx512 {
		held = append(held, splatTable(2), splatTable(' '), splatTable('\\'), splatTable(quotePlace))
	}
	defer w.hold(held...)()
	w.mark("short_escapes")
	w.load(p).testShortEscapes(w.equalAt(p, -1, '\\'), letters)
	JNZ(w.label("short_escapes_end"))
	ADDQ(Imm(blockSize), p)
	w.jumpIf(p, JLE, stop, "short_escapes")
	JMP(w.label("escaped_text_passed"))
	w.mark("short_escapes_end")
}

// testShortEscapes sets the zero flag if each escaped byte of b is one of the letters, and no other is a quote
// or a control byte.
func (b block) testShortEscapes(escaped flags, letters Mem) {
	if b.width == avx2 {
		stops := b.controlsAndQuotes().without(escaped)
		found := stops.or(escaped.without(b.isEscapeLetter(letters))).some()
		TESTQ(found, found)
		return
	}
	// Comparing under masks leaves no flags to move or to combine.
	const lessOrEqual, notEqual = 2, 4
	v, stops, wrong := b.parts[0], K(), K()
	KNOTQ(escaped.parts[0], stops)
	VPCMPUB(Imm(lessOrEqual), b.splat(' '), b.xor(b.splat(2), v), stops, stops)
	VPCMPUB(Imm(notEqual), b.apply(VPSHUFB, b.escapePlaces(v), b.lanes(letters)), v, escaped.parts[0], wrong)
	KORTESTQ(stops, wrong)
}

// controlsAndQuotes flags both in one comparison. Flipping bit 1 puts the quote next to the control bytes.
func (b block) controlsAndQuotes() flags {
	if b.width == avx512 {
		return b.controls().or(b.equal('"'))
	}
	limit := b.splat(0x80 + ' ')
	return b.compare(func(v VecVirtual, result Register) { VPSUBUSB(b.xor(b.inMemory(2), v), limit, result) })
}

// special flags what controlsAndQuotes does, and backslashes and all that is not ASCII.
func (b block) special() flags {
	flipped := b.each(func(v VecVirtual) VecVirtual { return b.xor(b.splat(2), v) })
	return flipped.less(' ' + 1).or(b.equal('\\'))
}

// textClasses gives each bit of a byte's class a set of characters. A set has every combination of its high and
// low nibbles, so that the class is the AND of one lookup for each nibble.
var textClasses = [8]string{
	`"/`, "bfn", "rtu",
	"\x00\x11\x02\x03\x04\x05\x06\x07\x08\x09\x0a\x0b\x0c\x0d\x0e\x0f", `"`, // The first stands for all control bytes.
	"0123456789", "ABCDEFabcdef",
	"u",
}

// These are the bits of textClasses.
const (
	letterClass = 0b00000111 // It may follow a backslash, and is none itself.
	stopClass   = 0b00011000
	hexClass    = 0b01100000
	uClass      = 0b10000000
)

// A textClassifier holds the constants for checking blocks with escapes.
type textClassifier struct {
	width
	byHigh, byLow, lowNibble Register
}

func newTextClassifier(w width) textClassifier {
	high, low := make([]byte, 16), make([]byte, 16)
	for bit, set := range textClasses {
		for c := range byte(0x80) {
			if strings.IndexByte(set, c) >= 0 {
				high[c>>4] |= 1 << bit
				low[c&15] |= 1 << bit
			}
		}
	}
	return textClassifier{w, w.lanes(table("text_class_high", high)), w.lanes(table("text_class_low", low)), w.splat(0x0F)}
}

func (t textClassifier) classOf(v VecVirtual) VecVirtual {
	high := t.and(t.lowNibble, t.apply(VPSRLW, Imm(4), v))
	return t.and(t.apply(VPSHUFB, high, t.byHigh), t.apply(VPSHUFB, v, t.byLow))
}

// check returns a register that is zero unless the block at p has a quote or a control byte that is not escaped,
// or a wrong letter that is. It also returns the masks of the escaped letters u and of the hexadecimal digits.
func (t textClassifier) check(p Register) (faults, u, hex GPVirtual) {
	if t.width == avx512 {
		class, escaped := t.blockOf(t.classOf(t.load(p).parts[0])), t.equalAt(p, -1, '\\').mask()
		has := func(bits byte) GPVirtual {
			return class.compare(func(v VecVirtual, result Register) { VPTESTMB(t.splat(bits), v, result) }).mask()
		}
		return or(without(escaped, has(letterClass)), without(has(stopClass), escaped)), and(has(uClass), escaped), has(hexClass)
	}
	// With AVX2 a mask costs four instructions, so the faults are found among the vectors.
	escaped, none := t.equalAt(p, -1, '\\'), t.zeros()
	wrong, us, digits := flags{width: avx2}, flags{width: avx2}, flags{width: avx2}
	for i, v := range t.load(p).parts {
		class, behindBackslash := t.classOf(v), escaped.parts[i]
		asked := t.and(class, t.xor(t.inMemory(stopClass), t.and(t.inMemory(letterClass|stopClass), behindBackslash)))
		lacks := t.apply(VPCMPEQB, none, asked)
		wrong.parts = append(wrong.parts, t.apply(VPCMPEQB, lacks, behindBackslash))
		us.parts = append(us.parts, t.and(class, behindBackslash))
		digits.parts = append(digits.parts, t.apply(VPADDUSB, t.inMemory(0x7F), t.and(t.inMemory(hexClass), class)))
	}
	return wrong.some(), us.mask(), digits.mask()
}

// skimText passes blocks from p on while each of their quotes stands behind a lone backslash, and then jumps to
// "check". It starts in a string, behind a block that it may read.
func (s skimmer) skimText() {
	s.jumpIfByte(at(s.p, -1), JEQ, '\\', "check")
	JMP(s.label("text"))
	s.mark("text_passed")
	ADDQ(Imm(blockSize), s.p)
	s.mark("text")
	s.jumpIf(s.p, JGT, s.lastBlock, "text_end")
	lone := s.equalAt(s.p, -1, '\\').without(s.equalAt(s.p, -2, '\\'))
	ends := s.equalAt(s.p, 0, '"').without(lone).some()
	s.jumpIfZero(ends, "text_passed")

	s.mark("text_end")
	Comment("The next byte is escaped if an odd number of backslashes stand before it.")
	before := clone(s.p)
	s.mark("text_backslash")
	DECQ(before)
	s.jumpIfByte(at(before, 0), JNE, '\\', "check")
	XORL(Imm(1), s.escaped.As32())
	JMP(s.label("text_backslash"))
}
