package input

import (
	"bufio"
	"bytes"
	"io"
	"sync/atomic"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"github.com/briskjson/json/internal/rules"
)

// A Form says how a file was saved.
type Form struct {
	Packing               string // Gzip, Zstd, Bzip2 or empty
	GzipName, GzipComment string
	UTF16                 encoding.Encoding // in the file's byte order; nil for UTF-8
	HasMark               bool              // it starts with a byte order mark
	IsSequence            bool              // it follows RFC 7464

	replacement *bool // says that UTF16 has given U+FFFD
}

// HasReplacement reports, after the end of the text, whether it is UTF-16 with U+FFFD, as which damage is read too.
func (f Form) HasReplacement() bool { return f.replacement != nil && *f.replacement }

// decode returns the text of a file as UTF-8 without a byte order mark.
func decode(file io.Reader, options Options) (io.Reader, Form, error) {
	var form Form
	r, err := unpack(bufio.NewReader(&firmReader{source: file}), &form, options.MaxWindow)
	if err != nil {
		return nil, form, err
	}
	if isBig := startsWith(r, "\xfe\xff"); isBig || startsWith(r, "\xff\xfe") {
		form.UTF16 = unicode.UTF16(unicode.Endianness(!isBig), unicode.IgnoreBOM)
		form.replacement = new(bool)
		r = bufio.NewReader(transform.NewReader(r, transform.Chain(form.UTF16.NewDecoder(), runes.Map(func(c rune) rune {
			*form.replacement = *form.replacement || c == utf8.RuneError
			return c
		}))))
	}
	if options.Copy != nil {
		r = bufio.NewReader(io.TeeReader(r, options.Copy))
	}
	form.HasMark = startsWith(r, rules.ByteOrderMark)
	if form.HasMark {
		_, _ = r.Discard(len(rules.ByteOrderMark)) // it is in the buffer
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

// lineEnds notes how the first line ends, and turns carriage returns into line feeds if that is by one alone.
// Both are blanks to JSON, so only the count of lines changes.
type lineEnds struct {
	source      io.Reader
	first       atomic.Value // is a string once it is known; the goroutine that reads ahead sets it
	afterReturn bool         // the text so far ends with a carriage return, and has no line end before that
}

// kind returns the first line end, or "" if there has been none.
func (l *lineEnds) kind() string {
	kind, _ := l.first.Load().(string)
	return kind
}

func (l *lineEnds) Read(p []byte) (int, error) {
	n, err := l.source.Read(p)
	text := p[:n]
	if l.kind() == "" && n > 0 {
		switch feed, ret := bytes.IndexByte(text, '\n'), bytes.IndexByte(text, '\r'); {
		case feed == 0 && l.afterReturn, feed > 0 && text[feed-1] == '\r':
			l.first.Store("\r\n")
		case feed >= 0:
			l.first.Store("\n")
		case ret >= 0 && len(bytes.TrimLeft(text[ret:], "\r")) > 0:
			l.first.Store("\r")
		}
		l.afterReturn = text[n-1] == '\r'
	}
	for l.kind() == "\r" {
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
