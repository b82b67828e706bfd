package rules

import (
	"bytes"
	"math"
	"math/bits"

	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

// Nearly every text keeps the strict rules, and where it is whole, hashes of its names show that in a fraction of
// the time that Feed takes. Such a glance only ever accepts, and Feed decides about every text that it does not accept.
//
// The kernel lists the names while it checks the grammar. What it leaves, mostly the last bytes of the input, goes to rest.

// A glancer is the memory of a glance.
type glancer struct {
	names   HashSets
	grammar scan.Validator
	spans   kernel.Spans
}

// atValid reports whether a valid value surely has neither duplicate names nor invalid Unicode.
func (g *glancer) atValid(value []byte) bool {
	g.names.Reset()
	i := scan.Blanks(value, 0)
	if len(value)-i > kernel.BlockSize+kernel.Lookahead && scan.IsOpener(value[i]) {
		i = g.byKernel(value, i, options.StandardDepth)
	}
	return i >= 0 && g.rest(value[i:])
}

// atContainer is scan.Value for the container at data[i] if that surely keeps the strict rules. Otherwise it returns -1.
func (g *glancer) atContainer(data []byte, i, maxDepth int) (end int) {
	g.names.Reset()
	if i = g.byKernel(data, i, maxDepth); i < 0 || g.grammar.Depth() == 0 {
		return i
	}
	if n, status := g.grammar.Scan(data[i:]); status == scan.Done && g.rest(data[i:i+n]) {
		return i + n
	}
	return -1
}

// byKernel glances at the container at data[i] as far as the kernel gets, and returns that index, or -1 if in doubt.
func (g *glancer) byKernel(data []byte, i, maxDepth int) (next int) {
	if maxDepth <= 0 {
		return -1
	}
	if data[i] == '{' {
		g.names.Open()
	}
	g.grammar.Enter(data[i], maxDepth)
	for i++; g.grammar.Depth() > 0; {
		read, count := g.grammar.Names(data[i:], &g.spans)
		if read == 0 {
			break
		}
		starts, colons, piece := g.spans.Starts[:count], g.spans.Ends[:count], data[i:i+read]
		if !text.IsVerbatim(piece) && (!text.IsUnicode(piece) || hasEscapedName(piece, starts, colons)) || !g.addListed(data[i:], starts, colons) {
			return -1
		}
		i += read
	}
	return i
}

// hasOptionalEscape reports whether the valid text of a name has \u or \/. Names without those are equal only if their
// texts are, since each other escape stands for a character that needs one. Kubernetes has quotes in many names.
func hasOptionalEscape(name []byte) bool {
	for i := 0; i < len(name)-1; i++ {
		if name[i] == '\\' {
			i++
			if name[i] == 'u' || name[i] == '/' {
				return true
			}
		}
	}
	return false
}

// hasEscapedName reports whether a listed name has an optional escape, and so could equal a name with another text.
func hasEscapedName(piece []byte, starts, colons []uint16) bool {
	for k := 0; k < len(starts); {
		found := bytes.IndexByte(piece[starts[k]:], '\\')
		if found < 0 {
			break
		}
		found += int(starts[k])
		for ; k < len(starts) && int(starts[k]) < found; k++ {
			if int(colons[k]) > found && hasOptionalEscape(piece[found:colons[k]]) {
				return true
			}
		}
	}
	return false
}

// addListed follows the listed names and braces, and reports whether each name is surely new. It spells out HashSets.Add,
// since a loop without calls keeps its variables in registers.
// Invariant: data has eight bytes after the first quote of each name.
func (g *glancer) addListed(data []byte, starts, colons []uint16) bool {
	names, colons := &g.names, colons[:len(starts)]
	for k := range starts {
		start, end := int(starts[k]), int(colons[k])
		if start == end {
			if layout.Byte(data, start) == '}' {
				names.Close()
			} else if !names.Open() {
				return false
			}
			continue
		}
		for layout.Byte(data, end-1) != '"' {
			end--
		}
		// The hash is of the text after the first quote. Its first and last words may overlap, and a short text is both.
		start++
		last := end - start - 8
		missing := -last & (last >> 63)
		last += missing
		hash := mixed(layout.Load64(data, start)<<(8*missing&63), layout.Load64(data, start+last)<<(8*missing&63)+uint64(last))
		for middle := 8; middle < last; middle += 8 {
			hash = mixed(hash, layout.Load64(data, start+middle))
		}
		if names.count == mostHashedNames || names.mark(hash) && names.holds(hash) {
			return false
		}
		names.push(hash)
	}
	return true
}

func mixed(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0x9E3779B97F4A7C15, b^0xC2B2AE3D27D4EB4F)
	return high ^ low
}

// rest glances at valid text that starts between two tokens. It is the twin of byKernel.
func (g *glancer) rest(data []byte) bool {
	isPlain := true
	for i := 0; i < len(data); {
		switch layout.Byte(data, i) {
		case '"':
			start := i + 1
			i = text.PlainEnd(data, start, shortString)
			mayEscape := i < 0
			if mayEscape {
				i, isPlain = text.End(data, start), false
			}
			end := i - 1
			if i = scan.Blanks(data, i); scan.Peek(data, i) == ':' &&
				(mayEscape && hasOptionalEscape(data[start:end]) || !g.addName(data[start-1:], end-start+len(`""`))) {
				return false
			}
		case '{':
			if !g.names.Open() {
				return false
			}
			i++
		case '}':
			g.names.Close()
			i++
		default:
			i = nextMark(data, i+1)
		}
	}
	return isPlain || text.IsUnicode(data)
}

// addName is addListed for the one name that takes the first size bytes of data, with its quotes.
func (g *glancer) addName(data []byte, size int) bool {
	var padded [1 + 8]byte
	if len(data) < len(padded) {
		copy(padded[:], data)
		data = padded[:]
	}
	return size <= math.MaxUint16 && g.addListed(data, []uint16{0}, []uint16{uint16(size)})
}

// nextMark returns the first index from i on that may hold a quote or a brace, outside strings.
func nextMark(data []byte, i int) int {
	const ones = layout.Ones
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
