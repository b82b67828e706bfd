package text

import (
	"slices"

	"github.com/briskjson/json/internal/layout"
)

// AppendOverlapping appends the value of a valid string, given from after its opening quote through
// its closing one. The spare capacity of dst may be that string's own memory, from its opening quote
// or earlier. Nothing is written but the value.
func AppendOverlapping(dst, src []byte) []byte {
	if isPlain(src[:len(src)-1]) {
		return append(dst, src[:len(src)-1]...)
	}
	var chunk [256]byte // Unquote scribbles ahead, which would destroy input that is still to be read
	for slack := 1; ; { // how far reading is ahead of writing, if they share memory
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

// isPlain reports whether content is ASCII without escapes.
func isPlain(content []byte) bool {
	var special uint64
	i := 0
	for ; i+8 <= len(content) && special == 0; i += 8 {
		special = Special(layout.Load64(content, i))
	}
	for ; i < len(content) && special == 0; i++ {
		if content[i] == '\\' || content[i] >= 0x80 {
			return false
		}
	}
	return special == 0
}
