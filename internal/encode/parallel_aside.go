package encode

import (
	"slices"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/workers"
)

// Copying each piece into the buffer would be work for one goroutine, and the buffer is copied again at the end.
// So the pieces are set aside, and the buffer goes on without them. It is still JSON, in which every later value
// has its true path. Only offsets have to add state.unseen.

// An aside is the text of a piece that belongs at an index of the buffer.
type aside struct {
	at   int
	text []byte
}

// setAside takes over the memory of text.
func (e *state) setAside(at int, text []byte) {
	if len(text) < cap(text)/2 {
		defer recycle(text)
		text = slices.Clone(text)
	}
	e.aside, e.unseen = append(e.aside, aside{at, text}), e.unseen+int64(len(text))
}

// trueOffset returns where a result of offset lies in the whole output, also if pieces have been set aside behind it since.
// A worker has to be located.
func (e *state) trueOffset(offset int64) int64 {
	unseen := e.unseen
	for _, a := range slices.Backward(e.aside) {
		if int64(a.at) <= offset {
			break
		}
		unseen -= int64(len(a.text))
	}
	return offset + unseen
}

// appendJoined appends the buffer b with what has been set aside.
func (e *state) appendJoined(dst, b []byte) []byte {
	if e.aside == nil {
		return append(dst, b...)
	}
	start, size := len(dst), len(b)+int(e.unseen)
	if start == 0 && cap(dst) < size {
		dst = layout.Uncleared(size) // Clearing would be work for one goroutine too.
	} else {
		dst = slices.Grow(dst, size)[:start+size]
	}

	type move struct{ to, from []byte }
	pool := workers.New(min(e.settings.options.Workers, len(e.aside)), func(_ int, m *move) { copy(m.to, m.from) })
	defer pool.Stop()
	rest, to, from := e.aside, dst[start:], 0
	for len(rest) > 0 || pool.Pending() > 0 {
		for ; len(rest) > 0 && !pool.IsFull(); rest = rest[1:] {
			to, from = to[copy(to, b[from:rest[0].at]):], rest[0].at
			*pool.Next(), to = move{to, rest[0].text}, to[len(rest[0].text):]
			pool.Submit()
		}
		pool.Oldest()
		pool.Finish()
	}
	copy(to, b[from:])
	return dst
}

// releaseJoined is appendJoined that ends the call.
func (e *state) releaseJoined(dst, b []byte) []byte {
	dst = e.appendJoined(dst, b)
	e.dropAside()
	e.release(b)
	return dst
}

// runWhole is run for a caller that needs the whole output in the buffer.
func (e *state) runWhole(v any) ([]byte, error) {
	e.needsWhole = true
	b, err := e.run(e.settings.unpack(v))
	if err != nil {
		return nil, err
	}
	e.needsWhole = false
	if e.aside == nil {
		return b, nil
	}
	whole := e.appendJoined(grow(nil, len(b)+int(e.unseen)+room), b)
	e.dropAside()
	recycle(b)
	return whole, nil
}

// keepsAside reports whether the text of a piece is set aside. Where the output has to end up in the buffer, and that has
// room, one copy from the worker's cache costs less than two through memory.
func (a *sharedArray) keepsAside(text []byte) bool {
	return a.setsAside && (!a.e.needsWhole || cap(a.b)-len(a.b) < 2*len(text)+room)
}

// dropAside gives back the memory of the pieces.
func (e *state) dropAside() {
	for _, a := range e.aside {
		recycle(a.text)
	}
	e.aside, e.unseen = nil, 0
}
