package text

import (
	"bytes"
	"unicode/utf8"
)

// This file serves strings that are not in memory as a whole.

// MaxCut is the longest start of a character that can be completed later: all but one byte of a surrogate pair's escapes.
const MaxCut = len(`\ud83d\ude42`) - 1

// MayBeCut reports whether rest, which starts with no whole character or escape, could do so if it were longer.
func MayBeCut(rest []byte) bool {
	const half = len(`\ud83d`)
	return !utf8.FullRune(rest) ||
		rest[0] == '\\' && len(rest) <= MaxCut && bytes.IndexByte(rest, '"') < 0 && (len(rest) <= half || rest[half] == '\\')
}

// A Part is what UnquotePart has done.
type Part struct {
	Read, Written int
	Status        Status // Bad says that more text is needed.
	Repaired      bool   // Something has become U+FFFD.
}

// UnquotePart is Unquote for valid text that may end anywhere in the string. It stops before a character that
// may be cut, at most MaxCut bytes before the end.
func UnquotePart(dst, src []byte) (p Part) {
	const replacement = len(string(utf8.RuneError))
	for {
		read, written, status := UnquoteOrRefuse(dst[p.Written:], src[p.Read:], true)
		p.Read, p.Written, p.Status = p.Read+read, p.Written+written, status
		if status != Bad || MayBeCut(src[p.Read:]) {
			return p
		}
		read, written, status = Unquote(dst[p.Written:min(p.Written+replacement, len(dst))], src[p.Read:])
		p.Read, p.Written, p.Status, p.Repaired = p.Read+read, p.Written+written, status, p.Repaired || read > 0
		if read == 0 || status == Done {
			return p
		}
	}
}

// Measure returns what UnquotePart would with room enough.
func Measure(src []byte) (all Part) {
	var scratch [4 << 10]byte
	for all.Status = Full; all.Status == Full; {
		p := UnquotePart(scratch[:], src[all.Read:])
		all = Part{all.Read + p.Read, all.Written + p.Written, p.Status, all.Repaired || p.Repaired}
	}
	return all
}

// Huge is the size from which a string is measured before memory is taken for it. That takes less time than a
// second allocation after a wrong guess.
const Huge = 256 << 10

// WithSpare returns the room to take for so many bytes. Behind a huge string it leaves some for the rest of
// the document, since growing again would double the buffer.
func WithSpare(size int) int {
	if size < Huge {
		return size
	}
	return size + size/32
}

// roomFor returns about how many bytes s takes after escaping, or a guess that it needs none if s is not huge.
func (q *Quoter) roomFor(s string) (size int) {
	if len(s) < Huge {
		return len(s)
	}
	const partSize = 4 << 10
	scratch := make([]byte, 0, len(`\u0000`)*partSize+2*QuoteRoom)
	lenient := Quoter{EscapeHTML: q.EscapeHTML}
	for ; len(s) > 0; s = s[min(partSize, len(s)):] {
		scratch = lenient.Append(scratch[:0], s[:min(partSize, len(s))])
		size += len(scratch)
	}
	return WithSpare(size)
}
