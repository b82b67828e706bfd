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

// nextBlank returns the index of the first blank from i on that is outside strings, or len(src).
func nextBlank(src []byte, i int) int {
	for i < len(src) {
		if i+8 <= len(src) {
			marks := below(layout.Load64(src, i), '"'+1)
			if marks == 0 {
				i += 8
				continue
			}
			i += firstMark(marks)
		}
		switch c := src[i]; {
		case c == '"':
			i = stringEnd(src, i)
		case c <= ' ':
			return i
		default:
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

// nextSuspect returns the index of the first <, >, & or separatorLead from i on, or len(src).
func nextSuspect(src []byte, i int) int {
	for ; i+8 <= len(src); i += 8 {
		w := layout.Load64(src, i)
		if marks := equal(w|ones*2, '>') | equal(w, '&') | equal(w, separatorLead); marks != 0 {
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
