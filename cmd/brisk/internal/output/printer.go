// Package output prints tokens as they were written, with new spacing.
package output

import (
	"io"
	"unicode/utf8"

	"github.com/briskjson/json"
	"github.com/briskjson/json/cmd/brisk/internal/terminal"
	"github.com/briskjson/json/internal/stream"
)

// A Style says how values are printed.
type Style struct {
	Indent bool
	Raw    bool // a string on its own is printed without quotes and escapes
	Color  bool
	Safe   bool // characters that a terminal would act on are escaped
}

// A Printer buffers output. What has not been committed is written only if it grows large,
// so that a fault in the input seldom leaves half a value behind.
type Printer struct {
	Style
	w         io.Writer
	buf       []byte
	committed int
	err       error
	inObject  []bool // for each open container
}

const (
	writeSize = 64 << 10
	mostHeld  = 1 << 20
)

// NewPrinter returns a Printer that writes to w.
func NewPrinter(w io.Writer, style Style) *Printer { return &Printer{Style: style, w: w} }

// Text prints s as it is.
func (p *Printer) Text(s string) { p.buf = append(p.buf, s...) }

// Commit says that what has been printed stands. It returns the first error of the writer.
func (p *Printer) Commit() error {
	if p.committed = len(p.buf); p.committed < writeSize {
		return p.err
	}
	return p.Flush()
}

// Flush writes what has been committed.
func (p *Printer) Flush() error {
	if p.committed > 0 && p.err == nil {
		_, p.err = p.w.Write(p.buf[:p.committed])
	}
	p.buf, p.committed = p.buf[:copy(p.buf, p.buf[p.committed:])], 0
	return p.err
}

// Spill writes what has not been committed too, if that is much.
func (p *Printer) Spill() error {
	if len(p.buf) < mostHeld {
		return nil
	}
	return p.Commit()
}

// What the last token calls for before the next one.
const (
	nothingDue = iota
	lineDue    // after an opening bracket
	commaDue
	colonDue
)

// Value prints the value that starts with token and goes on in d.
func (p *Printer) Value(token []byte, d *stream.Decoder) (err error) {
	if p.Raw && token[0] == '"' {
		p.raw(token)
		return nil
	}
	open, inObject, due := p.inObject[:0], false, nothingDue
	for isDecorated := p.Color || p.Safe; ; {
		buf := p.buf
		if c := token[0]; c == '}' || c == ']' {
			inObject, open = open[len(open)-1], open[:len(open)-1]
			if p.Indent && due != lineDue {
				buf = appendMargin(buf, len(open))
			}
			buf, due = append(buf, c), commaDue
		} else {
			isName := inObject && due != colonDue
			switch {
			case due == colonDue && p.Indent:
				buf = append(buf, ':', ' ')
			case due == colonDue:
				buf = append(buf, ':')
			case due == commaDue:
				buf = append(buf, ',')
				fallthrough
			case due == lineDue:
				if p.Indent {
					buf = appendMargin(buf, len(open))
				}
			}
			if due = commaDue; isName {
				due = colonDue
			}
			switch {
			case c == '{' || c == '[':
				buf, open, inObject, due = append(buf, c), append(open, inObject), c == '{', lineDue
			case isDecorated:
				buf = p.appendDecorated(buf, token, isName)
			default:
				buf = append(buf, token...)
			}
		}
		if p.buf = buf; len(open) == 0 {
			p.inObject = open
			return nil
		}
		if err := p.Spill(); err != nil {
			return err
		}
		if d.Ready() {
			token = d.Pop()
		} else if token, err = d.NextToken(); err != nil {
			return err
		}
	}
}

// appendMargin starts a line inside depth containers.
func appendMargin(buf []byte, depth int) []byte {
	const spaces = "                "
	buf = append(buf, '\n')
	end := len(buf) + 2*depth
	for len(buf) < end {
		buf = append(buf, spaces...)
	}
	return buf[:end]
}

func (p *Printer) appendDecorated(buf, token []byte, isName bool) []byte {
	text := string(token)
	if p.Safe {
		text = terminal.Escape(text, "")
	}
	color := terminal.Cyan
	switch {
	case !p.Color:
		return append(buf, text...)
	case isName:
		color = terminal.Blue
	case token[0] == '"':
		color = terminal.Green
	case token[0] == 'n':
		color = terminal.Faint
	}
	return append(append(append(buf, color...), text...), terminal.Plain...)
}

func (p *Printer) raw(token []byte) {
	start := len(p.buf)
	p.buf = AppendUnquoted(p.buf, token)
	if p.Safe {
		p.buf = append(p.buf[:start], terminal.Escape(string(p.buf[start:]), "\n\t")...)
	}
}

// AppendUnquoted appends the value of a valid string token. Bytes that are not UTF-8 stay as they are.
func AppendUnquoted(dst, token []byte) []byte {
	if utf8.Valid(token) {
		dst, _ = json.AppendUnquote(dst, token)
		return dst
	}
	run := []byte{'"'}
	for rest := token[1:]; len(rest) > 0; {
		c, size := utf8.DecodeRune(rest)
		if c == utf8.RuneError && size == 1 {
			dst, _ = json.AppendUnquote(dst, append(run, '"'))
			dst, run = append(dst, rest[0]), run[:1]
		} else {
			run = append(run, rest[:size]...)
		}
		rest = rest[size:]
	}
	dst, _ = json.AppendUnquote(dst, run)
	return dst
}
