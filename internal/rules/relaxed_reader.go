package rules

import (
	"bytes"
	"errors"
	"io"

	"github.com/briskjson/json/internal/path"
)

// ErrEndOfNumber is no failure. A relaxed reader returns it once, without data, if the last byte that it has
// delivered is a digit and it holds back the next one. That byte ends a number whatever it becomes, so the number
// can be delivered without waiting for more input.
var ErrEndOfNumber = errors.New("json: a number ends here")

// A relaxedReader blanks the text of its source, and holds it back from the first undecided byte on. Only blanks
// follow such a byte. When they fill the buffer they are passed on, and the byte is postponed until after them.
type relaxedReader struct {
	source io.Reader
	blanker
	buf           []byte
	base          int64 // This is the offset of buf[0].
	sent, handled int   // So many bytes of buf have been passed on, and so many have been blanked.
	pastMark      bool  // It is known whether the text starts with a byte order mark.
	err           error // The source has returned this error, which is due after the text that is ready.

	lastSent byte
}

const (
	// pieceSize is the most text that is read or held back at a time.
	pieceSize = 32 << 10
	// minDirectRead is the least room for which the source reads straight into the caller's buffer.
	minDirectRead = 512
)

// RelaxedReader returns the blanked text of source. OnHiddenLine gets the offset after each line that ends inside a /* comment.
// The caller must expect ErrEndOfNumber.
func RelaxedReader(source io.Reader, onHiddenLine func(next int64)) io.Reader {
	r := &relaxedReader{source: source, blanker: newBlanker()}
	r.onHiddenLine = func(next int) { onHiddenLine(r.base + int64(next)) }
	return r
}

// HasRefusedComment reports whether reader is a result of Filter that has met a // comment which the grammar will refuse.
func HasRefusedComment(reader io.Reader) bool {
	r, isRelaxed := reader.(*relaxedReader)
	return isRelaxed && r.hasRefused
}

func (r *relaxedReader) Read(p []byte) (n int, err error) {
	for n == 0 && len(p) > 0 {
		switch {
		case r.sent < r.ready():
			n = copy(p, r.buf[r.sent:r.ready()])
			r.sent += n
		case r.sent < r.handled && '0' <= r.lastSent && r.lastSent <= '9':
			r.lastSent = 0
			return 0, ErrEndOfNumber
		case r.err != nil:
			err, r.err = r.err, nil
			return 0, err
		case r.sent == len(r.buf) && len(p) >= minDirectRead:
			n = r.readDirectly(p)
		default:
			r.fill()
		}
	}
	if n > 0 {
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

// readDirectly reads and blanks text in p while buf has none, and returns how much of it is final.
// Only the rest is copied to buf.
func (r *relaxedReader) readDirectly(p []byte) int {
	r.dropSent(r.buf)
	own := r.buf
	r.buf = p[:0:min(len(p), pieceSize)]
	r.readPiece()
	n := r.ready()
	r.sent = n
	r.dropSent(own)
	return n
}

// fill reads and blanks more text in buf.
func (r *relaxedReader) fill() {
	switch {
	case cap(r.buf) < pieceSize:
		r.dropSent(make([]byte, 0, pieceSize))
	case r.sent == 0 && len(r.buf) == pieceSize:
		r.postpone()
		return
	case len(r.buf) == pieceSize || r.sent == len(r.buf):
		r.dropSent(r.buf)
	}
	r.readPiece()
}

// dropSent moves the text that has not been passed on to the start of into, which becomes the buffer.
func (r *relaxedReader) dropSent(into []byte) {
	r.buf = append(into[:0], r.buf[r.sent:]...)
	r.comma, r.slash = max(r.comma-r.sent, -1), max(r.slash-r.sent, -1)
	r.base, r.handled, r.sent = r.base+int64(r.sent), r.handled-r.sent, 0
}

// readPiece reads once into the room of buf, and blanks what has come.
func (r *relaxedReader) readPiece() {
	var n int
	n, r.err = r.source.Read(r.buf[len(r.buf):min(cap(r.buf), pieceSize)])
	r.buf = r.buf[:len(r.buf)+n]
	if !r.pastMark {
		if len(r.buf) < len(ByteOrderMark) && bytes.HasPrefix([]byte(ByteOrderMark), r.buf) && r.err != io.EOF {
			return
		}
		r.pastMark = true
		blankMark(r.buf)
	}
	whole := max(path.WholeCharacters(r.buf), r.handled)
	r.blank(r.buf[:whole], r.handled)
	r.handled = whole
	if r.state != inLineComment || r.err == io.EOF { // There, a character that is cut waits for its other bytes.
		r.blank(r.buf, whole)
		r.handled = len(r.buf)
	}
	if r.err == io.EOF {
		r.keepUndecided(r.buf)
		r.noteHiddenLine(len(r.buf))
	}
}

// postpone moves the undecided bytes to the end of a buffer that holds nothing else but blanks.
func (r *relaxedReader) postpone() {
	if r.comma >= 0 {
		r.blankComma(r.buf)
		r.comma = r.handled - 2
	}
	if r.slash >= 0 {
		r.slash = r.handled - 1
	}
}
