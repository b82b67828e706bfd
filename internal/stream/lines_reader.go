package stream

import (
	"bytes"
	"io"

	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/rules"
	"github.com/briskjson/json/internal/scan"
)

// A lineReader cuts a stream into runs of whole lines. After an error of its reader it can go on without loss.
type lineReader struct {
	window
	limit    int  // No more bytes of one value are held. Zero stands for no limit.
	searched int  // So many of the unread bytes are known to hold no line feed.
	dropping bool // The bytes up to the next line feed belong to a line that was too long.
}

// lineAllowance is what a line may have besides a value of the limit's size: a byte order mark, a
// carriage return and some blanks.
const lineAllowance = 1 << 10

// next returns the lines that one read completes, valid until the next call, and their offset. Each has its line
// feed, unless it is the last of the stream. For a line beyond the limit, which is dropped, it returns
// errTooLarge and as much of the line as has been read.
func (l *lineReader) next() (lines []byte, offset int64, err error) {
	for {
		l.markExposed()
		if l.dropping {
			_, rest, found := bytes.Cut(l.unread(), lineFeed)
			l.pos, l.dropping = len(l.buf)-len(rest), !found
		}
		unread := l.unread()
		offset = l.offset()
		if i := bytes.LastIndexByte(unread[l.searched:], '\n'); i >= 0 {
			lines, l.searched = l.take(0, l.searched+i+1), 0
			return lines, offset, nil
		}
		l.searched = len(unread)
		if l.limit > 0 && l.searched-lineAllowance > l.limit {
			l.searched, l.dropping = 0, true
			return unread[:path.WholeCharacters(unread)], offset, errTooLarge
		}
		switch err := l.fill(); {
		case err == io.EOF && l.searched > 0:
			l.markExposed()
			l.deferredErr, lines, l.searched = err, l.take(0, l.searched), 0
			return lines, offset, nil
		case err != nil:
			return nil, offset, err
		}
	}
}

var lineFeed = []byte("\n")

// A lineRun is a number of whole lines of a stream.
type lineRun struct {
	text   []byte
	offset int64
	number int // This is the number of the first line.
}

// TrimLine returns a line without its line end and its byte order mark, and the length of that mark.
// Any line may have one, since files get concatenated.
func TrimLine(line []byte) (text []byte, start int) {
	text = bytes.TrimPrefix(line, []byte(rules.ByteOrderMark))
	return bytes.TrimSuffix(bytes.TrimSuffix(text, []byte("\n")), []byte("\r")), len(line) - len(text)
}

// decodeNext removes the lines up to the first with a value from r, and decodes that into v.
// Its results are those of LineDecoder.Decode.
func (r *lineRun) decodeNext(decoder LineDecoder, v any) (found, exposed bool, err error) {
	for len(r.text) > 0 && !found {
		whole := r.text
		if i := bytes.IndexByte(whole, '\n'); i >= 0 {
			whole = whole[:i+1]
		}
		text, start := TrimLine(whole)
		line := Line{text, r.offset + int64(start), r.number, start > 0}
		r.text, r.offset, r.number = r.text[len(whole):], r.offset+int64(len(whole)), r.number+1
		if scan.Blanks(text, 0) < len(text) {
			found, exposed, err = decoder.Decode(line, v)
		}
	}
	return found, exposed, err
}
