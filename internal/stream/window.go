package stream

import (
	"io"
	"math/bits"
	"sync"

	"github.com/briskjson/json/internal/rules"
	"github.com/briskjson/json/internal/scan"
)

// A window is the part of a stream that is in memory. Since a fill may move the bytes, code that
// spans one counts from pos.
type window struct {
	buf  []byte // The bytes of buf[pos:] have been read but not consumed.
	pos  int
	base int64 // This is the offset of buf[0] in the stream.

	reader      io.Reader
	deferredErr error // The reader returned this error together with data, so the next read returns it.
	readErr     error // This is the error of the last read.

	follower *follower // This is nil unless it has to see all bytes before they leave the window.

	pooled     *[]byte // This is the pool's entry for buf, or nil if buf must not go back to a pool.
	keepBuffer bool    // Reset has been called, so the buffer is wanted again and is not released.
	targetSize int     // The buffer grows to this size while reads fill it. It is 0 for a caller's buffer.
	leftover   [8]byte // After releaseBuffer, this array holds the few unconsumed bytes.
}

const (
	firstSize         = 4 << 10
	defaultTargetSize = 64 << 10
)

// pools holds buffers of firstSize, twice that, and so on. Most Decoders read one value and are dropped,
// so they hold a buffer for just that long. Each size has its own pool, so small calls never take and return
// a large buffer, and the collector frees it.
var pools [13]sync.Pool

func (w *window) init(r io.Reader, buf []byte) {
	if w.reader, w.buf = r, buf[:0]; cap(buf) == 0 {
		w.targetSize = defaultTargetSize
	}
}

func (w *window) reset(r io.Reader) {
	if cap(w.buf) == 0 {
		w.targetSize = defaultTargetSize
	}
	w.buf, w.pos, w.base, w.reader, w.deferredErr, w.keepBuffer = w.buf[:0], 0, 0, r, nil, true
}

func (w *window) unread() []byte { return w.buf[w.pos:] }

// offset returns the offset of the first unconsumed byte in the stream.
func (w *window) offset() int64 { return w.base + int64(w.pos) }

// markExposed records that code outside may keep a reference to the buffer, which therefore never goes back to a pool.
func (w *window) markExposed() { w.pooled = nil }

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
	for {
		if err := w.read(); err != rules.ErrEndOfNumber {
			return err
		}
	}
}

// read is fill that also returns rules.ErrEndOfNumber.
func (w *window) read() error {
	w.readErr = w.readOnce()
	return w.readErr
}

func (w *window) readOnce() error {
	if err := w.deferredErr; err != nil {
		w.deferredErr = nil
		return err
	}
	w.makeRoom()
	for {
		n, err := w.reader.Read(w.buf[len(w.buf):cap(w.buf)])
		if err != nil && err != io.EOF && err != rules.ErrEndOfNumber {
			w.markExposed() // A reader that has timed out may still write into the buffer.
		}
		if n > 0 {
			w.buf, w.deferredErr = w.buf[:len(w.buf)+n], err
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
	if w.follower != nil {
		w.follower.catchUp(w)
	}
	unread, size := w.unread(), cap(w.buf)
	switch {
	case len(unread) == size, size < w.targetSize && (size < firstSize || len(w.buf) == size):
		old := w.pooled
		w.buf = append(w.takeBuffer(2*size), unread...)
		returnBuffer(old)
	case w.pos > 0:
		w.buf = w.buf[:copy(w.buf, unread)]
	}
	w.base += int64(w.pos)
	w.pos = 0
}

func sizeClass(size int) int { return bits.Len(uint(max(size, 1)-1) / firstSize) }

// takeBuffer returns an empty buffer of at least the given size.
func (w *window) takeBuffer(size int) []byte {
	class := sizeClass(size)
	if class >= len(pools) || w.targetSize == 0 {
		w.pooled = nil
		return make([]byte, 0, max(size, len(w.leftover)))
	}
	if w.pooled, _ = pools[class].Get().(*[]byte); w.pooled == nil {
		w.pooled = new(make([]byte, 0, firstSize<<class))
	}
	return *w.pooled
}

func returnBuffer(buffer *[]byte) {
	if buffer != nil {
		pools[sizeClass(cap(*buffer))].Put(buffer)
	}
}

// releaseBuffer returns the buffer to its pool if next to nothing in it is unread.
func (w *window) releaseBuffer() {
	if unread := w.unread(); w.pooled != nil && !w.keepBuffer && len(unread) <= len(w.leftover) {
		if w.follower != nil {
			w.follower.catchUp(w)
		}
		w.buf, w.base, w.pos = append(w.leftover[:0], unread...), w.offset(), 0
		returnBuffer(w.pooled)
		w.pooled = nil
	}
}
