package encode

import (
	"errors"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/path"
)

// A TextWriter adds to a string that a Writer has opened.
type TextWriter struct {
	w      *Writer     // nil once err is set
	err    error       // of every later Write
	after  expectation // what the Writer takes behind the string
	closed bool
	cut    []byte // the start of a character that the last write has ended in
}

var (
	errTextOpen   = errors.New("a TextWriter was not closed")
	errTextClosed = errors.New("json: TextWriter used after its Close, its codec's call, or a Reset of its Writer")
)

// TextWriter opens a string.
func (w *Writer) TextWriter() *TextWriter {
	if !w.begin() {
		return &TextWriter{err: w.Err()}
	}
	w.text = &TextWriter{w: w, after: w.next}
	w.b, w.next = append(w.b, '"'), moreText
	return w.text
}

// isOpen reports whether the Writer still stands in t's string. If not, it sets t.err.
func (t *TextWriter) isOpen() bool {
	switch w := t.w; {
	case w == nil:
		return false
	case w.text == t && w.next == moreText:
		return true
	case w.text == t && w.next == failed:
		t.w, t.err = nil, w.err
	default:
		t.w, t.err = nil, errTextClosed
	}
	return false
}

// textPart is the most text that is escaped before the next look at whether the buffer is full.
const textPart = 8 << 10

// Write escapes p.
func (t *TextWriter) Write(p []byte) (n int, err error) {
	for n < len(p) && t.isOpen() {
		if len(t.cut) > 0 {
			t.add(append(t.cut, p[n]))
			n++
			continue
		}
		part := p[n:min(n+textPart, len(p))]
		t.add(part)
		n += len(part)
	}
	t.isOpen()
	return n, t.err
}

// add escapes the whole characters of part, and keeps the rest.
func (t *TextWriter) add(part []byte) {
	w, whole := t.w, path.WholeCharacters(part)
	w.escape(part[:whole])
	t.cut = append(t.cut[:0], part[whole:]...)
	if w.isFull() {
		w.spill()
	}
}

// escape appends text to the open string.
func (w *Writer) escape(text []byte) {
	start := len(w.b)
	w.b = appendString(w.b, layout.String(text), &w.e.quoter)
	w.b = append(w.b[:start], w.b[start+1:len(w.b)-1]...)
}

// Close ends the string. After that it does nothing.
func (t *TextWriter) Close() error {
	if t.isOpen() {
		w := t.w
		w.escape(t.cut)
		w.b, w.next, w.text = append(w.b, '"'), t.after, nil
		t.w, t.err, t.closed = nil, errTextClosed, true
	}
	if t.closed {
		return nil
	}
	return t.err
}
