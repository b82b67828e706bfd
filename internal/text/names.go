package text

import "bytes"

// SameName reports whether two checked strings that decode alike, given with their quotes, are one name.
// They are not if they differ in invalid Unicode, all of which decodes as U+FFFD.
func SameName(a, b []byte) bool { return bytes.Equal(a, b) || IsUnicode(a) && IsUnicode(b) }
