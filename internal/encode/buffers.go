package encode

import (
	"math/bits"
	"sync"

	"github.com/briskjson/json/internal/format"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/text"
)

// A state keeps only a small buffer. Larger ones wait in pools by size, where only calls of about their size
// find them. So the collector frees a large buffer as soon as such calls stop, however many others go on.
const (
	firstBuffer   = 1 << 10
	smallBuffer   = 64 << 10
	largestBuffer = 1<<largestClass - 1
	largestClass  = 27
	leastUse      = 16 // large memory is kept for calls that fill at least this fraction of it
)

// largeBuffers holds a pool of *[]byte for each size class.
var largeBuffers [largestClass + 1]sync.Pool

// sizeClass groups capacities by powers of two.
func sizeClass(capacity int) int { return bits.Len(uint(capacity)) }

// startBuffer returns the buffer for a value of root's type. That is a large one if the last such value needed it.
func (e *state) startBuffer(root *rootPlan) []byte {
	e.root = root
	if root.bufferClass.Load() == 0 {
		return e.buf
	}
	return e.startLarge()
}

func (e *state) startLarge() []byte {
	header, _ := largeBuffers[e.root.bufferClass.Swap(0)].Get().(*[]byte)
	if header == nil {
		return e.buf
	}
	b := *header
	*header, e.header = nil, header
	return b
}

// indent returns a buffer that has b laid out in a style from the index start on.
func indent(b []byte, style format.Style) (buffer []byte, start int, err error) {
	if len(b) < text.Huge || cap(b)-len(b) > len(b) {
		buffer, err = style.Append(b, b)
		return buffer, len(b), err
	}
	buffer, err = style.Append(grow(nil, len(b)), b) // Growing b would copy it too.
	recycle(b)
	return buffer, 0, err
}

// recycle puts a buffer that is no longer used in its pool, if it has one.
func recycle(b []byte) {
	if smallBuffer < cap(b) && cap(b) <= largestBuffer {
		largeBuffers[sizeClass(cap(b))].Put(new(b[:0]))
	}
}

// releaseLarge puts the large buffer b in its pool, and notes whether the value's type has made use of it.
func (e *state) releaseLarge(b []byte) {
	if cap(b) > largestBuffer {
		return
	}
	class, header := sizeClass(cap(b)), e.header
	if e.root != nil && len(b) >= cap(b)/leastUse {
		e.root.bufferClass.Store(uint32(class))
	}
	if header == nil {
		header = new([]byte)
	}
	*header, e.header = b[:0], nil
	largeBuffers[class].Put(header)
}

// room is the spare capacity that reserve guarantees: enough for two labels and any number, literal or time.
const room = 128

// reserve returns b with at least room bytes of spare capacity.
func reserve(b []byte) []byte {
	if cap(b)-len(b) < room {
		return grow(b, room)
	}
	return b
}

// reserveFor is reserve for a text of the given size and a fair share of escapes. Text and format would
// grow the buffer by themselves, but know nothing of the pools. Unless a pool serves, a huge text is left to
// them all the same, since they can measure it.
func reserveFor(b []byte, size int) []byte {
	if cap(b)-len(b) < size+size>>2+text.QuoteRoom {
		return growFor(b, size)
	}
	return b
}

//go:noinline
func growFor(b []byte, size int) []byte {
	if size < text.Huge {
		return grow(b, size+size>>2+text.QuoteRoom)
	}
	if needed := len(b) + size + text.QuoteRoom; cap(b) < needed {
		if pooled := takeLarge(max(needed, 2*cap(b))); pooled != nil {
			return append(pooled, b...)
		}
	}
	return b
}

// grow moves b to an array that is at least twice as large, and has n bytes to spare.
//
//go:noinline
func grow(b []byte, n int) []byte {
	size := max(2*cap(b), len(b)+text.WithSpare(n), firstBuffer)
	if pooled := takeLarge(size); pooled != nil {
		return append(pooled, b...)
	}
	return append(make([]byte, 0, size), b...)
}

// takeLarge returns a pooled buffer of at least the given size, or nil.
func takeLarge(size int) []byte {
	const largerClasses = 2 // a buffer of a class beyond these would be used less than leastUse allows
	for class := min(sizeClass(size)+largerClasses, largestClass); size > smallBuffer && class >= sizeClass(size); class-- {
		if pooled, _ := largeBuffers[class].Get().(*[]byte); pooled != nil && cap(*pooled) >= size {
			return *pooled
		}
	}
	return nil
}

// put appends c. Invariant: b has spare capacity.
func put(b []byte, c byte) []byte {
	layout.StoreByte(b, len(b), c)
	return b[:len(b)+1]
}
