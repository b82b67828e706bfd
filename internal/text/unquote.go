package text

import (
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/layout"
)

// A Status says why Unquote stopped.
type Status uint8

// The results of Unquote.
const (
	Done Status = iota // The closing quote has been read.
	Full               // The next character does not fit; go on at src[read:] with more room.
	Bad                // The string is invalid or has no end.
)

// Unquote decodes a string into dst. src starts inside the string at a character boundary and may run
// past its end. Invalid UTF-8 and lone surrogates become U+FFFD. Any byte of dst may be overwritten,
// none beyond its length; dst must not overlap src.
func Unquote(dst, src []byte) (read, written int, status Status) {
	return UnquoteOrRefuse(dst, src, false)
}

// UnquoteOrRefuse is Unquote that, if strict is set, stops with Bad before what it would turn into U+FFFD.
func UnquoteOrRefuse(dst, src []byte, strict bool) (read, written int, status Status) {
	if kernel.Vector() && len(dst) > 0 && len(src) > 0 { // A masked access to a nil address is slow.
		var closed bool
		if read, written, closed = kernel.Unquote(dst, src); closed {
			return read, written, Done
		}
	}
	return unquoteFrom(dst, src, read, written, strict)
}

// unquoteFrom goes on at src[i] and dst[n].
func unquoteFrom(dst, src []byte, i, n int, strict bool) (read, written int, status Status) {
	for {
		for stop := stretchEnd(i, len(src)); i < stop; {
			if len(src)-i >= 8 && len(dst)-n >= 8 {
				word := layout.Load64(src, i)
				layout.Store64(dst, n, word)
				marks := Special(word)
				if marks == 0 {
					i, n = i+8, n+8
					continue
				}
				i, n = i+firstByte(marks), n+firstByte(marks)
				if size := wideRun(dst[n:], src[i:]); size > 0 {
					i, n = i+size, n+size
					continue
				}
			}
			r, size := rune(layout.Byte(src, i)), 1
			switch {
			case r == '"':
				return i + 1, n, Done
			case r == '\\':
				if r, size = escapeAt(src, i); r < 0 {
					return i, n, Bad
				}
				if utf16.IsSurrogate(r) {
					var more int
					if r, more = completePair(r, src, i+size); more == 0 && strict {
						return i, n, Bad
					}
					size += more
				}
			case r < ' ':
				return i, n, Bad
			case r >= utf8.RuneSelf:
				if r, size = utf8.DecodeRune(src[i:]); size == 1 && strict {
					return i, n, Bad
				}
			}
			if len(dst)-n < utf8.UTFMax && len(dst)-n < utf8.RuneLen(r) {
				return i, n, Full
			}
			i, n = i+size, n+utf8.EncodeRune(dst[n:], r)
		}
		if i == len(src) {
			return i, n, Bad
		}
		read, written, closed := kernel.Unquote(dst[n:], src[i:])
		if i, n = i+read, n+written; closed {
			return i, n, Done
		}
	}
}

// wideRun copies the leading characters of two and three bytes that need no closer look, and returns
// their length. It leaves those that begin with E0, E2 or ED: overlong forms, U+2028/9 and surrogates.
func wideRun(dst, src []byte) int {
	const commonLeads = 0xFFFF &^ (1<<0x0 | 1<<0x2 | 1<<0xD)
	i := 0
	for last := min(len(dst), len(src)) - 4; i <= last; {
		word := layout.Load32(src, i)
		layout.Store32(dst, i, word)
		switch {
		case word&0xC0C0F0 == 0x8080E0 && commonLeads>>(word&0xF)&1 != 0:
			i += 3
		case word&0xC0E0 == 0x80C0 && word&0x1E != 0:
			i += 2
		default:
			return i
		}
	}
	return i
}

// AppendUnquoted is Unquote that appends to dst, growing it in proportion to the string. It may overwrite
// dst's spare capacity. If the string is bad, out is dst and ok is false.
func AppendUnquoted(dst, src []byte) (out []byte, read int, ok bool) {
	return AppendUnquotedOrRefuse(dst, src, false)
}

// AppendUnquotedOrRefuse is to AppendUnquoted what UnquoteOrRefuse is to Unquote.
func AppendUnquotedOrRefuse(dst, src []byte, strict bool) (out []byte, read int, ok bool) {
	for out = dst; ; out = slices.Grow(out, max(len(out)-len(dst), 32)) {
		r, w, status := UnquoteOrRefuse(out[len(out):cap(out)], src[read:], strict)
		out, read = out[:len(out)+w], read+r
		switch status {
		case Done:
			return out, read, true
		case Bad:
			return dst, read, false
		case Full:
		}
	}
}
