package fault

import (
	"bytes"
	"slices"
	"strings"
)

// HintAt names the likely cause of the syntax error at data[offset], or else returns otherwise.
// Only the grammar can say whether that byte is in a string, since a caller may have unquoted earlier ones in place.
func HintAt(data []byte, offset int, inString bool, otherwise Hint) Hint {
	if hint := encodingHint(data, offset); hint != NoHint {
		return hint
	}
	return HintBetween(data[:offset], data[offset:], inString, otherwise)
}

// HintBetween is HintAt for input of which only some bytes are at hand: before the first wrong one, and from it on.
func HintBetween(before, rest []byte, inString bool, otherwise Hint) Hint {
	if inString {
		return stringHint(before, rest[0])
	}
	wordStart, afterWord := len(bytes.TrimRightFunc(before, isLetter)), bytes.TrimLeftFunc(rest, isLetter)
	word := string(before[wordStart:]) + string(rest[:len(rest)-len(afterWord)])
	var previous byte
	if trimmed := bytes.TrimRight(before[:wordStart], " \t\r\n"); len(trimmed) > 0 {
		previous = trimmed[len(trimmed)-1]
	}
	switch c := rest[0]; {
	case startsWith(rest, "\ufeff"):
		return HintByteOrderMark
	case startsWith(rest, "//", "/*", "#"):
		return HintComment
	case previous == ',' && word == "" && (c == ']' || c == '}'):
		return HintTrailingComma
	case c == '\'':
		return HintSingleQuotes
	case startsWith(rest, "“", "”", "‘", "’"):
		return HintCurlyQuotes
	case startsWith(rest, "\u00a0"):
		return HintNoBreakSpace
	case StartsWithLineEnd(rest):
		return HintLineEnd
	case isAnyOf(word, "nan", "inf", "infinity"):
		return HintNotFinite
	case isAnyOf(word, "true", "false", "null", "none", "nil", "undefined") && !slices.Contains([]string{"true", "false", "null"}, word):
		return HintBareWord
	case c == '<' && previous == 0:
		return HintMarkup
	case word != "" && previous != 0 && bytes.HasPrefix(bytes.TrimLeft(afterWord, " \t_0123456789"), []byte(":")):
		return HintUnquotedName
	case '0' <= c && c <= '9' && bytes.HasSuffix(before, []byte("0")):
		return HintLeadingZero
	case otherwise == NoHint && word == "" && strings.IndexByte(`"{[`, c) >= 0 && strings.IndexByte("{[,:", previous) < 0:
		return HintMissingSeparator
	}
	return otherwise
}

func encodingHint(data []byte, offset int) Hint {
	switch {
	case offset > 1: // Text in another encoding fails at its first character.
	case startsWith(data, "\xff\xfe\x00\x00", "\x00\x00"):
		return HintUTF32
	case IsUTF16(data):
		return HintUTF16
	case startsWith(data, "\x1f\x8b"):
		return HintGzip
	}
	return NoHint
}

// IsUTF16 reports whether data starts as JSON in UTF-16 or UTF-32 does: with their byte order mark,
// or with a zero byte in its first character.
func IsUTF16(data []byte) bool {
	return startsWith(data, "\xff\xfe", "\xfe\xff") || len(data) > 1 && (data[0] == 0) != (data[1] == 0)
}

// StartsWithLineEnd reports whether data starts with a character, other than CR and LF, at which Unicode ends a line.
// JavaScript and JSON5 end a // comment at the last two, and C# at the last three.
func StartsWithLineEnd(data []byte) bool {
	return startsWith(data, "\v", "\f", "\u0085", "\u2028", "\u2029")
}

func stringHint(before []byte, c byte) Hint {
	switch {
	case c == '\n', c == '\r':
		return HintOpenString
	case c < ' ':
		return HintControlCharacter
	case before[len(before)-1] == '\\':
		return HintBackslash
	}
	return HintUnicodeEscape
}

func isLetter(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }

func isAnyOf(word string, choices ...string) bool {
	return slices.Contains(choices, strings.ToLower(word))
}

func startsWith(data []byte, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) })
}
