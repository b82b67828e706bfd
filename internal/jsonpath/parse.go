package jsonpath

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/scan"
)

// A parser reads a query by recursive descent: segments here, filters in parse_filter.go.
// After the first error it stands at the end of the text, so that every loop ends.
type parser struct {
	text string
	at   int
	err  error

	nesting   int
	fixed     []expression
	descended bool // The values that "@" stands for can lie inside each other.

	// outerQueries start at "$", or at an "@" that stands in no query, which only a standalone filter has.
	outerQueries []*query
	inQuery      bool

	names       []string // These are those of the selectors, in their order.
	badPatterns []string
}

func (p *parser) fail(offset int, format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf("%w %q at offset %d: %w", json.ErrBadPath, p.text, offset, fmt.Errorf(format, args...))
	}
	p.at = len(p.text)
}

// peek returns the next byte, or 0 at the end.
func (p *parser) peek() byte { return scan.Peek(layout.Bytes(p.text), p.at) }

func (p *parser) take(token string) bool {
	found := strings.HasPrefix(p.text[p.at:], token)
	if found {
		p.at += len(token)
	}
	return found
}

// takeWhile returns the run of bytes that belong.
func (p *parser) takeWhile(belongs func(byte) bool) string {
	start := p.at
	for belongs(p.peek()) {
		p.at++
	}
	return p.text[start:p.at]
}

func (p *parser) blanks() { p.at = scan.Blanks(layout.Bytes(p.text), p.at) }

// takePadded passes blanks and, if it comes next, the token and the blanks behind it.
func (p *parser) takePadded(token string) bool {
	p.blanks()
	defer p.blanks()
	return p.take(token)
}

// expect passes blanks and the token.
func (p *parser) expect(token string) {
	p.blanks()
	if !p.take(token) {
		p.fail(p.at, "a %q is missing", token)
	}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isNameByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || c >= utf8.RuneSelf || isDigit(c)
}

func (p *parser) checkEncoding() {
	for i, r := range p.text {
		if r == utf8.RuneError && !strings.HasPrefix(p.text[i:], string(utf8.RuneError)) {
			p.fail(i, "invalid UTF-8")
			return
		}
	}
}

func (p *parser) parse() []segment {
	p.checkEncoding()
	if !p.take("$") {
		p.fail(0, `a query starts with "$"`)
	}
	segments := p.segments(false)
	if p.at < len(p.text) {
		p.fail(p.at, `a "." or a "[" is missing`)
	}
	return segments
}

// segments reads those of a query. If descended is set, the values that it starts from can lie inside each other.
func (p *parser) segments(descended bool) (segments []segment) {
	defer func(descended, inQuery bool) { p.descended, p.inQuery = descended, inQuery }(p.descended, p.inQuery)
	p.descended, p.inQuery = descended, true
	for revisits := false; ; {
		var s segment
		before := p.at
		p.blanks()
		s.descends = p.take("..")
		s.revisits = revisits || s.descends && p.descended
		p.descended = p.descended || s.descends
		switch {
		case p.take("["):
			s.selectors = p.selectors()
		case s.descends || p.take("."):
			s.selectors = []selector{p.shorthand()}
		default:
			p.at = before
			return segments
		}
		segments, revisits = append(segments, s), s.revisits || len(s.selectors) > 1
	}
}

// shorthand reads what follows a dot.
func (p *parser) shorthand() selector {
	if p.take("*") {
		return selector{kind: byFilter}
	}
	if c := p.peek(); !isNameByte(c) || isDigit(c) {
		p.fail(p.at, `a name or a "*" is missing; write an index as [0] and an odd name as ['a-b']`)
	}
	return p.named(p.takeWhile(isNameByte))
}

func (p *parser) named(name string) selector {
	p.names = append(p.names, name)
	return selector{kind: byName, name: name, serial: len(p.names) - 1}
}

// selectors reads what follows a "[".
func (p *parser) selectors() []selector {
	p.blanks()
	selectors := []selector{p.selector()}
	for p.takePadded(",") {
		selectors = append(selectors, p.selector())
	}
	p.expect("]")
	return selectors
}

func (p *parser) selector() selector {
	switch c := p.peek(); {
	case c == '"' || c == '\'':
		return p.named(p.quoted())
	case p.take("*"):
		return selector{kind: byFilter}
	case p.takePadded("?"):
		return selector{kind: byFilter, filter: p.hoisted(p.asTest(p.disjunction()))}
	}
	s := slice{step: 1}
	s.start, s.hasStart = p.integer()
	if !p.takePadded(":") {
		if !s.hasStart {
			p.fail(p.at, `a quoted name, an index, a slice, a "*" or a "?" is missing`)
		}
		return selector{kind: byIndex, index: s.start}
	}
	s.end, s.hasEnd = p.integer()
	if p.takePadded(":") {
		if step, ok := p.integer(); ok {
			s.step = step
		}
	}
	return selector{kind: bySlice, slice: s}
}

// integer reads an index, if one comes next.
func (p *parser) integer() (n int64, ok bool) {
	const largest = 1<<53 - 1
	start := p.at
	p.take("-")
	digits := p.takeWhile(isDigit)
	if p.at == start {
		return 0, false
	}
	n, err := strconv.ParseInt(p.text[start:p.at], 10, 64)
	switch {
	case digits == "" || digits[0] == '0' && p.at-start > 1:
		p.fail(start, "an index is an integer without leading zeros, and not -0")
	case err != nil || n < -largest || n > largest:
		p.fail(start, "an index lies between -(2^53-1) and 2^53-1")
	}
	return n, true
}

// quoted reads a string in single or double quotes.
func (p *parser) quoted() string {
	var content []byte
	start, quote := p.at, p.text[p.at:p.at+1]
	for p.at++; !p.take(quote); {
		switch c := p.peek(); {
		case p.at == len(p.text):
			p.fail(start, "the string has no end")
			return ""
		case c < ' ':
			p.fail(p.at, "a control character in a string needs an escape")
		case p.take(`\` + quote):
			content = append(content, quote...)
		case c == '\\':
			content = utf8.AppendRune(content, p.escape())
		default:
			content = append(content, c)
			p.at++
		}
	}
	return string(content)
}

func (p *parser) escape() rune {
	start := p.at
	if r, ok := p.codeUnit(); ok {
		if !utf16.IsSurrogate(r) {
			return r
		}
		second, _ := p.codeUnit()
		if r = utf16.DecodeRune(r, second); r == utf8.RuneError {
			p.fail(start, "half of a surrogate pair")
		}
		return r
	}
	p.at++
	if p.take("/") {
		return '/'
	}
	i := strings.IndexByte(escapeLetters, p.peek())
	if i < 0 {
		p.fail(start, "invalid escape")
		return 0
	}
	p.at++
	return rune(escapedBytes[i])
}

// codeUnit reads \uXXXX, if that comes next.
func (p *parser) codeUnit() (r rune, ok bool) {
	digits, ok := strings.CutPrefix(p.text[p.at:], `\u`)
	if !ok || len(digits) < 4 {
		return 0, false
	}
	unit, err := strconv.ParseUint(digits[:4], 16, 16)
	if err != nil {
		return 0, false
	}
	p.at += len(`\uXXXX`)
	return rune(unit), true
}
