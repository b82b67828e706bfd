// Package lookup makes the tables that the routines of every architecture use.
package lookup

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
)

// Literals has three rows with a word for each literal: its text, the bytes of a word that count, and
// a mask with a bit for each of those.
const Literals = "" +
	"false\x00\x00\x00" + "null\x00\x00\x00\x00" + "true\x00\x00\x00\x00" +
	"\xff\xff\xff\xff\xff\x00\x00\x00" + "\xff\xff\xff\xff\x00\x00\x00\x00" + "\xff\xff\xff\xff\x00\x00\x00\x00" +
	"\x1f\x00\x00\x00\x00\x00\x00\x00" + "\x0f\x00\x00\x00\x00\x00\x00\x00" + "\x0f\x00\x00\x00\x00\x00\x00\x00"

// The offsets in Literals.
const (
	LetterBits     = 0x18 // These bits of a literal's first letter select its word in each row.
	SignificantRow = 24
	SpanRow        = 48
)

// Escapes holds a word for each byte up to the backslash: its escape, with the length in the top byte.
func Escapes() (words []byte) {
	for c := range rune('\\' + 1) {
		escape := fmt.Sprintf(`\u%04x`, c)
		if strings.ContainsRune("\"\\\b\f\n\r\t", c) {
			escape = strconv.Quote(string(c))[1:3]
		}
		word := [8]byte{7: byte(len(escape))}
		copy(word[:], escape)
		words = append(words, word[:]...)
	}
	return words
}

// Unescaped maps the letter of a short escape to the byte that it stands for, and all else to 0.
func Unescaped() []byte {
	letters := make([]byte, 256)
	for i, letter := range `"\/bfnrt` {
		letters[letter] = "\"\\/\b\f\n\r\t"[i]
	}
	return letters
}

// HexValues maps a hexadecimal digit to its value, and all else to 0xFF.
func HexValues() []byte {
	values := bytes.Repeat([]byte{0xFF}, 256)
	for i := range values {
		if value, err := strconv.ParseUint(string(rune(i)), 16, 4); err == nil {
			values[i] = byte(value)
		}
	}
	return values
}

// Identity returns n bytes that count up from zero.
func Identity(n int) []byte {
	indexes := make([]byte, n)
	for i := range indexes {
		indexes[i] = byte(i)
	}
	return indexes
}

// Bits lists the indexes of the bits of m, from the lowest on.
func Bits(m int) (indexes []byte) {
	for i := range byte(8) {
		if m>>i&1 != 0 {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// BitIndexes holds a word for each byte value, with its Bits.
func BitIndexes() []byte {
	words := make([]byte, 8*256)
	for m := range 256 {
		copy(words[8*m:], Bits(m))
	}
	return words
}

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
	{between(8, 0xB), between(0, 0xF), between(8, 0xB)},    // two continuations, which a long character needs
}

// BadPairs returns one of the three tables that map a nibble to its kinds of badPairs.
func BadPairs(column int) []byte {
	kinds := make([]byte, 16)
	for kind, pair := range badPairs {
		for nibble := range kinds {
			kinds[nibble] |= byte(pair[column]>>nibble&1) << kind
		}
	}
	return kinds
}

// Base64 is the standard alphabet.
const Base64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
