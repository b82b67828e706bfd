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
	offered    int     // Readers have been given buf up to this index. Behind it, buf has no text of any stream.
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
// a large buffer, and the collector frees it. A buffer in a pool is all zeros, since the next reader can look at it.
var pools [13]sync.Pool

func (w *window) init(r io.Reader, buf []byte) {
	w.reader, w.buf = r, buf[:0]
	if cap(buf) == 0 {
		w.targetSize = defaultTargetSize
	}
}

func (w *window) reset(r io.Reader) {
	if cap(w.buf) == 0 {
		w.targetSize = defaultTargetSize
	}
	w.wipe()
	w.buf, w.pos, w.base, w.reader, w.deferredErr, w.keepBuffer = w.buf[:0], 0, 0, r, nil, true
}

// wipe zeroes all of the buffer that a reader may have written to, which can be more than it has reported.
func (w *window) wipe() {
	clear(w.buf[:w.offered])
	w.offered = 0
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
	// Reads grow with the stream, so that wiping takes time in proportion to the stream and not to the buffer.
	end := len(w.buf) + int(min(firstSize+3*(w.base+int64(len(w.buf))), int64(cap(w.buf)-len(w.buf))))
	w.offered = max(w.offered, end)
	for {
		n, err := w.reader.Read(w.buf[len(w.buf):end:end])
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
		w.moveTo(w.takeBuffer(2 * size))
	case w.pos > 0:
		w.buf, w.base, w.pos = w.buf[:copy(w.buf, unread)], w.offset(), 0
	}
}

// moveTo copies the unread bytes to an empty buffer, whose entry in a pool is given if it has one.
func (w *window) moveTo(buf []byte, pooled *[]byte) {
	w.replaceBuffer(append(buf, w.unread()...), pooled)
	w.base, w.pos = w.offset(), 0
}

// replaceBuffer returns the old buffer to its pool if it has one.
func (w *window) replaceBuffer(buf []byte, pooled *[]byte) {
	if w.pooled != nil {
		w.wipe()
		pools[sizeClass(cap(w.buf))].Put(w.pooled)
	}
	w.buf, w.offered, w.pooled = buf, len(buf), pooled
}

func sizeClass(size int) int { return bits.Len(uint(max(size, 1)-1) / firstSize) }

// takeBuffer returns an empty buffer of at least the given size, and its entry if it is from a pool.
func (w *window) takeBuffer(size int) (buf []byte, pooled *[]byte) {
	class := sizeClass(size)
	if class >= len(pools) || w.targetSize == 0 {
		return make([]byte, 0, max(size, len(w.leftover))), nil
	}
	if pooled, _ = pools[class].Get().(*[]byte); pooled == nil {
		pooled = new(make([]byte, 0, firstSize<<class))
	}
	return *pooled, pooled
}

// releaseBuffer returns the buffer to its pool if next to nothing in it is unread.
func (w *window) releaseBuffer() {
	if w.pooled != nil && !w.keepBuffer && len(w.unread()) <= len(w.leftover) {
		if w.follower != nil {
			w.follower.catchUp(w)
		}
		w.moveTo(w.leftover[:0], nil)
	}
}
