package format

import (
	"bytes"
	"slices"
	"strings"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/std"
)

// A Style is what starts each line after the first: Prefix, then Indent once for each open bracket.
type Style struct{ Prefix, Indent string }

// Append appends the well-formed JSON text src with a line for each element. It may write to all of dst's
// spare capacity. The only error is for nesting deeper than encoding/json reads.
func (s Style) Append(dst, src []byte) ([]byte, error) {
	in := Indenter{Style: s}
	dst, ok := in.Append(dst, src)
	if !ok {
		return nil, std.IndentError(src)
	}
	return dst, nil
}

// An Indenter lays out a text that comes in parts.
type Indenter struct {
	Style
	depth    int  // of the lines that have been started
	opened   bool // the last part ended with an opening bracket, which depth does not count yet
	inString bool // it ended inside a string
}

// Append is Style.Append for the next part, and reports whether the nesting is within the limit.
// Either src is the whole text, or it is compact and cut between tokens or the characters of a string.
func (s *Indenter) Append(dst, src []byte) (_ []byte, ok bool) {
	if s.inString {
		end := stringEnd(src, -1)
		s.inString = end > len(src)
		if s.inString {
			return append(dst, src...), true
		}
		dst, src = append(dst, src[:end]...), src[end:]
	}
	var short [8 * block]byte
	margin := append(append(short[:0], '\n'), s.Prefix...) // a line break and the deepest indentation so far
	for range s.depth {
		margin = append(margin, s.Indent...)
	}
	if s.opened && len(src) > 0 {
		s.opened = false
		if src[0] == ']' || src[0] == '}' {
			dst, src = append(dst, src[0]), src[1:]
		} else {
			s.depth++
			margin = append(margin, s.Indent...)
			dst = append(dst, margin...)
		}
	}
	width, depth := len(margin), s.depth
	for i := 0; i < len(src); {
		if cap(dst)-len(dst) < 2*block {
			dst = slices.Grow(dst, max(len(dst), 2*block))
		}
		c := src[i]
		switch c {
		case ' ', '\t', '\r', '\n':
			i = scan.Spaces(src, i+1)
			continue
		case ',':
			dst = append(dst, c)
		case ':':
			dst = append(dst, ':', ' ')
			i++
			continue
		case '[', '{':
			if depth == options.StandardDepth {
				return nil, false
			}
			if dst = append(dst, c); i+1 == len(src) {
				s.depth, s.opened = depth, true
				return dst, true
			}
			for src[i+1] <= ' ' {
				i = scan.Spaces(src, i+2) - 1
			}
			if closer := c + 2; src[i+1] == closer {
				dst = append(dst, closer)
				i += 2
				continue
			}
			depth++
			width += len(s.Indent)
			if width > len(margin) {
				margin = append(margin, s.Indent...)
			}
		case ']', '}':
			depth--
			width -= len(s.Indent)
			dst = append(appendRun(dst, margin, 0, width), c)
			i++
			continue
		default:
			end := scalarEnd(src, i)
			if end > len(src) {
				s.depth, s.inString = depth, true
				return append(dst, src[i:]...), true
			}
			dst = appendRun(dst, src[:len(src):len(src)], i, end)
			if i = end; i < len(src) && src[i] == ':' {
				dst = append(dst, ':', ' ')
				i++
			}
			continue
		}
		dst = appendRun(dst, margin, 0, width)
		i++
	}
	s.depth = depth
	return dst, true
}

// appendRun appends src[i:end], reading on into src's capacity. Invariant: dst has a block of spare capacity.
func appendRun(dst, src []byte, i, end int) []byte {
	if end-i > block || i+block > cap(src) {
		return append(dst, src[i:end]...)
	}
	layout.Store32Bytes(dst, len(dst), (*[block]byte)(src[i:i+block]))
	return dst[:len(dst)+end-i]
}

// scalarEnd returns the index after the string, number or literal at src[i].
func scalarEnd(src []byte, i int) int {
	if src[i] == '"' {
		return stringEnd(src, i)
	}
	for ; i+8 <= len(src); i += 8 {
		w := layout.Load64(src, i)
		if marks := below(w, ' '+1) | equal(w, ',') | equal(w|ones*0x20, '}'); marks != 0 {
			return i + firstMark(marks)
		}
	}
	for i < len(src) && src[i] > ' ' && src[i] != ',' && src[i]|0x20 != '}' {
		i++
	}
	return i
}

// overwriteMargins treats the blanks after a value as options.IndentTrailingBlanks asks: if the style is not blank itself,
// it replaces the spaces that start a line.
func (s Style) overwriteMargins(blanks []byte) {
	if strings.Trim(s.Prefix, " \t") == "" && strings.Trim(s.Indent, " \t") == "" {
		return
	}
	for found := true; found; {
		_, blanks, found = bytes.Cut(blanks, []byte{'\n'})
		rest := bytes.TrimLeft(blanks, " ")
		spaces := blanks[:len(blanks)-len(rest)]
		for n := copy(spaces, s.Prefix); n < len(spaces) && s.Indent != ""; {
			n += copy(spaces[n:], s.Indent)
		}
		blanks = rest
	}
}
