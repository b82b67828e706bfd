package text

import (
	"bytes"
	"encoding/base64"
	"errors"
	"math/bits"
	"sync"

	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/layout"
)

// minVectorBase64 is the least input, in either direction, that repays a call of the kernel.
const minVectorBase64 = 40

// base64Slack is the spare capacity that AppendBase64 keeps for its last stores.
const base64Slack = 16

// base64Pairs maps twelve bits to their two characters, the first in the low byte. The first use fills it.
var (
	base64Pairs     [1 << 12]uint16
	base64PairsOnce sync.Once
)

func fillBase64Pairs() {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	for i := range base64Pairs {
		base64Pairs[i] = uint16(alphabet[i>>6]) | uint16(alphabet[i&63])<<8
	}
}

// base64Word returns the eight characters for the first six bytes of a big-endian word.
func base64Word(w uint64) uint64 {
	pairs := &base64Pairs
	return uint64(pairs[w>>52]) | uint64(pairs[w>>40&0xFFF])<<16 | uint64(pairs[w>>28&0xFFF])<<32 | uint64(pairs[w>>16&0xFFF])<<48
}

// AppendBase64 is base64.StdEncoding.AppendEncode, but may overwrite dst's spare capacity, and always leaves some.
func AppendBase64(dst, src []byte) []byte {
	end := len(dst) + (len(src)+2)/3*4
	if cap(dst)-base64Slack < end {
		dst = Grow(dst, end-len(dst)+base64Slack)
	}
	i, n := 0, len(dst)
	for kernel.Vector() && len(src)-i >= minVectorBase64 {
		read := kernel.EncodeBase64(dst[n:cap(dst)], src[i:])
		if read == 0 {
			break
		}
		i, n = i+read, n+read/3*4
	}
	base64PairsOnce.Do(fillBase64Pairs)
	for ; i+8 <= len(src); i, n = i+6, n+8 {
		layout.Store64(dst, n, base64Word(bits.ReverseBytes64(layout.Load64(src, i))))
	}
	if left := len(src) - i; left > 0 { // This takes up to seven bytes, without a branch on how many.
		w := bits.ReverseBytes64(lastWord(src, left))
		layout.Store64(dst, n, base64Word(w))
		layout.Store32(dst, n+8, uint32(base64Pairs[w>>4&0xFF0]))
		layout.Store32(dst, n+(4*left+2)/3, '='|'='<<8)
	}
	return dst[:end]
}

// lastWord returns the last n bytes of src, where 0 < n < 8, filled up with zeros.
func lastWord(src []byte, n int) uint64 {
	if len(src) < 8 {
		return WordAt(layout.String(src), len(src)-n)
	}
	return layout.Load64(src, len(src)-8) >> (8 * (8 - n) & 63)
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
