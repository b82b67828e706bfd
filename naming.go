package json

import (
	"strings"
	"unicode"
)

// SnakeCase is a [Config.FieldName] that gives user_id for UserID, http_server for HTTPServer, ids for IDs
// and v2_name for V2Name.
func SnakeCase(goName string) string {
	var parts []string
	for _, word := range wordsOf(goName) {
		parts = append(parts, string(word))
	}
	return strings.Join(parts, "_")
}

// CamelCase is a [Config.FieldName] that gives userId for UserID and httpServer for HTTPServer.
// It sees the same words as [SnakeCase].
func CamelCase(goName string) string {
	var name []rune
	for i, word := range wordsOf(goName) {
		if i > 0 {
			word[0] = unicode.ToUpper(word[0])
		}
		name = append(name, word...)
	}
	return string(name)
}

// wordsOf splits a Go name at its underscores and changes of case, and returns the words in lower case.
func wordsOf(goName string) (words [][]rune) {
	for part := range strings.FieldsFuncSeq(goName, func(r rune) bool { return r == '_' }) {
		letters := []rune(part)
		for i, r := range letters {
			if i == 0 || unicode.IsUpper(r) && (!unicode.IsUpper(letters[i-1]) || endsAcronym(letters[i+1:])) {
				words = append(words, nil)
			}
			words[len(words)-1] = append(words[len(words)-1], unicode.ToLower(r))
		}
	}
	return words
}

// endsAcronym reports whether a capital that follows another starts a word, given what comes after it.
// It does before small letters, except the plural of IDs and the version of IPv6.
func endsAcronym(after []rune) bool {
	small := 0
	for small < len(after) && unicode.IsLower(after[small]) {
		small++
	}
	if small != 1 {
		return small > 0
	}
	return after[0] != 's' && (after[0] != 'v' || len(after) == 1 || !unicode.IsDigit(after[1]))
}
