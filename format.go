package json

import (
	"bytes"

	"github.com/briskjson/json/internal/format"
)

// Compact appends the JSON text src to dst, without the white space between its tokens.
// If src is invalid, it appends nothing and returns a [SyntaxError].
func Compact(dst *bytes.Buffer, src []byte) error { return format.Compact(dst, src) }

// Indent appends the JSON text src to dst, with each element and member on a line of its own. Every line but
// the first starts with prefix, and then has indent once for each array or object around it. Empty arrays and
// objects stay on one line. White space before the value is dropped, and white space after it is kept.
// If src is invalid, Indent appends nothing and returns a [SyntaxError].
func Indent(dst *bytes.Buffer, src []byte, prefix, indent string) error {
	return format.Indent(dst, src, format.Style{Prefix: prefix, Indent: indent})
}

// HTMLEscape appends the JSON text src to dst, with <, >, &, U+2028 and U+2029 as \u escapes. The result
// means the same, and is safe inside an HTML script element. It does not validate src.
func HTMLEscape(dst *bytes.Buffer, src []byte) {
	dst.Grow(len(src))
	dst.Write(format.AppendEscaped(dst.AvailableBuffer(), src, format.EscapeHTML))
}
