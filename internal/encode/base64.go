package encode

import (
	"encoding/base64"
	"math/bits"
	"sync"

	"github.com/briskjson/json/internal/layout"
)

// base64Pairs maps twelve bits to their two characters, the first in the low byte.
var base64Pairs = sync.OnceValue(func() *[1 << 12]uint16 {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	pairs := new([1 << 12]uint16)
	for i := range pairs {
		pairs[i] = uint16(alphabet[i>>6]) | uint16(alphabet[i&63])<<8
	}
	return pairs
})

// encodeBytes writes base64, six bytes to a word; encoding/base64 pads the last few.
func encodeBytes(_ *state, b []byte, _ *plan, p layout.Pointer, _ int) []byte {
	src := *layout.At[[]byte](p)
	if src == nil {
		return appendNull(b)
	}
	if size := base64.StdEncoding.EncodedLen(len(src)) + 2; cap(b)-len(b) < size {
		b = grow(b, size)
	}
	b = put(b, '"')
	pairs, i, n := base64Pairs(), 0, len(b)
	for ; i+8 <= len(src); i, n = i+6, n+8 {
		w := bits.ReverseBytes64(layout.Load64(src, i))
		layout.Store64(b, n, uint64(pairs[w>>52])|uint64(pairs[w>>40&0xFFF])<<16|
			uint64(pairs[w>>28&0xFFF])<<32|uint64(pairs[w>>16&0xFFF])<<48)
	}
	return append(base64.StdEncoding.AppendEncode(b[:n], src[i:]), '"')
}
