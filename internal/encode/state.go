package encode

import (
	"sync"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/std"
)

// A state is the working memory of one call.
type state struct {
	settings   *Settings
	escapeHTML bool
	buf        []byte // empty: where the next call starts
	err        error  // set only while a failure unwinds

	path  map[visit]struct{} // the references being followed, from watchedDepth on
	links int                // the pointers to pointers and interfaces being followed

	methodEncoder *std.MethodEncoder // nil until a MarshalJSONTo method is met
	scratch       []byte             // for text that is quoted afterwards
	maps          *mapMemory
	usedMaps      bool

	nested int   // the calls of codecs and iterators under way
	origin int   // where the value starts in the buffer, if rows lie before it
	sink   *sink // nil unless text leaves the buffer before the value ends
	writer Writer
}

// A buffer above smallBuffer stays with its state only while calls make use of it. Then it moves to
// spareBuffers, where the next large value finds it unless the collector does first.
const (
	firstBuffer   = 1 << 10
	smallBuffer   = 64 << 10
	largestBuffer = 64 << 20
	leastUse      = 16
)

var (
	states = sync.Pool{New: func() any {
		e := new(state)
		e.writer.e = e
		return e
	}}
	spareBuffers sync.Pool // of *[]byte
)

func (s *Settings) newState(escapeHTML bool) *state {
	e := states.Get().(*state)
	e.settings, e.escapeHTML = s, escapeHTML
	return e
}

// release gives the state back to the pool, with the buffer b that the call ended in.
func (e *state) release(b []byte) {
	e.settings = nil
	e.forgetMaps()
	if e.methodEncoder != nil && e.methodEncoder.Size() > smallBuffer {
		e.methodEncoder = nil
	}
	if cap(b) > smallBuffer {
		if cap(b) > largestBuffer {
			return
		}
		if len(b) < cap(b)/16 {
			spare := b[:0]
			spareBuffers.Put(&spare)
			b, e.maps, e.scratch = nil, nil, nil
		}
		e.path = nil
	}
	e.buf = b[:0]
	states.Put(e)
}

func (e *state) forgetMaps() {
	if e.usedMaps {
		e.usedMaps = false
		e.maps.reset()
	}
}

// abandon releases the state after a failure, and returns the error.
func (e *state) abandon() error {
	err := e.err
	e.err, e.path, e.links, e.scratch = nil, nil, 0, nil
	e.nested, e.origin, e.sink, e.writer = 0, 0, nil, Writer{e: e}
	if e.usedMaps { // it may be far larger than the buffer that is kept
		e.maps, e.usedMaps = nil, false
	}
	e.release(e.buf)
	return err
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

// grow moves b to an array that is at least twice as large, and has n bytes to spare.
//
//go:noinline
func grow(b []byte, n int) []byte {
	size := max(2*cap(b), len(b)+n, firstBuffer)
	if size > smallBuffer {
		if spare, _ := spareBuffers.Get().(*[]byte); spare != nil && cap(*spare) >= size {
			return append(*spare, b...)
		}
	}
	return append(make([]byte, 0, size), b...)
}

// put appends c. Invariant: b has spare capacity.
func put(b []byte, c byte) []byte {
	layout.StoreByte(b, len(b), c)
	return b[:len(b)+1]
}

// A stack lends out runs of elements, which are given back in reverse order by restoring top.
// A run stays valid when the stack grows, since the old array is left to its borrowers.
type stack[T any] struct {
	items     []T
	top, high int // high is the greatest top since the last reset
}

func (s *stack[T]) take(n int) []T {
	start := s.top
	s.top += n
	if s.top > s.high {
		s.high = s.top
		if s.top > len(s.items) {
			s.items = make([]T, max(2*len(s.items), s.top, 16))
		}
	}
	return s.items[start:s.top]
}

// reset drops every reference that the stack holds.
func (s *stack[T]) reset() {
	if s.high > 0 {
		clear(s.items[:s.high])
		s.top, s.high = 0, 0
	}
}
