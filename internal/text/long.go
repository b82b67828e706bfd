package text

import (
	"bytes"
	"slices"

	"github.com/briskjson/json/internal/layout"
)

// A Long is the start of a valid string, which has been moved out of a text so that the text's buffer need not grow.
// The byte Marker stands in its place, behind the opening quote.
type Long struct {
	Offset int64    // This is where the Marker is.
	Parts  [][]byte // Each has whole characters, as they are written.

	size     int // The parts have this size after unescaping.
	repaired bool
}

// Marker is valid nowhere in JSON, so whatever does not look for it refuses the text.
const Marker = 0x01

// Add copies whole characters from the start of src to an empty buffer, which becomes a part. It returns their size.
func (l *Long) Add(buffer, src []byte) (read int) {
	part := Measure(src[:min(len(src), cap(buffer))])
	l.Parts = append(l.Parts, append(buffer, src[:part.Read]...))
	l.size, l.repaired = l.size+part.Written, l.repaired || part.Repaired
	return part.Read
}

// Text returns the value of the string that goes on with rest, which has the closing quote. Repaired is as in a Part.
func (l *Long) Text(rest []byte) (s string, repaired bool) {
	last := Measure(rest)
	value, n := make([]byte, l.size+last.Written), 0
	for _, part := range append(slices.Clip(l.Parts), rest) {
		_, written, _ := Unquote(value[n:], part)
		n += written
	}
	return layout.String(value), l.repaired || last.Repaired
}

// Base64 returns the bytes that the same string holds in base64, or false if it holds something else.
func (l *Long) Base64(rest []byte) (decoded []byte, ok bool) {
	decoded = make([]byte, 0, (l.size+len(rest))/4*3)
	var pending []byte
	for _, part := range append(slices.Clip(l.Parts), rest) {
		pending = slices.Grow(pending, len(part))
		_, written, status := Unquote(pending[len(pending):cap(pending)], part)
		pending = withoutLineBreaks(pending[:len(pending)+written])
		whole := len(pending) / 4 * 4
		if isPadded := len(decoded)%3 != 0; l.repaired || status == Full || isPadded && whole > 0 || whole/4*3 > cap(decoded)-len(decoded) {
			return nil, false
		}
		n, err := DecodeBase64(decoded[len(decoded):cap(decoded)], pending[:whole])
		if err != nil {
			return nil, false
		}
		decoded, pending = decoded[:len(decoded)+n], append(pending[:0], pending[whole:]...)
	}
	return slices.Clip(decoded), len(pending) == 0
}

// withoutLineBreaks removes in place what base64 passes over.
func withoutLineBreaks(encoded []byte) []byte {
	if bytes.IndexByte(encoded, '\n') < 0 && bytes.IndexByte(encoded, '\r') < 0 {
		return encoded
	}
	return slices.DeleteFunc(encoded, func(c byte) bool { return c == '\n' || c == '\r' })
}
