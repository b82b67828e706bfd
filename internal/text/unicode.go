package text

import (
	"bytes"
	"unicode/utf16"

	"github.com/briskjson/json/internal/layout"
)

// IsUnicode reports whether the strings of a grammatical text, which starts and ends outside strings, have neither
// invalid UTF-8 nor the escape of half a surrogate pair.
func IsUnicode(data []byte) bool {
	if !IsUTF8(data) {
		return false
	}
	for i := 0; ; {
		found := bytes.IndexByte(data[i:], '\\')
		if found < 0 {
			return true
		}
		if i = passEscapes(data, i+found); i < 0 {
			return false
		}
	}
}

// passEscapes passes the valid escape at data[i] and those that follow it at once. It returns -1 for half a surrogate pair.
func passEscapes(data []byte, i int) int {
	for i < len(data) && layout.Byte(data, i) == '\\' {
		switch {
		case data[i+1] != 'u':
			i += len(`\n`)
		case data[i+2]|0x20 != 'd':
			i += len(`\u0000`)
		default:
			r, size := escapeAt(data, i)
			i += size
			if utf16.IsSurrogate(r) {
				if _, size = completePair(r, data, i); size == 0 {
					return -1
				}
				i += size
			}
		}
	}
	return i
}
