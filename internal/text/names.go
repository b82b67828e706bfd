package text

import "bytes"

// SameName reports whether two checked strings that decode alike, given with their quotes, are one name.
// They are not if they differ in invalid Unicode, all of which decodes as U+FFFD.
func SameName(a, b []byte) bool { return bytes.Equal(a, b) || IsUnicode(a) && IsUnicode(b) }

// IsUnicode reports whether a checked string, given with its quotes, has neither invalid UTF-8 nor a lone surrogate.
func IsUnicode(quoted []byte) bool {
	_, _, ok := AppendUnquotedOrRefuse(nil, quoted[1:], true)
	return ok
}
