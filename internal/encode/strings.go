package encode

import (
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/text"
)

// shortString is the greatest length that putShort takes. Up to it, two words cost less than a call of the
// vector kernel. The hot loops test for it themselves, so that a longer string costs no second call.
const shortString = 16

// mediumString is the greatest length that the struct loop gives to the kernel by itself. Where the kernel
// stops early, that work is lost.
const mediumString = 256

// allEscapes changes each string that any Quoter changes or refuses.
var allEscapes = text.Quoter{EscapeHTML: true}

// putShort is q.Append for a short string. Invariant: b has shortString+2 bytes of spare capacity.
func putShort(b []byte, s string, q *text.Quoter) []byte {
	var marks uint64
	switch i := len(b) + 1; {
	case len(s) >= 8:
		head, tail := storeWords(b, i, s)
		marks = escapeMarks(head) | escapeMarks(tail)
	case len(s) >= 4:
		marks = escapeMarks(storeHalves(b, i, s))
	case len(s) > 0:
		marks = escapeMarks(storeFew(b, i, s))
	}
	if marks&highBits != 0 {
		return q.Append(reserveFor(b, len(s)), s)
	}
	return b[:storeQuotes(b, len(b), len(s))]
}

const ones, highBits = layout.Ones, layout.Highs

// escapeMarks sets one of highBits if a byte of w may need an escape. Its three terms find what is not ASCII;
// control characters, " and &; and <, > and the backslash, along with the rare ^, | and ~.
func escapeMarks(w uint64) uint64 {
	k := &markWords
	return w | (w | k[0] ^ k[1] - k[2]) | (w | k[3] ^ k[4] - k[5])
}

// markWords holds the operands of escapeMarks. As constants, each would take an instruction of ten bytes on amd64.
var markWords = [...]uint64{ones * 0x04, ones * 0x02, ones * 0x25, ones * 0x62, ones * 0x7E, ones}

// storeWords copies 8 to 16 bytes to offset i of b's array, and returns words that hold them all.
func storeWords(b []byte, i int, s string) (head, tail uint64) {
	head, tail = layout.Text64(s, 0), layout.Text64(s, len(s)-8)
	layout.Store64(b, i, head)
	layout.Store64(b, i+len(s)-8, tail)
	return head, tail
}

// storeHalves is storeWords for 4 to 8 bytes.
func storeHalves(b []byte, i int, s string) uint64 {
	head, tail := layout.Text32(s, 0), layout.Text32(s, len(s)-4)
	layout.Store32(b, i, head)
	layout.Store32(b, i+len(s)-4, tail)
	return uint64(head) | uint64(tail)<<32
}

// storeFew is storeWords for 1 to 3 bytes. It writes four, and fills up the word with letters.
func storeFew(b []byte, i int, s string) uint64 {
	three := uint32(s[0]) | uint32(s[len(s)>>1])<<8 | uint32(s[len(s)-1])<<16
	layout.Store32(b, i, three)
	return uint64(three) | ones*'a'>>24<<24
}

// storeQuotes writes those around a text of the given size that stands at i+1.
func storeQuotes(b []byte, i, size int) int {
	layout.StoreByte(b, i, '"')
	layout.StoreByte(b, i+1+size, '"')
	return i + size + 2
}

func appendString(b []byte, s string, q *text.Quoter) []byte {
	if len(s) <= shortString {
		return putShort(reserve(b), s, q)
	}
	return q.Append(reserveFor(b, len(s)), s)
}

func encodeString(e *state, b []byte, _ *plan, p layout.Pointer, _ int) []byte {
	s := *layout.At[string](p)
	if len(s) <= shortString {
		return putShort(reserve(b), s, &e.quoter)
	}
	return e.quoter.Append(reserveFor(b, len(s)), s)
}

func encodeBytes(_ *state, b []byte, _ *plan, p layout.Pointer, _ int) []byte {
	src := *layout.At[[]byte](p)
	if src == nil {
		return appendNull(b)
	}
	if size := len(src)/3*4 + room; cap(b)-len(b) < size {
		b = grow(b, size)
	}
	return put(text.AppendBase64(put(b, '"'), src), '"')
}

// marshalPlainString returns s in quotes, or nil if it is long or may need an escape.
func marshalPlainString(s string) []byte {
	const longest = 64
	var marks uint64
	switch {
	case len(s) > longest:
		return nil
	case len(s) >= 8:
		marks = escapeMarks(layout.Text64(s, len(s)-8))
		for i := 0; i < len(s)-8; i += 8 {
			marks |= escapeMarks(layout.Text64(s, i))
		}
	case len(s) > 0:
		marks = escapeMarks(text.WordAt(s, 0) | ones*'a'<<(8*len(s)))
	}
	if marks&highBits != 0 {
		return nil
	}
	out := make([]byte, len(s)+len(`""`))
	copy(out[1:], s)
	storeQuotes(out, 0, len(s))
	return out
}
