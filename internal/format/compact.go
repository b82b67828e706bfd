package format

import (
	"bytes"
	"math/bits"

	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/text"
)

// stride is the number of bytes that compaction describes with one bit each.
const stride = 64

// AppendCompact appends the valid JSON text src without its blanks. It may write to all of dst's spare
// capacity, which must not hold src.
func AppendCompact(dst, src []byte, escapes Escapes) []byte {
	start := len(dst)
	if cap(dst)-start < len(src)+stride {
		dst = text.Grow(dst, len(src)+stride)
	}
	switch {
	case len(src) < minTidy || !kernel.Vector():
		if isPlain(src) {
			return append(dst, src...)
		}
	case copyTidy(dst[start:cap(dst)], src):
		return dst[:start+len(src)]
	case len(src) >= longText:
		dst, src = appendTokens(dst, src)
	}
	dst = appendWithoutBlanks(dst, src)
	if escapes == EscapeNothing {
		return dst
	}
	from, end := nextSuspect(dst, start), len(dst)
	if from == end {
		return dst
	}
	dst = AppendEscaped(dst, dst[from:], escapes)
	return append(dst[:from], dst[end:]...)
}

// CopyIfCompact copies src, which is not empty, to the start of room and reports true, if AppendCompact would
// change nothing. It may report false in doubt. Src may be any bytes, but the answer holds only for valid JSON.
// Invariant: room is at least 64 bytes longer than src, and may be overwritten.
func CopyIfCompact(room, src []byte) bool {
	if len(src) >= minTidy && kernel.Vector() {
		return copyTidy(room, src)
	}
	return isPlain(src) && copy(room, src) > 0
}

// The lengths from which the vector routines repay their start.
const minTidy, longText = 48, 512

// filler completes a text's last block with bytes that are neither blanks nor suspects.
var filler = [block]byte(bytes.Repeat([]byte{'0'}, block))

// copyTidy copies src to room and reports true if it needs no change, as most raw messages do.
// Invariant: room is a stride longer than src.
func copyTidy(room, src []byte) bool {
	if len(src) > kernel.MaxRun {
		return false
	}
	n := copy(room, src)
	layout.Store32Bytes(room, n, &filler)
	layout.Store32Bytes(room, n+block, &filler)
	return kernel.Tidy(room[:n+stride-1]) >= n
}

// appendTokens copies the tokens that the kernel finds, and returns the rest of src, which starts between two.
// Invariant: dst has room for src and a stride.
func appendTokens(dst, src []byte) (out, rest []byte) {
	const window = 1 << 15 // the offsets have 16 bits
	var spans kernel.Spans
	for {
		read, count := kernel.Lex(src[:min(len(src), window)], &spans, kernel.MaxSpans)
		if count = spans.Within(read, count); count == 0 {
			return dst, src
		}
		starts, ends := spans.Starts[:count], spans.Ends[:count]
		if bytes.Equal(asBytes(starts[1:]), asBytes(ends[:count-1])) { // each starts where the last ends
			dst = append(dst, src[starts[0]:ends[count-1]]...)
		} else {
			for i, start := range starts {
				dst = appendRun(dst, src[:len(src):len(src)], int(start), int(ends[i]))
			}
		}
		src = src[read:]
	}
}

func asBytes(offsets []uint16) []byte {
	if len(offsets) == 0 {
		return nil
	}
	return layout.SliceAt[byte](layout.Pointer(&offsets[0]), 2*len(offsets))
}

// isPlain is true if src, which is not empty, has no blank or suspect at all. Most output of methods is so.
func isPlain(src []byte) bool {
	last := len(src) - 8
	if last < 0 {
		w := text.WordAt(layout.String(src), 0) | ones*'0'<<(8*len(src))
		return below(w, ' '+1)|suspects(w) == 0
	}
	for i := 0; ; i += 8 {
		if w := layout.Load64(src, min(i, last)); below(w, ' '+1)|suspects(w) != 0 {
			return false
		}
		if i >= last {
			return true
		}
	}
}

// appendWithoutBlanks finds the strings of each stride from the parity of its quotes, as simdjson does,
// and copies the runs between the other blanks with fixed-width stores. Invariant: dst has room for src and a stride.
func appendWithoutBlanks(dst, src []byte) []byte {
	n := len(dst)
	var (
		inString uint64 // all ones if the stride starts inside a string
		escaped  uint64 // 1 if it starts just after the backslash of an escape
		padded   [2 * stride]byte
	)
	for ; len(src) > 0; src = src[min(stride, len(src)):] {
		window := &padded // a run that starts in the stride is read a whole stride far
		if len(src) >= len(padded) {
			window = (*[2 * stride]byte)(src)
		} else {
			clear(padded[copy(padded[:], src):]) // zeros count as blanks
		}
		quotes, blanks, hasBackslash := classify(window[:stride])
		if hasBackslash || escaped != 0 {
			quotes, escaped = dropEscaped(quotes, window[:stride], escaped)
		}
		inside := prefixXor(quotes) ^ inString
		inString = -(inside >> 63)
		for keep := inside | ^blanks; keep != 0; {
			after := keep + keep&-keep // the carry runs through the lowest run of ones
			from, to := bits.TrailingZeros64(keep)&(stride-1), bits.TrailingZeros64(after)
			layout.Store32Bytes(dst, n, (*[block]byte)(window[from:]))
			if to-from > block {
				layout.Store32Bytes(dst, n+block, (*[block]byte)(window[from+block:]))
			}
			n += to - from
			keep &= after
		}
	}
	return dst[:n]
}

// classify returns a bit for each quote and for each blank in a stride.
func classify(chunk []byte) (quotes, blanks uint64, hasBackslash bool) {
	var backslashes uint64
	for i := stride - 8; i >= 0; i -= 8 {
		w := layout.Load64(chunk, i)
		quotes = quotes<<8 | gather(equalExactly(w, '"'))
		blanks = blanks<<8 | gather(^(w&^highs+ones*(0x7F-' ')|w)&highs)
		backslashes |= equal(w, '\\')
	}
	return quotes, blanks, backslashes != 0
}

// gather packs the marks of a word into a byte.
func gather(marks uint64) uint64 { return marks * 0x0002040810204081 >> 56 }

// dropEscaped takes the escaped quotes out of quotes. The carries are 1 where an escape crosses the stride's edge.
func dropEscaped(quotes uint64, chunk []byte, carry uint64) (rest, nextCarry uint64) {
	var backslashes uint64
	for i := stride - 8; i >= 0; i -= 8 {
		backslashes = backslashes<<8 | gather(equalExactly(layout.Load64(chunk, i), '\\'))
	}
	quotes, backslashes = quotes&^carry, backslashes&^carry
	for backslashes != 0 {
		lowest := backslashes & -backslashes
		quotes, backslashes, nextCarry = quotes&^(lowest<<1), backslashes&^(lowest|lowest<<1), lowest>>63
	}
	return quotes, nextCarry
}

// prefixXor sets each bit to the parity of the bits up to it.
func prefixXor(x uint64) uint64 {
	x ^= x << 1
	x ^= x << 2
	x ^= x << 4
	x ^= x << 8
	x ^= x << 16
	return x ^ x<<32
}
