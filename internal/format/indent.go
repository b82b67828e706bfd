package format

import (
	"bytes"
	"slices"
	"strings"

	"github.com/briskjson/json/internal/dialect"
	"github.com/briskjson/json/internal/layout"
)

// A Style is what starts each line after the first: Prefix, then Indent once for each open bracket.
type Style struct{ Prefix, Indent string }

// Append appends the well-formed JSON text src with a line for each element. It may write to all of dst's
// spare capacity. The only error is for nesting deeper than encoding/json reads.
func (s Style) Append(dst, src []byte) ([]byte, error) {
	var short [8 * block]byte
	margin := append(append(short[:0], '\n'), s.Prefix...) // a line break and the deepest indentation so far
	width, depth := len(margin), 0
	for i := 0; i < len(src); {
		if cap(dst)-len(dst) < 2*block {
			dst = slices.Grow(dst, max(len(dst), 2*block))
		}
		c := src[i]
		switch c {
		case ' ', '\t', '\r', '\n':
			i = blanksEnd(src, i)
			continue
		case ',':
			dst = append(dst, c)
		case ':':
			dst = append(dst, ':', ' ')
			i++
			continue
		case '[', '{':
			if depth == dialect.MaxDepth {
				return nil, indentError(src)
			}
			dst = append(dst, c)
			for src[i+1] <= ' ' {
				i = blanksEnd(src, i+1) - 1
			}
			if closer := c + 2; src[i+1] == closer {
				dst = append(dst, closer)
				i += 2
				continue
			}
			depth++
			if width += len(s.Indent); width > len(margin) {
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
	return dst, nil
}

// appendRun appends src[i:end], reading on into src's capacity. Invariant: dst has a block of spare capacity.
func appendRun(dst, src []byte, i, end int) []byte {
	if end-i > block || i+block > cap(src) {
		return append(dst, src[i:end]...)
	}
	copyBlock(dst, len(dst), (*[block]byte)(src[i:i+block]))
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

// overwriteMargins treats the blanks after a value as the V2 dialect does: if the style is not blank itself,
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
