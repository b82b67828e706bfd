package text

import (
	"unicode/utf8"

	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
)

// QuoteRoom is the room that AppendQuoted keeps beyond the unread text: for the quotes, a few escapes
// and whole vectors.
const QuoteRoom = 16 + kernel.QuoteSlack

// escapeLetter maps a byte to the letter of its short escape, or to 0.
var escapeLetter = [utf8.RuneSelf]byte{'"': '"', '\\': '\\', '\b': 'b', '\f': 'f', '\n': 'n', '\r': 'r', '\t': 't'}

// AppendQuoted appends s as a JSON string, byte for byte as encoding/json writes it. It may overwrite
// dst's spare capacity.
func AppendQuoted(dst []byte, s string, escapeHTML bool) []byte {
	return (&Quoter{EscapeHTML: escapeHTML}).Append(dst, s)
}

// A Quoter is a way to write strings. Only EscapeHTML matters before a character that the kernel stops at.
type Quoter struct {
	EscapeHTML     bool
	KeepSeparators bool    // U+2028 and U+2029 are not escaped
	Refuser        Refuser // if it is nil, invalid UTF-8 is replaced
}

// A Refuser ends the writing of a string that has invalid UTF-8.
type Refuser interface {
	// RefuseUTF8 gets a copy of all that stands before the string, and does not return.
	RefuseUTF8(before []byte)
}

// Append is AppendQuoted in q's way.
func (q *Quoter) Append(dst []byte, s string) []byte {
	if s == "" { // its address may be nil, and the kernel is slow to touch that even under a mask
		return append(dst, '"', '"')
	}
	if cap(dst)-len(dst)-QuoteRoom < len(s) {
		dst = Grow(dst, q.roomFor(s)+QuoteRoom)
	}
	n := len(dst) + 1
	layout.StoreByte(dst, n-1, '"')
	if kernel.Vector() {
		read, written := kernel.Quote(dst[n:cap(dst)-1], s, q.EscapeHTML)
		if read == len(s) && written == len(s) { // a branch, so that the next store need not wait for the kernel's count
			n += len(s)
			layout.StoreByte(dst, n, '"')
			return dst[:n+1]
		}
		n += written
		if read == len(s) {
			layout.StoreByte(dst, n, '"')
			return dst[:n+1]
		}
		s = s[read:]
	}
	return q.appendRest(dst[:n], s)
}

// Grow moves dst to an array with room for n more bytes. It at least doubles the length, where append's smaller
// steps would copy a large text five times over, and it adds to the capacity, since n may be short again and again.
//
//go:noinline
func Grow(dst []byte, n int) []byte {
	return append(make([]byte, 0, max(len(dst)+n, 2*len(dst), cap(dst)+cap(dst)/4)), dst...)
}

// appendRest appends the escaped text and the closing quote.
func (q *Quoter) appendRest(dst []byte, s string) []byte {
	var htmlMask uint64
	if q.EscapeHTML {
		htmlMask = highs
	}
	src := layout.Bytes(s)
	for i, stop := 0, stretchEnd(0, len(s)); i < len(s); {
		if cap(dst)-len(dst)-QuoteRoom < len(s)-i {
			dst = Grow(dst, len(s)-i+QuoteRoom)
		}
		n := len(dst)
		if i >= stop {
			read, written := kernel.Quote(dst[n:cap(dst)], s[i:], q.EscapeHTML)
			i, dst = i+read, dst[:n+written]
			stop = stretchEnd(i, len(s))
			continue
		}
		for i < len(s) {
			word := WordAt(s, i)
			layout.Store64(dst, n, word)
			if marks := Special(word) | htmlSpecial(word)&htmlMask; marks != 0 {
				i, n = i+firstByte(marks), n+firstByte(marks)
				break
			}
			i, n = i+8, n+8
		}
		if dst = dst[:n]; i == len(s) {
			break
		}
		if c := s[i]; c < utf8.RuneSelf {
			dst, i = appendEscape(dst, rune(c)), i+1
		} else if size := wideRun(dst[n:cap(dst)], src[i:]); size > 0 {
			dst, i = dst[:n+size], i+size
		} else {
			dst, size = q.appendWide(dst, s[i:])
			i += size
		}
	}
	return append(dst, '"')
}

// WordAt returns up to eight bytes at s[i], filled up with zeros, which are Special. Invariant: 0 <= i < len(s).
func WordAt(s string, i int) uint64 {
	switch left := len(s) - i; {
	case left >= 8:
		return layout.Text64(s, i)
	case left >= 4:
		return uint64(layout.Text32(s, i)) | uint64(layout.Text32(s, i+left-4))<<(8*(left-4)&63)
	default:
		return uint64(s[i]) | uint64(s[i+left>>1])<<(8*(left>>1)&63) | uint64(s[i+left-1])<<(8*(left-1)&63)
	}
}

// htmlSpecial sets bit 7 of the first '<', '>' or '&' in a word of ASCII, and of no byte before it.
func htmlSpecial(word uint64) uint64 {
	return ((word | ones*0x02) ^ ones*'>' - ones) | (word ^ ones*'&' - ones)
}

// appendWide appends the first character of s, which is not ASCII, and returns its size in s.
func (q *Quoter) appendWide(dst []byte, s string) (out []byte, size int) {
	r, size := utf8.DecodeRuneInString(s)
	if size == 1 && q.Refuser != nil {
		q.Refuser.RefuseUTF8(append([]byte(nil), dst[:OpeningQuote(dst)]...)) // dst itself would move to the heap in every caller
	}
	if (r == '\u2028' || r == '\u2029') && !q.KeepSeparators || size == 1 && !options.Toolchain.Has(options.RawReplacementCharacter) {
		return appendEscape(dst, r), size
	}
	return utf8.AppendRune(dst, r), size
}

func appendEscape(dst []byte, r rune) []byte {
	const hex = "0123456789abcdef"
	if r < utf8.RuneSelf && escapeLetter[r] != 0 {
		return append(dst, '\\', escapeLetter[r])
	}
	return append(dst, '\\', 'u', hex[r>>12&15], hex[r>>8&15], hex[r>>4&15], hex[r&15])
}
