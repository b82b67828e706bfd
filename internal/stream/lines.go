package stream

import (
	"bytes"
	"io"
)

// A LineReader cuts a stream into runs of whole lines.
type LineReader struct {
	window
	limit    int // the most bytes of one value to hold, or 0
	searched int // the unread bytes known to hold no line feed
}

// lineAllowance is what a line may have besides a value of the limit's size: a byte order mark, a
// carriage return and some blanks.
const lineAllowance = 1 << 10

// NewLineReader returns a reader of runs of up to about size bytes.
func NewLineReader(r io.Reader, size, limit int) *LineReader {
	return &LineReader{window: window{reader: r, steady: size}, limit: limit}
}

// Next returns the lines that one read completes, valid until the next call, and their offset. Each has its
// line feed, unless it is the last of the stream. For a line beyond the limit, which is passed, lines is empty.
func (l *LineReader) Next() (lines []byte, offset int64, err error) {
	for {
		l.lend()
		unread := l.unread()
		offset = l.offset()
		if i := bytes.LastIndexByte(unread[l.searched:], '\n'); i >= 0 {
			lines, l.searched = l.take(0, l.searched+i+1), 0
			return lines, offset, nil
		}
		if l.searched = len(unread); l.limit > 0 && l.searched-lineAllowance > l.limit {
			l.passLine()
			return nil, offset, nil
		}
		switch err := l.fill(); {
		case err == io.EOF && l.searched > 0:
			l.pending, lines, l.searched = err, l.take(0, l.searched), 0
			return lines, offset, nil
		case err != nil:
			return nil, offset, err
		}
	}
}

// passLine drops the rest of a line. An error of the reader waits for the next call.
func (l *LineReader) passLine() {
	for l.searched = 0; ; {
		if i := bytes.IndexByte(l.unread(), '\n'); i >= 0 {
			l.pos += i + 1
			return
		}
		l.pos = len(l.buf)
		if err := l.fill(); err != nil {
			l.pending = err
			return
		}
	}
}
