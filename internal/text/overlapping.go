package text

import (
	"slices"

	"github.com/briskjson/json/internal/layout"
)

// AppendOverlapping appends the value of a valid string, given from after its opening quote through
// its closing one. The spare capacity of dst may be that string's own memory, from its opening quote
// or earlier. Nothing is written but the value.
func AppendOverlapping(dst, src []byte) []byte {
	if IsPlain(layout.String(src[:len(src)-1])) {
		return append(dst, src[:len(src)-1]...)
	}
	var chunk [256]byte // Unquote writes beyond its output, which would destroy input that is still to be read.
	for slack := 1; ; { // Reading is this far ahead of writing, if they share memory.
		read, written, status := Unquote(chunk[:], src)
		src, slack = src[read:], slack+read-written
		if status == Full && slack < 0 && layout.Overlap(dst[len(dst):cap(dst)], src) {
			dst = slices.Clip(dst)
		}
		if dst = append(dst, chunk[:written]...); status != Full {
			return dst
		}
	}
}
