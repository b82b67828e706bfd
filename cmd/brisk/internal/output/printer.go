// Package output prints tokens as they were written, with new spacing.
package output

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/briskjson/json"
	"github.com/briskjson/json/cmd/brisk/internal/terminal"
	"github.com/briskjson/json/internal/format"
	"github.com/briskjson/json/internal/rules"
	"github.com/briskjson/json/internal/stream"
	"github.com/briskjson/json/internal/text"
)

// A Style says how values are printed.
type Style struct {
	Indent bool
	Margin string // what a level is indented by
	Depth  int    // so many levels lie around each value
	Raw    bool   // a string on its own is printed without quotes and escapes
	Color  bool
	Safe   bool // characters that a terminal would act on are escaped
}

// A Printer buffers output. What has not been committed is written only if it grows large,
// so that a fault in the input seldom leaves half a value behind.
type Printer struct {
	Style
	w         io.Writer // is nil for a buffer
	flushSize int
	buf       []byte
	written   int64 // the bytes before buf
	committed int
	err       error
	inObject  []bool // for each open container
	margins   string // a line end and as many margins as have been needed
	whole     bytes.Reader
	tokens    *stream.Decoder // of whole
}

const (
	writeSize = 64 << 10
	mostHeld  = 1 << 20
)

// NewPrinter returns a Printer that writes to w.
func NewPrinter(w io.Writer, style Style) *Printer {
	return &Printer{Style: style, w: w, flushSize: writeSize}
}

// NewBuffer returns a Printer that keeps its output, and fails once that has reached about the given size.
func NewBuffer(style Style, size int) *Printer { return &Printer{Style: style, flushSize: size} }

var errFull = errors.New("the buffer is full")

// Bytes returns the output of a buffer.
func (p *Printer) Bytes() []byte { return p.buf }

// Reset makes text the output of a buffer.
func (p *Printer) Reset(text []byte) { p.buf, p.committed = text, len(text) }

// Block prints and commits the output of another Printer.
func (p *Printer) Block(text []byte) error {
	if len(text) == 0 {
		return p.err
	}
	if len(text) < writeSize {
		p.buf = append(p.buf, text...)
		return p.Commit()
	}
	p.committed = len(p.buf)
	if p.Flush() == nil {
		_, p.err = p.w.Write(text)
		p.written += int64(len(text))
	}
	return p.err
}

// Verbatim prints text as it is, except for what a terminal would act on.
func (p *Printer) Verbatim(text []byte) {
	if p.Safe {
		text = []byte(terminal.Escape(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n\t"))
	}
	p.buf = append(p.buf, text...)
}

// Text prints s as it is.
func (p *Printer) Text(s string) { p.buf = append(p.buf, s...) }

// Commit says that what has been printed stands. It returns the first error of the writer.
func (p *Printer) Commit() error {
	p.committed = len(p.buf)
	if p.committed < p.flushSize {
		return p.err
	}
	return p.Flush()
}

// Offset returns how many bytes have been printed.
func (p *Printer) Offset() int64 { return p.written + int64(len(p.buf)) }

// TakeBack removes what has been printed from an Offset on, and reports whether none of that had been committed.
func (p *Printer) TakeBack(offset int64) bool {
	if offset < p.written+int64(p.committed) {
		return false
	}
	p.buf = p.buf[:offset-p.written]
	return true
}

// Flush writes what has been committed.
func (p *Printer) Flush() error {
	if p.w == nil {
		return errFull
	}
	if p.committed > 0 && p.err == nil {
		_, p.err = p.w.Write(p.buf[:p.committed])
	}
	p.written += int64(p.committed)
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

// Whole prints a valid value that is in memory.
func (p *Printer) Whole(value []byte) error {
	switch c := value[0]; {
	case c != '{' && c != '[':
		p.scalar(value)
		return nil
	case p.Color || p.Safe:
	case !p.Indent:
		p.buf = format.AppendCompact(p.buf, value, format.EscapeNothing)
		return nil
	case p.indentsToLittle(value):
		indented, err := format.Style{Prefix: p.margin(0)[1:], Indent: p.Margin}.Append(p.buf, value)
		if err == nil {
			p.buf = indented
		}
		return err
	}
	if p.tokens == nil {
		p.tokens = new(stream.Decoder)
		p.tokens.Init(&p.whole, nil, new(rules.Rules))
	}
	p.whole.Reset(value)
	p.tokens.Reset(&p.whole)
	token, err := p.tokens.NextToken()
	if err != nil {
		return err
	}
	return p.Value(token, p.tokens)
}

// indentsToLittle reports whether a value can be indented in one go. Deep nesting can make it thousands of times as large.
func (p *Printer) indentsToLittle(value []byte) bool {
	mostLevels := int64(p.Depth + bytes.Count(value, []byte{'{'}) + bytes.Count(value, []byte{'['}))
	return mostLevels*int64(len(p.Margin))*int64(len(value)) <= 4*mostHeld
}

// Line prints a valid value and a line end, and commits them.
func (p *Printer) Line(value []byte) error {
	if c := value[0]; c != '{' && c != '[' && !p.Raw && !p.Color && !p.Safe {
		p.buf = append(p.buf, value...)
	} else if err := p.Whole(value); err != nil {
		return err
	}
	p.buf = append(p.buf, '\n')
	return p.Commit()
}

// NextElement prints a valid value as one more element of the array around it, and commits it.
func (p *Printer) NextElement(value []byte) error {
	p.buf = append(p.buf, ',')
	if p.Indent {
		p.Text(p.margin(0))
	}
	if err := p.Whole(value); err != nil {
		return err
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
	if c := token[0]; c != '{' && c != '[' {
		p.scalar(token)
		return nil
	}
	open, inObject, due := p.inObject[:0], false, nothingDue
	for buf, isDecorated := p.buf, p.Color || p.Safe; ; {
		if c := token[0]; c == '}' || c == ']' {
			inObject, open = open[len(open)-1], open[:len(open)-1]
			if p.Indent && due != lineDue {
				buf = append(buf, p.margin(len(open))...)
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
					buf = append(buf, p.margin(len(open))...)
				}
			}
			due = commaDue
			if isName {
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
		if len(open) == 0 {
			p.buf, p.inObject = buf, open
			return nil
		}
		if d.Ready() && len(buf) < mostHeld {
			token = d.Pop()
			continue
		}
		p.buf = buf // reading may flush it
		err = p.Spill()
		if err == nil {
			token, err = d.NextToken()
		}
		buf = p.buf
		if err != nil {
			return err
		}
	}
}

// margin returns the text that starts a line inside so many containers of a value.
func (p *Printer) margin(levels int) string {
	size := 1 + (p.Depth+levels)*len(p.Margin)
	if len(p.margins) < size {
		p.margins = "\n" + strings.Repeat(p.Margin, 2*(p.Depth+levels))
	}
	return p.margins[:size]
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

// scalar prints one that stands on its own.
func (p *Printer) scalar(token []byte) {
	switch isRaw := p.Raw && token[0] == '"'; {
	case isRaw && p.Safe:
		p.Text(terminal.Escape(string(AppendUnquoted(nil, token)), "\n\t"))
	case isRaw:
		p.buf = AppendUnquoted(p.buf, token)
	case p.Color || p.Safe:
		p.buf = p.appendDecorated(p.buf, token, false)
	default:
		p.buf = append(p.buf, token...)
	}
}

// AppendUnquoted appends the value of a valid string token. Bytes that are not UTF-8 stay as they are.
func AppendUnquoted(dst, token []byte) []byte {
	if bytes.IndexByte(token, '\\') < 0 {
		return append(dst, token[1:len(token)-1]...)
	}
	if text.IsUTF8(token) {
		dst, _, _ = text.AppendUnquoted(dst, token[1:])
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
