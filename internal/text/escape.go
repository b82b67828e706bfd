package text

import (
	"unicode/utf16"
	"unicode/utf8"
)

// unescaped maps the byte after a backslash to the byte it stands for, or to 0.
var unescaped = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// hexSuccessor maps a hexadecimal digit to its value plus one, and any other byte to 0.
var hexSuccessor = [256]uint8{
	'0': 1, '1': 2, '2': 3, '3': 4, '4': 5, '5': 6, '6': 7, '7': 8, '8': 9, '9': 10,
	'a': 11, 'b': 12, 'c': 13, 'd': 14, 'e': 15, 'f': 16,
	'A': 11, 'B': 12, 'C': 13, 'D': 14, 'E': 15, 'F': 16,
}

// IsShortEscape reports whether a backslash and c make a whole escape.
func IsShortEscape(c byte) bool { return unescaped[c] != 0 }

// IsHex reports whether c is a hexadecimal digit.
func IsHex(c byte) bool { return hexSuccessor[c] != 0 }

func hexValue(c byte) rune { return rune(hexSuccessor[c]) - 1 }

// escapeAt reads the one escape whose backslash is src[i]. The rune is negative if it is bad or cut off.
func escapeAt(src []byte, i int) (r rune, size int) {
	e := src[i:]
	switch {
	case len(e) >= 6 && e[1] == 'u':
		return hexValue(e[2])<<12 | hexValue(e[3])<<8 | hexValue(e[4])<<4 | hexValue(e[5]), 6
	case len(e) >= 2 && IsShortEscape(e[1]):
		return rune(unescaped[e[1]]), 2
	default:
		return -1, 0
	}
}

// completePair joins a surrogate with the escape at src[i]. If the two are no pair, it returns U+FFFD
// and leaves that escape unread.
func completePair(first rune, src []byte, i int) (r rune, size int) {
	if i < len(src) && src[i] == '\\' {
		second, size := escapeAt(src, i)
		if r := utf16.DecodeRune(first, second); r != utf8.RuneError {
			return r, size
		}
	}
	return utf8.RuneError, 0
}
