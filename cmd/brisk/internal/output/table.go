package output

import (
	"bytes"
	"strings"

	"github.com/briskjson/json/cmd/brisk/internal/terminal"
	"github.com/briskjson/json/internal/format"
)

// A Table prints rows as CSV, quoted as RFC 4180 says. Each row ends with a line feed.
type Table struct {
	printer     *Printer
	separator   byte
	verbatim    bool
	needsQuotes [256]bool
	content     []byte // of the current cell
}

// NewTable returns a Table that prints through p. Unless it is verbatim, it keeps a spreadsheet from taking text for a formula.
func NewTable(p *Printer, separator byte, verbatim bool) *Table {
	t := &Table{printer: p, separator: separator, verbatim: verbatim}
	for _, c := range []byte{separator, '"', '\r', '\n'} {
		t.needsQuotes[c] = true
	}
	return t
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
	if p.buf = p.buf[:len(p.buf)-1]; len(p.buf) == start {
		p.Text(`""`) // Readers pass over an empty line.
	}
	p.buf = append(p.buf, '\n')
	return p.Commit()
}

func (t *Table) stringCell(token []byte) {
	t.content = AppendUnquoted(t.content[:0], token)
	t.text(t.content)
}

// formulaStarts are the characters by which a spreadsheet takes a cell for a formula.
const formulaStarts = "=+-@\t\r"

func (t *Table) text(content []byte) {
	if len(content) == 0 {
		return
	}
	p := t.printer
	isGuarded := !t.verbatim && content[0] <= '@' && strings.IndexByte(formulaStarts, content[0]) >= 0
	if p.Safe {
		content = []byte(terminal.Escape(string(content), "\n\t"))
	}
	plain := 0
	for plain < len(content) && !t.needsQuotes[content[plain]] {
		plain++
	}
	buf, isQuoted := p.buf, plain < len(content)
	if isQuoted {
		buf = append(buf, '"')
	}
	if isGuarded {
		buf = append(buf, '\'')
	}
	if isQuoted {
		buf = append(appendDoubled(buf, content), '"')
	} else {
		buf = append(buf, content...)
	}
	p.buf = buf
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
