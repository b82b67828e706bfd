package format

import "github.com/briskjson/json/internal/layout"

// Escapes says which characters are rewritten as \u escapes.
type Escapes uint8

// Each level includes the one before it.
const (
	EscapeNothing    Escapes = iota
	EscapeSeparators         // U+2028 and U+2029
	EscapeHTML               // <, > and &
)

// AppendCompact appends the valid JSON text src without its blanks.
func AppendCompact(dst, src []byte, escapes Escapes) []byte {
	if isPlain(src) {
		return append(dst, src...)
	}
	for i := 0; i < len(src); {
		if src[i] <= ' ' {
			i = blanksEnd(src, i)
			continue
		}
		end := nextBlank(src, i)
		if escapes == EscapeNothing {
			dst = append(dst, src[i:end]...)
		} else {
			dst = AppendEscaped(dst, src[i:end], escapes)
		}
		i = end
	}
	return dst
}

// isPlain is true if src has a word or more, and no blank or suspect at all. Most output of methods is so.
func isPlain(src []byte) bool {
	last := len(src) - 8
	for i := 0; last >= 0; i += 8 {
		if w := layout.Load64(src, min(i, last)); below(w, ' '+1)|suspects(w) != 0 {
			break
		}
		if i >= last {
			return true
		}
	}
	return false
}

// nextBlank returns the index of the first blank from i on that is outside strings, or len(src).
// src[i] is outside strings. The parity of the quotes so far tells which bytes are inside one,
// so a word costs the same however many strings it touches.
func nextBlank(src []byte, i int) int {
	var inString uint64 // 0 or 1
	for i+8 <= len(src) {
		w := layout.Load64(src, i)
		inside := (equalExactly(w, '"')>>7 + inString) * ones << 7 // a running sum, whose low bits move to the marks
		stops := below(w|inside&highs, ' '+1) | equal(w, '\\')
		if stops == 0 {
			i, inString = i+8, inside>>63
			continue
		}
		if i += firstMark(stops); layout.Byte(src, i) != '\\' {
			return i
		}
		i, inString = i+2, 1
	}
	for ; i < len(src) && (inString != 0 || src[i] > ' '); i++ {
		switch src[i] {
		case '"':
			inString ^= 1
		case '\\':
			i++
		}
	}
	return i
}

// AppendEscaped appends src, which may be any bytes, with the given escapes, which include the separators.
func AppendEscaped(dst, src []byte, escapes Escapes) []byte {
	const hex = "0123456789abcdef"
	copied := 0
	for i := nextSuspect(src, 0); i < len(src); i = nextSuspect(src, i+1) {
		switch c := src[i]; {
		case c != separatorLead && escapes == EscapeHTML:
			dst = append(append(dst, src[copied:i]...), '\\', 'u', '0', '0', hex[c>>4], hex[c&15])
			copied = i + 1
		case c == separatorLead && i+2 < len(src) && src[i+1] == 0x80 && src[i+2]|1 == 0xA9:
			dst = append(append(dst, src[copied:i]...), '\\', 'u', '2', '0', '2', hex[src[i+2]&15])
			copied = i + 3
		}
	}
	return append(dst, src[copied:]...)
}

// separatorLead is the first byte of U+2028 and U+2029.
const separatorLead = 0xE2

// suspects marks each <, >, & and separatorLead in w, as below does.
func suspects(w uint64) uint64 { return equal(w|ones*2, '>') | equal(w, '&') | equal(w, separatorLead) }

// nextSuspect returns the index of the first suspect from i on, or len(src).
func nextSuspect(src []byte, i int) int {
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
