package format

import (
	"bytes"

	"github.com/briskjson/json/internal/layout"
)

// Escapes says which characters are rewritten as \u escapes.
type Escapes uint8

// Each level includes the one before it.
const (
	EscapeNothing    Escapes = iota
	EscapeSeparators         // U+2028 and U+2029
	EscapeHTML               // <, > and &
)

// AppendEscaped appends src, which may be any bytes, with the given escapes, which include the separators.
func AppendEscaped(dst, src []byte, escapes Escapes) []byte {
	const hex = "0123456789abcdef"
	copied := 0
	for i := nextSuspect(src, 0); i < len(src); i = nextSuspect(src, i+1) {
		switch c := src[i]; {
		case c != separatorLead && escapes == EscapeHTML:
			dst = append(append(dst, src[copied:i]...), '\\', 'u', '0', '0', hex[c>>4], hex[c&15])
			copied = i + 1
		case startsWithSeparator(src[i:]):
			dst = append(append(dst, src[copied:i]...), '\\', 'u', '2', '0', '2', hex[src[i+2]&15])
			copied = i + 3
		}
	}
	return append(dst, src[copied:]...)
}

// separatorLead is the first byte of U+2028 and U+2029.
const separatorLead = 0xE2

func startsWithSeparator(b []byte) bool {
	return len(b) > 2 && b[0] == separatorLead && b[1] == 0x80 && b[2]|1 == 0xA9
}

// suspects marks each <, >, & and separatorLead in w, as below does.
func suspects(w uint64) uint64 { return equal(w|ones*2, '>') | equal(w, '&') | equal(w, separatorLead) }

// nextSuspect returns the index of the first suspect from i on, or len(src).
func nextSuspect(src []byte, i int) int {
	const near = 64 // suspects come in crowds, and then words find the next one sooner
	for span := near; ; span = min(4*span, 16<<10) {
		end := min(i+span, len(src))
		found := end
		if span == near {
			found = nextSuspectByWords(src[:end], i)
		} else {
			for _, c := range [...]byte{'<', '>', '&', separatorLead} {
				if n := bytes.IndexByte(src[i:found], c); n >= 0 {
					found = i + n
				}
			}
		}
		if i = found; found < end || end == len(src) {
			return found
		}
	}
}

func nextSuspectByWords(src []byte, i int) int {
	for ; i+8 <= len(src); i += 8 {
		if marks := suspects(layout.Load64(src, i)); marks != 0 {
			return i + firstMark(marks)
		}
	}
	for ; i < len(src); i++ {
		if c := src[i]; c|2 == '>' || c == '&' || c == separatorLead {
			break
		}
	}
	return i
}
