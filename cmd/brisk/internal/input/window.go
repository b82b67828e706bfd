package input

import (
	"bytes"
	"io"
	"unicode/utf8"

	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/rules"
	"github.com/briskjson/json/internal/text"
)

// A window is the part of the text that is in memory. Offsets count from the start of the text.
type window struct {
	source io.Reader
	buf    []byte
	base   int64        // the offset of buf[0]
	end    int64        // of the whole characters in buf; at most three more bytes follow
	err    error        // why nothing more will come
	lines  path.Tracker // counts lines and columns, and is at base or later

	linesBefore, columnsBefore int64 // of the place where lines was last reset
	beforeRead                 func() error

	endsNumber bool  // the last read has told that the digit before end is the last of its number
	validTo    int64 // how far isUTF8 has found UTF-8
}

const (
	firstReadSize = 4 << 10
	readSize      = 128 << 10 // what one read brings stays in the cache until it has been printed
)

func (w *window) text(from, to int64) []byte { return w.buf[from-w.base : to-w.base] }

// fill reads once, and reports whether there may be more to look at.
func (w *window) fill() bool {
	if w.err == nil && w.beforeRead != nil {
		w.err = w.beforeRead()
	}
	if w.err != nil {
		return false
	}
	size := int(min(firstReadSize+w.end, readSize))
	if cap(w.buf)-len(w.buf) < size {
		w.buf = append(make([]byte, 0, 2*max(len(w.buf), size)), w.buf...)
	}
	var n int
	n, w.err = w.source.Read(w.buf[len(w.buf):][:size])
	w.endsNumber = w.err == rules.ErrEndOfNumber
	if w.endsNumber {
		w.err = nil
	}
	w.buf = w.buf[:len(w.buf)+n]
	whole := len(w.buf)
	if w.err == nil {
		whole = path.WholeCharacters(w.buf)
	}
	w.end = w.base + int64(whole)
	return true
}

// isWorthDropping reports whether moving the text after offset costs no more than reading what is before it did.
func (w *window) isWorthDropping(offset int64) bool { return offset-w.base > w.end-offset }

// drop forgets the text before offset.
func (w *window) drop(offset int64) {
	if w.lines.Offset() < offset {
		w.locate(offset)
	}
	w.buf = w.buf[:copy(w.buf, w.buf[offset-w.base:])]
	w.base = offset
}

// locate returns the line and column of offset, from 1. Offsets must not go back from call to call.
func (w *window) locate(offset int64) (line, column int64) {
	w.lines.Feed(w.text(w.lines.Offset(), offset))
	line, column = w.lines.Position()
	if line == 1 {
		column += w.columnsBefore
	}
	return w.linesBefore + line, column
}

// isUTF8 reports whether the text between two offsets is, and else leaves validTo at the first wrong byte.
// It looks ahead through the whole window, which is faster than record by record.
func (w *window) isUTF8(from, to int64) bool {
	if w.validTo < to {
		w.validTo = max(w.validTo, from)
		w.validTo += int64(validPrefix(w.text(w.validTo, w.end)))
	}
	return to <= w.validTo
}

// validPrefix returns the length of the valid UTF-8 at the start of data. It takes time in proportion to that length.
func validPrefix(data []byte) (n int) {
	const stretch = 1 << 10
	for n < len(data) {
		part := data[n:min(n+stretch, len(data))]
		part = part[:path.WholeCharacters(part)]
		if len(part) == 0 || !text.IsUTF8(part) {
			break
		}
		n += len(part)
	}
	for n < len(data) {
		c, size := utf8.DecodeRune(data[n:])
		if c == utf8.RuneError && size == 1 {
			break
		}
		n += size
	}
	return n
}

// lineAt reads on until it has the line that starts at from, or until limit. It returns that much
// of the line, and the offset after it.
func (w *window) lineAt(from, limit int64) (line []byte, next int64) {
	for searched := from; ; {
		if i := bytes.IndexByte(w.text(searched, w.end), '\n'); i >= 0 {
			next = searched + int64(i) + 1
			return w.text(from, next), next
		}
		searched = w.end
		if searched >= limit || !w.fill() {
			return w.text(from, searched), searched
		}
	}
}

// isEnd reports whether the text is known to end at offset.
func (w *window) isEnd(offset int64) bool { return offset == w.end && w.err != nil }
