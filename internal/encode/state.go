package encode

import (
	"sync"

	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/text"
	"github.com/briskjson/json/internal/v2bridge"
)

// A state is the working memory of one call. While it is pooled it holds nothing of the user's, and
// nothing whose size depends on the values of earlier calls beyond a small bound.
type state struct {
	settings *Settings
	quoter   text.Quoter
	err      error // set only while a failure unwinds

	buf    []byte    // empty and small: where the next call starts (buffers.go)
	root   *rootPlan // of the value, if the call has only one
	header *[]byte   // the box of a large buffer that is in use, kept to put it back in
	echo   echo

	followed map[visit]struct{} // the references being followed, from watchedDepth on
	links    int                // the pointers to pointers and interfaces being followed

	scratch []byte // for text that is quoted afterwards

	maps     *mapMemory
	usedMaps bool
	site     uint32 // tells apart the places where maps occur (keylists.go)

	nested int   // the calls of codecs and iterators under way
	origin int   // where the value starts in the buffer, if rows lie before it
	sink   *sink // nil unless text leaves the buffer before the value ends
	writer Writer

	// See parallel.go.
	piece         *piece // nil unless the state is a worker's
	needsWhole    bool   // the output has to end up in the buffer
	aside         []aside
	sharedTracker *path.Tracker // one serves all shared arrays, so that it reads the output once
	unseen        int64         // what the true offsets in the output differ by from those of offset
	sharedArrays  uint          // counts them, across calls too

	untagged []untaggedObject // see variants_opaque.go

	v2     v2Call
	coder  v2bridge.Encoder     // made on first use
	place  v2bridge.OutputPlace // of the coder
	strict *strictMemory        // made on first use
}

var states = sync.Pool{New: func() any {
	e := new(state)
	e.writer.e = e
	return e
}}

func (s *Settings) newState(escapeHTML bool) *state {
	e := states.Get().(*state)
	e.settings, e.quoter.EscapeHTML, e.echo.size, e.echo.looked = s, escapeHTML, 0, false
	return e
}

// release gives the state back to the pool, with the buffer b that the call ended in.
func (e *state) release(b []byte) {
	if cap(b) > smallBuffer {
		e.releaseLarge(b)
	} else if cap(b) != cap(e.buf) {
		e.buf = b[:0]
	}
	e.settings, e.root, e.followed, e.writer.wiped = nil, nil, nil, false
	if e.sharedTracker != nil {
		e.sharedTracker = nil
	}
	if e.usedMaps {
		e.releaseMaps()
	}
	if cap(e.scratch) > smallBuffer {
		e.scratch = nil
	}
	if e.v2.inUse {
		e.endV2Call()
	}
	if e.strict != nil && e.strict.footprint() > smallBuffer {
		e.strict = nil
	}
	states.Put(e)
}

// abandon releases the state after a failure, and returns the error.
func (e *state) abandon() error {
	err := e.err
	e.err, e.links, e.v2.inUse = nil, 0, true
	e.nested, e.origin, e.sink, e.writer = 0, 0, nil, Writer{e: e}
	if e.usedMaps { // what was taken from its stacks has not been given back
		e.maps, e.usedMaps = nil, false
	}
	e.piece, e.needsWhole = nil, false
	e.dropAside()
	e.release(e.buf)
	return err
}
