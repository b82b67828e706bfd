package rules

import (
	"bytes"
	"hash/maphash"
	"math/bits"
	"slices"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

// Nearly every text keeps the strict rules, and where it is whole and valid, hashes of its names can show that
// in less than half the time that Feed takes. A glance only ever accepts. Feed decides about all else.

// These bound the texts that a glance accepts, so its memory is fixed and its searches are short.
const mostGlancedDepth, mostGlancedNames = 32, 256

// glanceMemory is the hashes of the names in the open objects, and the state of all such objects but the innermost.
type glanceMemory struct {
	hashes [mostGlancedNames]uint32
	outer  [mostGlancedDepth]glancedObject
}

type glancedObject struct {
	first  int    // the index of its first hash
	filter uint64 // has a bit for each of its hashes
}

// glance reports whether the valid text data surely has neither duplicate names nor invalid Unicode.
func (c *Checker) glance(data []byte) bool {
	if c.glanced == nil {
		c.glanced = new(glanceMemory)
	}
	m := c.glanced
	var object glancedObject
	depth, count := 0, 0
	for i := 0; i < len(data); {
		switch layout.Byte(data, i) {
		case '"':
			start := i + 1
			var hash uint64
			for i = start; ; i += 8 {
				if len(data)-i < 8 || i-start == shortString {
					i, hash = c.glanceAtString(data, start)
					break
				}
				word := layout.Load64(data, i)
				marks := text.Special(word)
				if marks == 0 {
					hash = mixed(hash, word)
					continue
				}
				if i += bits.TrailingZeros64(marks) >> 3; layout.Byte(data, i) == '"' {
					i, hash = i+1, mixed(hash, word&(marks^(marks-1)))
				} else {
					i, hash = c.glanceAtString(data, start)
				}
				break
			}
			if i < 0 {
				return false
			}
			if i = scan.Blanks(data, i); scan.Peek(data, i) == ':' {
				short, bit := uint32(hash>>32), uint64(1)<<(hash>>58)
				if count == len(m.hashes) || object.filter&bit != 0 && slices.Contains(m.hashes[object.first:count], short) {
					return false
				}
				m.hashes[count], object.filter = short, object.filter|bit
				count++
				i++
			} else if scan.Peek(data, i) == ',' {
				i++
			}
		case '{':
			if depth == len(m.outer) {
				return false
			}
			m.outer[depth], object = object, glancedObject{first: count}
			depth++
			i++
		case '}':
			if depth--; depth < 0 {
				return false
			}
			count, object = object.first, m.outer[depth]
			i++
		default:
			i = nextMark(data, i+1)
		}
	}
	return true
}

func mixed(hash, word uint64) uint64 {
	return (bits.RotateLeft64(hash, 29) ^ word) * 0x9E3779B97F4A7C15
}

// glanceAtString returns the end of the string whose text starts at index start, or -1 if it needs a closer look.
// For a name it also returns the hash.
func (c *Checker) glanceAtString(data []byte, start int) (end int, hash uint64) {
	end = start
	for status := text.Full; status != text.Done; {
		var read int
		if read, _, status = text.UnquoteOrRefuse(c.decoded[:], data[end:], true); status == text.Bad && read == 0 {
			return -1, 0
		}
		end += read
	}
	if scan.Peek(data, scan.Blanks(data, end)) != ':' {
		return end, 0
	}
	name := data[start : end-1]
	switch {
	case bytes.IndexByte(name, '\\') >= 0:
		return -1, 0
	case len(name) >= shortString || slices.ContainsFunc(name, func(b byte) bool { return b >= 0x80 }):
		return end, maphash.Bytes(tableSeed, name)
	}
	for i := start; i < end; i += 8 { // the text ends too soon for the loop in glance, which hashes the quote too
		hash = mixed(hash, text.WordAt(layout.String(data[:end]), i))
	}
	return end, hash
}

// nextMark returns the first index from i on that may hold a quote or a brace, outside strings.
func nextMark(data []byte, i int) int {
	const ones = 0x0101010101010101
	for ; len(data)-i >= 8; i += 8 {
		// Outside strings, only braces have all the bits 0x79.
		word := layout.Load64(data, i)
		quotes, braces := word^ones*'"', ^word&(ones*0x79)
		if marks := ((quotes - ones) | (braces - ones)) & (ones * 0x80); marks != 0 {
			return i + bits.TrailingZeros64(marks)>>3
		}
	}
	return i
}
