package rules

import (
	"bytes"
	"errors"
	"io"
)

// A blanker turns a byte order mark, comments and trailing commas into as many spaces.
//
// Some bytes can be judged only by what follows them: a comma and a slash. Each is
// blanked at once and owed, and put back if it turns out to belong. An unclosed /* gets its slash back,
// so that the grammar refuses it.
type blanker struct {
	state      blankerState
	afterValue bool // a comma here would follow a value

	// The indexes of the bytes that are owed, or -1.
	comma, slash int

	onHidden func(next int) // may be nil; see RelaxedReader
}

type blankerState uint8

const (
	between blankerState = iota
	inString
	inEscape
	afterSlash
	inLineComment
	inBlockComment
	afterStar
)

// ByteOrderMark is U+FEFF in UTF-8.
const ByteOrderMark = "\ufeff"

func newBlanker() blanker { return blanker{comma: -1, slash: -1} }

// Relax returns a blanked copy of a document.
func Relax(data []byte) []byte {
	data = bytes.Clone(data)
	blankMark(data)
	b := newBlanker()
	b.blank(data, 0)
	b.finish(data)
	return data
}

func blankMark(data []byte) {
	if bytes.HasPrefix(data, []byte(ByteOrderMark)) {
		copy(data, "   ")
	}
}

// blank handles data[from:]. The bytes before from have been handled, and include those that are owed.
func (b *blanker) blank(data []byte, from int) {
	for i := from; i < len(data); i++ {
		c := data[i]
		switch b.state {
		case inString:
			// No string holds a line feed, so a line that is cut short does not turn the next ones inside out.
			switch c {
			case '"', '\n':
				b.state = between
			case '\\':
				b.state = inEscape
			}
		case inEscape:
			if b.state = inString; c == '\n' {
				b.state = between
			}
		case afterSlash:
			switch c {
			case '/':
				b.state, b.slash, data[i] = inLineComment, -1, ' '
			case '*':
				b.state, data[i] = inBlockComment, ' '
			default:
				b.state = between
				b.finish(data)
				b.token(data, i)
			}
		case between:
			b.token(data, i)
		default:
			b.comment(c)
			if c != '\n' {
				data[i] = ' '
			} else {
				b.noteHidden(i + 1)
			}
		}
	}
}

func (b *blanker) noteHidden(next int) {
	if b.onHidden != nil && (b.state == inBlockComment || b.state == afterStar) {
		b.onHidden(next)
	}
}

func (b *blanker) comment(c byte) {
	switch {
	case b.state == inLineComment:
		if c == '\n' || c == '\r' {
			b.state = between
		}
	case b.state == afterStar && c == '/':
		b.state, b.slash = between, -1
	case c == '*':
		b.state = afterStar
	default:
		b.state = inBlockComment
	}
}

// token handles a byte outside strings and comments.
func (b *blanker) token(data []byte, i int) {
	c := data[i]
	switch c {
	case ' ', '\t', '\r', '\n':
		return
	case '/':
		b.state, b.slash, data[i] = afterSlash, i, ' '
		return
	case ']', '}':
		b.comma = -1
	case '"':
		b.state = inString
	}
	b.finish(data)
	if c == ',' && b.afterValue {
		b.comma, data[i] = i, ' '
	}
	b.afterValue = c != ',' && c != ':' && c != '[' && c != '{'
}

// finish puts back what is owed.
func (b *blanker) finish(data []byte) {
	if b.comma >= 0 {
		data[b.comma], b.comma = ',', -1
	}
	if b.slash >= 0 {
		data[b.slash], b.slash = '/', -1
	}
}

// A relaxedReader holds back its text from the first byte that is owed. Only blanks follow such a byte,
// so when they fill the buffer they are passed on, and the byte that is put back comes that much later.
type relaxedReader struct {
	source io.Reader
	blanker
	buf           []byte
	base          int64 // the offset of buf[0]
	sent, handled int   // indexes in buf
	started       bool
	err           error

	signalsNumbers bool
	lastSent       byte
}

// ErrEndOfNumber is no failure. The reader from Filter returns it once, without data, if the last byte that it has
// delivered is a digit and it holds back the next one. That byte ends a number whatever it becomes, so the number
// can be delivered without waiting for more input.
var ErrEndOfNumber = errors.New("json: a number ends here")

const relaxedBufferSize = 32 << 10

// RelaxedReader returns the blanked text of source. onHidden gets the offset after each line that ends inside a comment.
func RelaxedReader(source io.Reader, onHidden func(next int64)) io.Reader {
	r := &relaxedReader{source: source, blanker: newBlanker()}
	r.onHidden = func(next int) { onHidden(r.base + int64(next)) }
	return r
}

func (r *relaxedReader) Read(p []byte) (int, error) {
	for r.sent == r.ready() {
		if r.signalsNumbers && r.sent < r.handled && '0' <= r.lastSent && r.lastSent <= '9' {
			r.lastSent = 0
			return 0, ErrEndOfNumber
		}
		if err := r.err; err != nil {
			r.err = nil
			return 0, err
		}
		r.fill()
	}
	n := copy(p, r.buf[r.sent:r.ready()])
	if r.sent += n; n > 0 {
		r.lastSent = p[n-1]
	}
	return n, nil
}

// ready returns the end of the text that is final.
func (r *relaxedReader) ready() int {
	switch {
	case r.comma >= 0:
		return r.comma
	case r.slash >= 0:
		return r.slash
	}
	return r.handled
}

func (r *relaxedReader) fill() {
	if r.buf == nil {
		r.buf = make([]byte, 0, relaxedBufferSize)
	}
	if r.sent == 0 && len(r.buf) == cap(r.buf) {
		r.postpone()
		return
	}
	if len(r.buf) == cap(r.buf) || r.sent == len(r.buf) {
		r.buf = r.buf[:copy(r.buf, r.buf[r.sent:])]
		r.comma, r.slash = max(r.comma-r.sent, -1), max(r.slash-r.sent, -1)
		r.base, r.handled, r.sent = r.base+int64(r.sent), r.handled-r.sent, 0
	}
	var n int
	n, r.err = r.source.Read(r.buf[len(r.buf):cap(r.buf)])
	r.buf = r.buf[:len(r.buf)+n]
	if !r.started {
		if len(r.buf) < len(ByteOrderMark) && bytes.HasPrefix([]byte(ByteOrderMark), r.buf) && r.err != io.EOF {
			return
		}
		r.started = true
		blankMark(r.buf)
	}
	r.blank(r.buf, r.handled)
	r.handled = len(r.buf)
	if r.err == io.EOF {
		r.finish(r.buf)
		r.noteHidden(len(r.buf))
	}
}

// postpone moves what is owed to the end of a buffer that holds nothing else but blanks.
func (r *relaxedReader) postpone() {
	if r.comma >= 0 {
		r.comma = len(r.buf) - 2
	}
	if r.slash >= 0 {
		r.slash = len(r.buf) - 1
	}
}
