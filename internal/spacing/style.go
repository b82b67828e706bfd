package spacing

import (
	"bytes"
	"strings"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

// A Style is how a container is laid out, and how new text in it will be.
type Style struct {
	lines         bool   // Each child has a line of its own.
	trailingComma bool   // With lines, the last child has a comma too.
	eol           string // This ends a line.
	margin        string // This indents the line of the closing bracket.
	unit          string // This indents the children further.

	colon   string // This stands between a name and its value.
	space   string // This follows a comma inside a line.
	padding string // This stands inside the braces of an object on one line.
}

// widestMargin is the indentation, in bytes, beyond which a new container stays on one line.
// Without it, the text of a value would grow with the square of its depth.
const widestMargin = 256

// breaksAt reports whether a new container gets lines, if it lies so many levels inside one of style s.
func (s *Style) breaksAt(level int) bool {
	return s.lines && len(s.unit) <= widestMargin && len(s.margin)+(level+1)*len(s.unit) <= widestMargin
}

// GuessStyle returns what the start of a document says of its style. It serves where the neighbours say nothing,
// as in an empty container or an array of numbers.
// It takes the text of the root value, and the same with blanks for its comments.
func GuessStyle(root, plain []byte) Style {
	const sampleSize = 1024
	sample := layout.String(root[:min(len(root), sampleSize)])
	s, hasUnit := Style{unit: "  ", colon: ":"}, false
	for i := 0; i < len(sample); i++ {
		switch c := sample[i]; {
		case plain[i] == '"':
			i = text.End(plain, i+1) - 1
			if i < 0 { // The text is the start of a stream, and ends inside this string.
				return s
			}
		case plain[i] == ':':
			s.learnColon(sample[scan.BlanksBefore(plain, i):min(scan.Blanks(plain, i+1), len(sample))])
			return s
		case isLineEnd(c) && !hasUnit:
			rest := sample[i+1:]
			if width := len(rest) - len(strings.TrimLeft(rest, spaceOrTab)); width > 0 && width < len(rest) && !isLineEnd(rest[width]) {
				s.unit, hasUnit = rest[:width], true
			}
			fallthrough
		case c == ' ':
			s.colon, s.space = ": ", " "
		}
	}
	return s
}

// learnColon takes the text between a name and its value. Blanks that align values count as one.
func (s *Style) learnColon(colon string) {
	before, after, _ := strings.Cut(colon, ":")
	if strings.Trim(before, spaceOrTab) != "" || strings.Trim(after, spaceOrTab) != "" {
		return // A comment or a line end says nothing of the other members.
	}
	if len(before) > 1 {
		colon = colon[len(before)-1:]
	}
	if len(after) > 1 {
		colon = colon[:len(colon)-len(after)+1]
	}
	if colon != s.colon {
		s.colon, s.space = colon, strings.Repeat(" ", min(len(after), 1))
	}
}

// Learn adds what a container shows of its style: the gaps before its first and last child, which are nil if it is
// empty, its tail, and the label of its last member.
func (s *Style) Learn(first, last, tail *Gap, label string) {
	if tail.breaks() {
		s.eol, s.margin = tail.eol, tail.indentation()
	}
	if first == nil {
		s.lines = s.lines || tail.breaks()
		return
	}
	if label != "" {
		s.learnColon(label[text.End(layout.Bytes(label), 1):])
	}
	if last.hasComma() && !last.breaks() {
		s.space = last.rest.space[:min(len(last.rest.space), 1)]
	}
	s.lines = first.breaks()
	if s.lines {
		s.eol, s.trailingComma = first.eol, tail.hasComma()
		if unit, ok := strings.CutPrefix(first.indentation(), s.margin); ok {
			s.unit = unit
		}
	} else if label != "" && !first.hasComments() {
		s.padding = first.rest.space
	}
}

// Behind returns the style for a container that follows the gap g in one of style s.
func (s Style) Behind(g *Gap) Style {
	if g.breaks() {
		s.eol, s.margin = g.eol, g.indentation()
	} else if s.breaksAt(0) {
		s.margin += s.unit
	}
	s.lines = g.breaks()
	return s
}

// Margin returns the blanks that indent the line of the closing bracket.
func (s Style) Margin() string { return s.margin }

// Colon returns what stands between a name and its value.
func (s Style) Colon() string { return s.colon }

// HasLines reports whether each child has a line of its own.
func (s Style) HasLines() bool { return s.lines }

// LayOut returns the container in plain with the blanks of s. It stops once the result is longer than limit.
func (s *Style) LayOut(plain []byte, limit int) []byte {
	out, level := make([]byte, 0, len(plain)), -1 // This is the level of the innermost open container.
	for i := 0; i < len(plain) && len(out) <= limit; i = scan.Blanks(plain, i) {
		c := plain[i]
		i++
		switch c {
		case '{', '[':
			out, i = append(out, c), scan.Blanks(plain, i)
			if plain[i] == scan.CloserOf(c) {
				out, i = append(out, plain[i]), i+1
				break
			}
			level++
			out = s.appendGap(out, level, level+1, c)
		case '}', ']':
			if s.trailingComma && s.breaksAt(level) {
				out = append(out, ',')
			}
			out = append(s.appendGap(out, level, level, c), c)
			level--
		case ',':
			out = s.appendGap(append(out, c), level, level+1, c)
		case ':':
			out = append(out, s.colon...)
		default:
			end := scan.Value(plain, i-1, 0)
			out, i = append(out, plain[i-1:end]...), end
		}
	}
	return out
}

// appendGap appends the blanks that go with a bracket or a comma of the container at a level.
// A new line is indented by so many units.
func (s *Style) appendGap(out []byte, level, units int, punctuation byte) []byte {
	switch {
	case s.breaksAt(level):
		out = append(append(out, s.eol...), s.margin...)
		for i := 0; i < units && s.unit != ""; i++ {
			out = append(out, s.unit...)
		}
	case punctuation == ',':
		out = append(out, s.space...)
	case punctuation == '{' || punctuation == '}':
		out = append(out, s.padding...)
	}
	return out
}

// Shift returns a value's text with the margin to in place of from. It stops once the result is longer than limit.
func Shift(value []byte, from, to string, limit int) []byte {
	out := make([]byte, 0, len(value))
	for len(out) <= limit {
		end := bytes.IndexAny(value, "\r\n")
		if end < 0 {
			return append(out, value...)
		}
		out, value = append(out, value[:end+1]...), value[end+1:]
		if rest, ok := bytes.CutPrefix(value, layout.Bytes(from)); ok && !isLineEnd(rest[0]) {
			out, value = append(out, to...), rest
		}
	}
	return out
}
