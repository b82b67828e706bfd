package stream

import (
	"io"
	"math/bits"
	"sync"

	"github.com/briskjson/json/internal/scan"
)

// A window is the part of a stream that is in memory. Since a fill may move the bytes, code that
// spans one counts from pos.
type window struct {
	buf  []byte // buf[pos:] has been read but not consumed
	pos  int
	base int64 // the offset of buf[0] in the stream

	reader  io.Reader
	pending error // came with data, and is due at the next fill

	pooled *[]byte // where buf is from, while it may go back to its pool
	keep   bool    // the buffer is reused by Reset, and so never goes back
	steady int     // the buffer grows to this size while reads fill it, to make fewer of them; 0 for a caller's buffer
	parked [8]byte // holds the few unconsumed bytes of a window that has given up its buffer
}

const (
	firstSize  = 4 << 10
	steadySize = 64 << 10
)

// pools holds buffers of firstSize, twice that, and so on. Most Decoders read one value and are dropped,
// so they borrow their buffer for just that long.
var pools [13]sync.Pool

func (w *window) init(r io.Reader, buf []byte) {
	if w.reader, w.buf = r, buf[:0]; cap(buf) == 0 {
		w.steady = steadySize
	}
}

func (w *window) reset(r io.Reader) {
	if cap(w.buf) == 0 {
		w.steady = steadySize
	}
	w.buf, w.pos, w.base, w.reader, w.pending, w.keep = w.buf[:0], 0, 0, r, nil, true
}

func (w *window) unread() []byte { return w.buf[w.pos:] }

// offset returns the offset of the first unconsumed byte in the stream.
func (w *window) offset() int64 { return w.base + int64(w.pos) }

// lend says that code outside may keep a reference to the buffer.
func (w *window) lend() { w.pooled = nil }

// take consumes the bytes up to the distance end, and returns those from the distance start on.
func (w *window) take(start, end int) []byte {
	start, w.pos = w.pos+start, w.pos+end
	return w.buf[start:w.pos:w.pos]
}

// look returns the first byte that is no blank from n bytes after pos on, and its distance from pos.
func (w *window) look(n int) (distance int, c byte, err error) {
	for {
		i := scan.Blanks(w.buf, w.pos+n)
		n = i - w.pos
		if i < len(w.buf) {
			return n, w.buf[i], nil
		}
		if err := w.fill(); err != nil {
			return n, 0, err
		}
	}
}

// fill adds at least one byte to the unread ones, or returns the reader's error.
func (w *window) fill() error {
	if err := w.pending; err != nil {
		w.pending = nil
		return err
	}
	w.makeRoom()
	for {
		n, err := w.reader.Read(w.buf[len(w.buf):cap(w.buf)])
		if err != nil && err != io.EOF {
			w.lend() // a reader that timed out may not be done with it
		}
		if n > 0 {
			w.buf, w.pending = w.buf[:len(w.buf)+n], err
			return nil
		}
		if err != nil {
			return err
		}
	}
}

// makeRoom moves the unread bytes to the front, of a larger buffer if need be. Between two moves of one
// byte something before it is consumed or the buffer doubles, so the time is linear.
func (w *window) makeRoom() {
	unread, size := w.unread(), cap(w.buf)
	switch {
	case len(unread) == size, size < w.steady && (size < firstSize || len(w.buf) == size):
		old := w.pooled
		w.buf = append(w.borrow(2*size), unread...)
		giveBack(old)
	case w.pos > 0:
		w.buf = w.buf[:copy(w.buf, unread)]
	}
	w.base += int64(w.pos)
	w.pos = 0
}

func sizeClass(size int) int { return bits.Len(uint(max(size, 1)-1) / firstSize) }

// borrow returns an empty buffer of at least the given size.
func (w *window) borrow(size int) []byte {
	class := sizeClass(size)
	if class >= len(pools) || w.steady == 0 {
		w.pooled = nil
		return make([]byte, 0, max(size, len(w.parked)))
	}
	if w.pooled, _ = pools[class].Get().(*[]byte); w.pooled == nil {
		w.pooled = new(make([]byte, 0, firstSize<<class))
	}
	return *w.pooled
}

func giveBack(buffer *[]byte) {
	if buffer != nil {
		pools[sizeClass(cap(*buffer))].Put(buffer)
	}
}

// park gives up the buffer if next to nothing in it is unread.
func (w *window) park() {
	if unread := w.unread(); w.pooled != nil && !w.keep && len(unread) <= len(w.parked) {
		w.buf, w.base, w.pos = append(w.parked[:0], unread...), w.offset(), 0
		giveBack(w.pooled)
		w.pooled = nil
	}
}
