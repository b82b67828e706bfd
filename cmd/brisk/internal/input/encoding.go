package input

import (
	"bufio"
	"bytes"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// A Form says how a file was saved.
type Form struct {
	Packing               string // Gzip, Zstd, Bzip2 or empty
	GzipName, GzipComment string
	UTF16                 encoding.Encoding // in the file's byte order; nil for UTF-8
	HasMark               bool              // it starts with a byte order mark
	IsSequence            bool              // it follows RFC 7464
}

// ByteOrderMark is what the text starts with if its Form has a mark.
const ByteOrderMark = "\ufeff"

// decode returns the text of a file as UTF-8 without a byte order mark.
func decode(file io.Reader, options Options) (io.Reader, Form, error) {
	var form Form
	r, err := unpack(bufio.NewReader(&firmReader{source: file}), &form, options.MaxSize)
	if err != nil {
		return nil, form, err
	}
	if isBig := startsWith(r, "\xfe\xff"); isBig || startsWith(r, "\xff\xfe") {
		form.UTF16 = unicode.UTF16(unicode.Endianness(!isBig), unicode.IgnoreBOM)
		r = bufio.NewReader(form.UTF16.NewDecoder().Reader(r))
	}
	if options.Copy != nil {
		r = bufio.NewReader(io.TeeReader(r, options.Copy))
	}
	form.HasMark = startsWith(r, ByteOrderMark)
	if form.HasMark {
		_, _ = r.Discard(len(ByteOrderMark)) // it is in the buffer
	}
	form.IsSequence = startsWith(r, RecordSeparator)
	return r, form, nil
}

// startsWith waits for no more input than it takes to tell.
func startsWith(r *bufio.Reader, prefix string) bool {
	for i := range len(prefix) {
		head, err := r.Peek(i + 1)
		if err != nil || head[i] != prefix[i] {
			return false
		}
	}
	return true
}

// lineEnds turns carriage returns into line feeds if the first line ends with one alone.
// Both are blanks to JSON, so only the count of lines changes.
type lineEnds struct {
	source           io.Reader
	decided, replace bool
}

// keepsAll reports whether it is known that no byte will be changed.
func (l *lineEnds) keepsAll() bool { return l.decided && !l.replace }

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
