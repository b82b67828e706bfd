package input

import (
	"bufio"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"unicode/utf16"
	"unicode/utf8"
)

// A Form says how a file was saved.
type Form struct {
	Gzip     *gzip.Header // nil if the file is not compressed
	Encoding string       // such as "UTF-16LE"; empty for UTF-8 without a byte order mark
}

const (
	byteOrderMark = "\ufeff"
	markedUTF8    = "UTF-8 with a byte order mark"
)

// otherPackings are the files that are worth a better message than one about their first byte.
var otherPackings = [...]struct{ magic, name, command string }{
	{"\x28\xb5\x2f\xfd", "zstd", "zstd -dc"},
	{"\xfd7zX", "xz", "xz -dc"},
	{"BZh", "bzip2", "bzip2 -dc"},
	{"PK\x03\x04", "zip", "unzip -p"},
}

// decode returns the text of a file as UTF-8 without a byte order mark.
func decode(file io.Reader) (io.Reader, Form, error) {
	var form Form
	r := bufio.NewReader(file)
	if startsWith(r, "\x1f\x8b") {
		unpacked, err := gzip.NewReader(r)
		if err != nil {
			return nil, form, gzipError(err)
		}
		header := unpacked.Header
		form.Gzip, r = &header, bufio.NewReader(&firmReader{source: &gzipReader{packed: r, member: unpacked}})
	}
	for _, p := range otherPackings {
		if startsWith(r, p.magic) {
			return nil, form, fmt.Errorf("the file is packed with %s; pipe it in with '%s FILE'", p.name, p.command)
		}
	}
	var text io.Reader = r
	if wide := sniffWide(r); wide != nil {
		r = bufio.NewReader(wide)
		text, form.Encoding = r, wide.name
	}
	if startsWith(r, byteOrderMark) {
		_, _ = r.Discard(len(byteOrderMark)) // it is in the buffer
		if form.Encoding == "" {
			form.Encoding = markedUTF8
		}
	}
	return &lineEnds{source: text}, form, nil
}

// startsWith waits for no more input than it takes to tell. In a pattern, "?" is any byte but zero.
func startsWith(r *bufio.Reader, pattern string) bool {
	for i := range len(pattern) {
		head, err := r.Peek(i + 1)
		if err != nil || head[i] != pattern[i] && (pattern[i] != '?' || head[i] == 0) {
			return false
		}
	}
	return true
}

// A firmReader repeats its first error, which a look at the first bytes would otherwise use up.
type firmReader struct {
	source io.Reader
	err    error
}

func (r *firmReader) Read(p []byte) (n int, err error) {
	if r.err == nil {
		n, r.err = r.source.Read(p)
	}
	return n, r.err
}

// A gzipReader unpacks member after member. Like gzip it passes over zeros behind them, as tapes and disk images leave.
type gzipReader struct {
	packed *bufio.Reader
	member *gzip.Reader
}

func (r *gzipReader) Read(p []byte) (int, error) {
	for {
		r.member.Multistream(false)
		switch n, err := r.member.Read(p); {
		case err != io.EOF:
			return n, gzipError(err)
		case n > 0:
			return n, nil
		}
		for startsWith(r.packed, "\x00") {
			_, _ = r.packed.Discard(1) // it is in the buffer
		}
		if err := r.member.Reset(r.packed); err != nil {
			return 0, gzipError(err)
		}
	}
}

func gzipError(err error) error {
	_, isCorrupt := errors.AsType[flate.CorruptInputError](err)
	switch {
	case err == io.ErrUnexpectedEOF:
		return errors.New("the gzip data is cut short")
	case err == gzip.ErrHeader:
		return errors.New("the file starts as gzip, but goes on with something else")
	case err == gzip.ErrChecksum, isCorrupt:
		return errors.New("the gzip data is damaged")
	}
	return err
}

// A wideReader turns UTF-16 or UTF-32 into UTF-8. A unit that is no character becomes invalid UTF-8,
// so that it is reported in its place.
type wideReader struct {
	source *bufio.Reader
	name   string
	width  int
	order  binary.ByteOrder
}

// sniffWide goes by the byte order mark, or else by the zeros of the first characters.
func sniffWide(r *bufio.Reader) *wideReader {
	utf32LE, utf32BE := startsWith(r, "?\x00\x00\x00"), startsWith(r, "\x00\x00\x00?")
	switch {
	case startsWith(r, "\xff\xfe\x00\x00"), utf32LE && zeroRecurs(r, 4, 3):
		return &wideReader{r, "UTF-32LE", 4, binary.LittleEndian}
	case startsWith(r, "\x00\x00\xfe\xff"), utf32BE && zeroRecurs(r, 4, 0):
		return &wideReader{r, "UTF-32BE", 4, binary.BigEndian}
	case startsWith(r, "\xff\xfe"), !utf32LE && startsWith(r, "?\x00") && zeroRecurs(r, 2, 1):
		return &wideReader{r, "UTF-16LE", 2, binary.LittleEndian}
	case startsWith(r, "\xfe\xff"), startsWith(r, "\x00?") && zeroRecurs(r, 2, 0):
		return &wideReader{r, "UTF-16BE", 2, binary.BigEndian}
	}
	return nil
}

// zeroRecurs tells wide text, whose first unit of width bytes has been seen, from a log that starts with
// stray zeros. In wide text the most significant byte, at index high of a unit, is soon zero again.
// It waits for no more than a log's second line, which is the first that can be good.
func zeroRecurs(r *bufio.Reader, width, high int) bool {
	const soon = 32
	first, _ := r.Peek(width) // it is in the buffer
	// A string may have any number of characters without a zero byte.
	inString := width == 2 && first[1-high] == '"'
	for i := width; inString || i < soon; i++ {
		head, err := r.Peek(i + 1)
		switch {
		case err != nil:
			return len(head) == width || err == bufio.ErrBufferFull && !utf8.Valid(head)
		case head[i] == 0 && i%width == high:
			return true
		case !inString && bytes.Count(head, []byte{'\n'}) == 2:
			return false
		}
	}
	return false
}

// Read needs room for a character, which a bufio.Reader in front of it gives.
func (w *wideReader) Read(p []byte) (int, error) {
	for wanted := w.width; ; wanted += w.width {
		units, err := w.source.Peek(max(wanted, w.source.Buffered()))
		if err == io.EOF && len(units) > 0 {
			err = fmt.Errorf("the %s text ends in the middle of a character", w.name)
		}
		if err != nil {
			return 0, err
		}
		if read, written := w.convert(p, units); written > 0 {
			_, _ = w.source.Discard(read) // they are in the buffer
			return written, nil
		}
	}
}

func (w *wideReader) convert(dst, units []byte) (read, written int) {
	for len(units)-read >= w.width && len(dst)-written >= utf8.UTFMax {
		c, size := rune(w.order.Uint16(units[read:])), w.width
		if w.width == 4 {
			c = rune(w.order.Uint32(units[read:]))
		} else if 0xD800 <= c && c < 0xDC00 {
			if len(units)-read < 4 {
				break
			}
			if pair := utf16.DecodeRune(c, rune(w.order.Uint16(units[read+2:]))); pair != utf8.RuneError {
				c, size = pair, 4
			}
		}
		if read += size; utf8.ValidRune(c) {
			written += utf8.EncodeRune(dst[written:], c)
		} else {
			written += copy(dst[written:], []byte{0xED, 0x80 | byte(c>>6)&0x3F | 0x20, 0x80 | byte(c)&0x3F})
		}
	}
	return read, written
}

// lineEnds turns carriage returns into line feeds if the first line ends with one alone.
// Both are blanks to JSON, so only the count of lines changes.
type lineEnds struct {
	source           io.Reader
	decided, replace bool
}

func (l *lineEnds) Read(p []byte) (int, error) {
	n, err := l.source.Read(p)
	text := p[:n]
	if !l.decided {
		i := bytes.IndexByte(text, '\r')
		l.decided = bytes.IndexByte(text, '\n') >= 0
		if !l.decided && i >= 0 && len(bytes.TrimLeft(text[i:], "\r")) > 0 {
			l.decided, l.replace = true, true
		}
	}
	for l.replace {
		i := bytes.IndexByte(text, '\r')
		if i < 0 {
			break
		}
		text[i], text = '\n', text[i:]
	}
	return n, err
}

// A slashCounter counts the slashes that pass. Relaxed reading loses some exactly if there are comments.
type slashCounter struct {
	source  io.Reader
	slashes int64
}

func (c *slashCounter) Read(p []byte) (int, error) {
	n, err := c.source.Read(p)
	c.slashes += int64(bytes.Count(p[:n], []byte{'/'}))
	return n, err
}
