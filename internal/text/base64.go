package text

import (
	"bytes"
	"encoding/base64"
	"errors"
	"math/bits"
	"slices"
	"sync"

	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/layout"
)

// minVectorBase64 is the least input, in either direction, that repays a call of the kernel.
const minVectorBase64 = 40

// base64Pairs maps twelve bits to their two characters, the first in the low byte.
var base64Pairs = sync.OnceValue(func() *[1 << 12]uint16 {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	pairs := new([1 << 12]uint16)
	for i := range pairs {
		pairs[i] = uint16(alphabet[i>>6]) | uint16(alphabet[i&63])<<8
	}
	return pairs
})

// AppendBase64 is base64.StdEncoding.AppendEncode.
func AppendBase64(dst, src []byte) []byte {
	dst = slices.Grow(dst, base64.StdEncoding.EncodedLen(len(src)))
	i, n := 0, len(dst)
	for kernel.Vector() && len(src)-i >= minVectorBase64 {
		read := kernel.EncodeBase64(dst[n:cap(dst)], src[i:])
		if read == 0 {
			break
		}
		i, n = i+read, n+read/3*4
	}
	pairs := base64Pairs()
	for ; i+8 <= len(src); i, n = i+6, n+8 {
		w := bits.ReverseBytes64(layout.Load64(src, i))
		layout.Store64(dst, n, uint64(pairs[w>>52])|uint64(pairs[w>>40&0xFFF])<<16|
			uint64(pairs[w>>28&0xFFF])<<32|uint64(pairs[w>>16&0xFFF])<<48)
	}
	for ; i < len(src); i, n = i+3, n+4 {
		w := bits.ReverseBytes64(wordAt(src, i))
		layout.Store32(dst, n, uint32(pairs[w>>52])|uint32(pairs[w>>40&0xFFF])<<16)
	}
	dst = dst[:n]
	for missing := i - len(src); missing > 0; missing-- {
		dst[n-missing] = '='
	}
	return dst
}

// Base64Size returns the room that DecodeBase64 needs, which is exact for valid text without line breaks.
func Base64Size(src []byte) int {
	return base64.RawStdEncoding.DecodedLen(len(bytes.TrimRight(src, "=")))
}

// DecodeBase64 is base64.StdEncoding.Decode.
func DecodeBase64(dst, src []byte) (n int, err error) {
	i, fitting := 0, min(len(src), len(dst)/3*4)
	for kernel.Vector() && fitting-i >= minVectorBase64 {
		read := kernel.DecodeBase64(dst[n:], src[i:fitting])
		if read == 0 {
			break
		}
		i, n = i+read, n+read/4*3
	}
	rest, err := base64.StdEncoding.Decode(dst[n:], src[i:])
	if offset, ok := errors.AsType[base64.CorruptInputError](err); ok {
		err = offset + base64.CorruptInputError(i)
	}
	return n + rest, err
}
