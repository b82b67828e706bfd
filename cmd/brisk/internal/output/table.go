package output

import (
	"bytes"
	"encoding/binary"
	"math"
	"unicode/utf8"

	"github.com/briskjson/json/cmd/brisk/internal/terminal"
	"github.com/briskjson/json/internal/format"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/rules"
)

// A Table prints rows as CSV, quoted as RFC 4180 says. Each row ends with a line feed.
type Table struct {
	printer   *Printer
	separator byte
	verbatim  bool
	content   []byte // of the current cell
}

// NewTable returns a Table that prints through p. Unless it is verbatim, it keeps a spreadsheet from taking text for a formula.
func NewTable(p *Printer, separator byte, verbatim bool) *Table {
	return &Table{printer: p, separator: separator, verbatim: verbatim}
}

// mayStartFormula has the first bytes of the cells for which isFormula can hold.
var mayStartFormula = [256]bool{'=': true, '+': true, '-': true, '@': true, '\t': true, '\r': true, 0xEF: true}

// isFormula reports whether a spreadsheet would run a cell. It drops a byte order mark, and takes a number for one.
func isFormula(content []byte) bool {
	if !mayStartFormula[content[0]] || number.End(content, 0) == len(content) {
		return false
	}
	content = bytes.TrimLeft(content, rules.ByteOrderMark)
	return len(content) > 0 && content[0] < utf8.RuneSelf && mayStartFormula[content[0]]
}

// Header prints and commits a row of names.
func (t *Table) Header(names []string) error {
	start := len(t.printer.buf)
	for _, name := range names {
		t.text([]byte(name))
		t.printer.buf = append(t.printer.buf, t.separator)
	}
	return t.endRow(start)
}

// Row prints and commits a row of valid JSON values, where nil stands for an absent one.
func (t *Table) Row(values [][]byte) error {
	p := t.printer
	start := len(p.buf)
	for _, value := range values {
		switch {
		case value == nil, value[0] == 'n':
		case value[0] == '"':
			t.stringCell(value)
		case value[0] == '{', value[0] == '[':
			t.content = format.AppendCompact(t.content[:0], value, format.EscapeNothing)
			t.text(t.content)
		default:
			p.buf = append(p.buf, value...)
		}
		p.buf = append(p.buf, t.separator)
	}
	return t.endRow(start)
}

// endRow replaces the separator after the last cell by a line end.
func (t *Table) endRow(start int) error {
	p := t.printer
	p.buf = p.buf[:len(p.buf)-1]
	if len(p.buf) == start {
		p.Text(`""`) // Readers pass over an empty line.
	}
	p.buf = append(p.buf, '\n')
	return p.Commit()
}

func (t *Table) stringCell(token []byte) {
	p, inside := t.printer, token[1:len(token)-1]
	// Without an escape, only the separator can call for quotes, and the token has them already.
	switch hasEscape, hasSeparator := holds(inside, '\\', t.separator); {
	case hasEscape || p.Safe || mayStartFormula[token[1]]:
		t.content = AppendUnquoted(t.content[:0], token)
		t.text(t.content)
	case hasSeparator || len(inside) == 0:
		p.buf = append(p.buf, token...)
	default:
		p.buf = append(p.buf, inside...)
	}
}

func (t *Table) text(content []byte) {
	if len(content) == 0 {
		t.printer.Text(`""`) // An empty cell without quotes stands for null.
		return
	}
	p, isGuarded := t.printer, !t.verbatim && isFormula(content)
	if p.Safe {
		content = []byte(terminal.Escape(string(content), "\n\t"))
	}
	hasQuote, hasSeparator := holds(content, '"', t.separator)
	isQuoted := hasQuote || hasSeparator
	if !isQuoted {
		hasReturn, hasFeed := holds(content, '\r', '\n')
		isQuoted = hasReturn || hasFeed
	}
	buf := p.buf
	if isQuoted {
		buf = append(buf, '"')
	}
	if isGuarded {
		buf = append(buf, '\'')
	}
	if hasQuote {
		buf = appendDoubled(buf, content)
	} else {
		buf = append(buf, content...)
	}
	if isQuoted {
		buf = append(buf, '"')
	}
	p.buf = buf
}

// holds reports whether text has the byte a, and whether it has b. Neither is zero.
func holds(text []byte, a, b byte) (hasA, hasB bool) {
	const ones, highs, longest = layout.Ones, layout.Highs, 32
	if len(text) > longest || cap(text) < longest {
		return bytes.IndexByte(text, a) >= 0, bytes.IndexByte(text, b) >= 0
	}
	// For a short text two calls would take longer than its words do.
	var marksA, marksB uint64
	for i, room := 0, text[:longest]; i < len(text); i += 8 {
		word := binary.LittleEndian.Uint64(room[i:]) &^ (math.MaxUint64 << uint(8*(len(text)-i)))
		x, y := word^ones*uint64(a), word^ones*uint64(b)
		marksA, marksB = marksA|(x-ones)&^x, marksB|(y-ones)&^y
	}
	return marksA&highs != 0, marksB&highs != 0
}

// appendDoubled appends content with each quote twice.
func appendDoubled(buf, content []byte) []byte {
	for {
		end := bytes.IndexByte(content, '"') + 1
		if end == 0 {
			return append(buf, content...)
		}
		buf, content = append(append(buf, content[:end]...), '"'), content[end:]
	}
}
