package encode

import (
	"bytes"

	"github.com/briskjson/json/internal/options"
)

// A MarshalJSON method mostly returns what a call of Marshal inside it has just written. That call's state is then the
// next in the pool, with its buffer as it left it. Output that equals the text there is an echo, and needs no check.
// This is exact whatever the method has done and whichever state the pool returns, and it keeps no text of its own.

const (
	// shortestEcho is the length from which a check costs more than a look into the pool.
	shortestEcho = 24
	// echoRest is how many outputs of a type go without a look after one was no echo.
	echoRest     = 63
	echoSlotBits = 5
)

// An echo is the part of a state that serves to recognize echoes.
type echo struct {
	size   int  // of the text in a pooled state's buffer, if no check of a method's output would refuse or change it
	looked bool // the call has looked into the pool

	rests [1 << echoSlotBits]uint8 // by a hash of the method's type; they outlast the call
}

// mayBeEcho reports whether a method's output is an array or an object for isEcho. Each level takes two bytes,
// so the output cannot be too deep to stand at depth.
func mayBeEcho(output []byte, depth int) bool {
	return len(output) >= shortestEcho && output[0]|0x20 == '{' && len(output) <= 2*(options.StandardDepth-depth)
}

// isEcho reports whether the output of pl's method is what the last call of Marshal has written. It may miss that.
func (e *state) isEcho(pl *plan, output []byte) bool {
	rest := &e.echo.rests[pl.pointerWord.Hash()>>(64-echoSlotBits)]
	if *rest > 0 {
		*rest--
		return false
	}
	inner := states.Get().(*state)
	same := bytes.Equal(inner.buf[:inner.echo.size], output)
	states.Put(inner)
	e.echo.looked = true
	if !same {
		*rest = echoRest
	}
	return same
}

// offerEcho notes that b is the whole output of the call, which is about to release e.
func (e *state) offerEcho(b []byte) {
	// A MarshalJSONTo method can choose other escapes for what it writes.
	if cap(b) <= smallBuffer && e.quoter.EscapeHTML && !e.v2.hasBegun {
		e.echo.size = len(b)
	}
}

// releaseOnTop is release for a call that has had others inside it. The pool would hand out their state first,
// and a call around this one would look at that in vain.
func (e *state) releaseOnTop(b []byte) {
	inner := states.Get()
	e.release(b)
	states.Put(inner)
}
