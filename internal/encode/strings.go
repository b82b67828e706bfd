package encode

import (
	"encoding/base64"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/text"
)

// shortString is the greatest length that putShort takes. Up to it, two words cost less than a call of the
// vector kernel. The hot loops test for it themselves, so that a longer string costs no second call.
const shortString = 16

// putShort is text.AppendQuoted for a short string. Invariant: b has shortString+2 bytes of spare capacity.
func putShort(b []byte, s string, escapeHTML bool) []byte {
	const (
		ones    = 0x0101010101010101
		letters = ones * 'a'
	)
	src, size, n := layout.Bytes(s), len(s), len(b)+1
	var head, tail uint64 = letters, letters // between them they hold every byte of s
	switch {
	case size >= 8:
		head, tail = layout.Load64(src, 0), layout.Load64(src, size-8)
		layout.Store64(b, n, head)
		layout.Store64(b, n+size-8, tail)
	case size >= 4:
		first, last := layout.Load32(src, 0), layout.Load32(src, size-4)
		layout.Store32(b, n, first)
		layout.Store32(b, n+size-4, last)
		head = uint64(first) | uint64(last)<<32
	case size > 0:
		three := uint32(layout.Byte(src, 0)) | uint32(layout.Byte(src, size/2))<<8 | uint32(layout.Byte(src, size-1))<<16
		layout.Store32(b, n, three)
		head = uint64(three) | letters>>24<<24
	}
	// A high bit marks a byte that is not ASCII, a control character, " or &, < or >, or a backslash.
	marks := func(w uint64) uint64 {
		return w | (w - ones*' ') | (w | ones*4 ^ ones*'&' - ones) | (w | ones*2 ^ ones*'>' - ones) | (w ^ ones*'\\' - ones)
	}
	if (marks(head)|marks(tail))&(ones*0x80) != 0 {
		return text.AppendQuoted(b, s, escapeHTML)
	}
	layout.StoreByte(b, n-1, '"')
	layout.StoreByte(b, n+size, '"')
	return b[:n+size+1]
}

func appendString(b []byte, s string, escapeHTML bool) []byte {
	if len(s) <= shortString {
		return putShort(reserve(b), s, escapeHTML)
	}
	return text.AppendQuoted(b, s, escapeHTML)
}

func encodeString(e *state, b []byte, _ *plan, p layout.Pointer, _ int) []byte {
	s := *layout.At[string](p)
	if len(s) <= shortString {
		return putShort(reserve(b), s, e.escapeHTML)
	}
	return text.AppendQuoted(b, s, e.escapeHTML)
}

func encodeBytes(_ *state, b []byte, _ *plan, p layout.Pointer, _ int) []byte {
	src := *layout.At[[]byte](p)
	if src == nil {
		return appendNull(b)
	}
	if size := base64.StdEncoding.EncodedLen(len(src)) + 2; cap(b)-len(b) < size {
		b = grow(b, size)
	}
	return put(text.AppendBase64(put(b, '"'), src), '"')
}
