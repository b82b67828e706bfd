package fault

import (
	"bytes"
	"slices"
	"strings"
)

// HintAt names the likely cause of the syntax error at data[offset], or else returns otherwise.
func HintAt(data []byte, offset int, otherwise string) string {
	before, rest := data[:offset], data[offset:]
	if hint := encodingHint(data, offset); hint != "" {
		return hint
	}
	if isInString(before) {
		return stringHint(before, rest[0])
	}
	wordStart := len(bytes.TrimRightFunc(before, isLetter))
	word := string(data[wordStart : len(data)-len(bytes.TrimLeftFunc(rest, isLetter))])
	var previous byte
	if trimmed := bytes.TrimRight(data[:wordStart], " \t\r\n"); len(trimmed) > 0 {
		previous = trimmed[len(trimmed)-1]
	}
	switch c := rest[0]; {
	case startsWith(rest, "//", "/*", "#"):
		return "JSON has no comments"
	case previous == ',' && word == "" && (c == ']' || c == '}'):
		return "JSON allows no trailing comma"
	case c == '\'':
		return "strings need double quotes, not single quotes"
	case startsWith(rest, "“", "”", "‘", "’"):
		return "strings need straight double quotes, not curly quotes"
	case startsWith(rest, "\u00a0"):
		return "a no-break space is no blank in JSON"
	case isAnyOf(word, "nan", "inf", "infinity"):
		return "JSON has no NaN or Infinity"
	case isAnyOf(word, "true", "false", "null", "none", "nil", "undefined") && !slices.Contains([]string{"true", "false", "null"}, word):
		return "the only bare words in JSON are true, false and null"
	case c == '<' && previous == 0:
		return "this looks like HTML or XML"
	case word != "" && previous != 0 && bytes.HasPrefix(bytes.TrimLeft(data[wordStart+len(word):], " \t_0123456789"), []byte(":")):
		return "names need double quotes"
	case '0' <= c && c <= '9' && bytes.HasSuffix(before, []byte("0")):
		return "a number may not have leading zeros"
	case otherwise == "" && word == "" && strings.IndexByte(`"{[`, c) >= 0 && strings.IndexByte("{[,:", previous) < 0:
		return "a comma or a colon may be missing"
	}
	return otherwise
}

func encodingHint(data []byte, offset int) string {
	switch {
	case startsWith(data, "\xff\xfe\x00\x00", "\x00\x00"):
		return "the input may be UTF-32; JSON is UTF-8"
	case offset <= 1 && IsUTF16(data):
		return "the input is UTF-16; JSON is UTF-8"
	case startsWith(data, "\x1f\x8b"):
		return "the input is compressed with gzip"
	case startsWith(data[offset:], "\ufeff"):
		return "JSON allows no byte order mark"
	}
	return ""
}

// IsUTF16 reports whether data starts as JSON in UTF-16 or UTF-32 does: with their byte order mark,
// or with a zero byte in its first character.
func IsUTF16(data []byte) bool {
	return startsWith(data, "\xff\xfe", "\xfe\xff") || len(data) > 1 && (data[0] == 0) != (data[1] == 0)
}

func stringHint(before []byte, c byte) string {
	switch {
	case c == '\n', c == '\r':
		return `a string is not closed, or has a line break that should be \n`
	case c < ' ':
		return "a control character in a string needs an escape"
	case before[len(before)-1] == '\\':
		return `a backslash in a string is written \\`
	}
	return `\u needs four hexadecimal digits`
}

// isInString reports whether valid text ends inside a string.
func isInString(text []byte) (inside bool) {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			inside = !inside
		}
	}
	return inside
}

func isLetter(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }

func isAnyOf(word string, choices ...string) bool {
	return slices.Contains(choices, strings.ToLower(word))
}

func startsWith(data []byte, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) })
}
