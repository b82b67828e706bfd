package input

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

// A wideEncoding is UTF-16 or UTF-32 in one byte order.
type wideEncoding struct {
	name        string
	mark, ascii string // a byte order mark and, as a pattern of startsWith, an ASCII character
	order       binary.ByteOrder
	encoding.Encoding
}

// Of two wideEncodings that start alike, the one with the longer unit comes first.
var wideEncodings = [...]wideEncoding{
	{"UTF-32LE", "\xff\xfe\x00\x00", "?\x00\x00\x00", binary.LittleEndian, utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)},
	{"UTF-32BE", "\x00\x00\xfe\xff", "\x00\x00\x00?", binary.BigEndian, utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)},
	{"UTF-16LE", "\xff\xfe", "?\x00", binary.LittleEndian, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
	{"UTF-16BE", "\xfe\xff", "\x00?", binary.BigEndian, unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
}

// wideEncodingOf goes by the byte order mark, or else by the zeros of the first characters. It returns nil for UTF-8.
func wideEncodingOf(r *bufio.Reader) *wideEncoding {
	for _, e := range wideEncodings {
		if startsWith(r, e.mark) {
			return &e
		}
		if startsWith(r, e.ascii) {
			if e.zeroRecurs(r) {
				return &e
			}
			break
		}
	}
	return nil
}

// zeroRecurs tells wide text, whose first unit has been seen, from a log that starts with stray zeros.
// In wide text the most significant byte of a unit is soon zero again.
// It waits for no more than a log's second line, which is the first that can be good.
func (e *wideEncoding) zeroRecurs(r *bufio.Reader) bool {
	const soon = 32
	width, high := len(e.mark), 0
	if e.order == binary.LittleEndian {
		high = width - 1
	}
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

// toUTF8 returns a reader of the text of r.
func (e *wideEncoding) toUTF8(r io.Reader) io.Reader {
	return transform.NewReader(r, strictDecoder{e.NewDecoder(), e})
}

// A strictDecoder keeps the faults that x/text would hide as U+FFFD. A cut character is an error, and a unit that
// is no character becomes invalid UTF-8, so that it is reported in its place.
type strictDecoder struct {
	transform.Transformer
	from *wideEncoding
}

func (d strictDecoder) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	written, read, err = d.Transformer.Transform(dst, src, false)
	if atEOF && err == transform.ErrShortSrc {
		err = fmt.Errorf("the %s text ends in the middle of a character", d.from.name)
	}
	if !bytes.Contains(dst[:written], []byte("\ufffd")) {
		return written, read, err
	}
	width := len(d.from.mark)
	for i, at := 0, 0; i < written; {
		c, size := utf8.DecodeRune(dst[i:])
		unit := uint32(d.from.order.Uint16(src[at:]))
		if width == 4 {
			unit = d.from.order.Uint32(src[at:])
		}
		if c == utf8.RuneError && unit != utf8.RuneError {
			// These are the bytes that UTF-8 would have for a surrogate. ErrShortDst asks for a call with the rest.
			return i + copy(dst[i:], []byte{0xED, 0xA0 | byte(unit>>6)&0x1F, 0x80 | byte(unit)&0x3F}), at + width, transform.ErrShortDst
		}
		i, at = i+size, at+max(width, 2*utf16.RuneLen(c))
	}
	return written, read, err
}
