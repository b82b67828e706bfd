// Package encode turns Go values into JSON, as the toolchain's encoding/json does.
//
// Each type gets an immutable plan (plan.go), whose function appends the value at an address to a buffer.
// The buffer travels in arguments and results, so it stays in registers; the rest of a call's memory is a
// pooled state (state.go). A failure unwinds to Settings.run by a panic (errors.go), so that no loop tests
// for one.
package encode

import (
	"io"
	"sync"

	"github.com/briskjson/json/internal/format"
	"github.com/briskjson/json/internal/typecache"
)

// Settings owns the plans of the types that it has encoded. The zero value behaves as encoding/json.
// It is safe for concurrent use, and must not be copied.
type Settings struct {
	roots typecache.Cache[plan] // for values held in an interface

	building sync.Mutex
	plans    map[planKey]*plan
}

// Marshal returns the encoding of v in memory of its own.
func (s *Settings) Marshal(v any) ([]byte, error) {
	e, b, err := s.run(v, true)
	if err != nil {
		return nil, err
	}
	out := make([]byte, len(b))
	copy(out, b) // the compiler fuses the two lines, and zeroes nothing
	e.release(b)
	return out, nil
}

// Append appends the encoding of v to dst, and touches no other byte of dst's array.
func (s *Settings) Append(dst []byte, v any) ([]byte, error) {
	e, b, err := s.run(v, true)
	if err != nil {
		return dst, err
	}
	dst = append(dst, b...)
	e.release(b)
	return dst, nil
}

// MarshalIndent is Marshal with a line for each element.
func (s *Settings) MarshalIndent(v any, style format.Style) ([]byte, error) {
	e, b, err := s.run(v, true)
	if err != nil {
		return nil, err
	}
	both, err := style.Append(b, b)
	if err != nil {
		return nil, err
	}
	out := append([]byte(nil), both[len(b):]...)
	e.release(both)
	return out, nil
}

// A Stream writes values to W, each with one call and followed by a newline.
type Stream struct {
	W          io.Writer
	Style      format.Style // the zero Style means compact output
	EscapeHTML bool
	Err        error // the first from W; it ends the stream
}

// Write encodes v to the stream. A value that cannot be encoded writes nothing.
func (s *Settings) Write(to *Stream, v any) error {
	if to.Err != nil {
		return to.Err
	}
	e, b, err := s.run(v, to.EscapeHTML)
	if err != nil {
		return err
	}
	start := 0
	if to.Style != (format.Style{}) {
		start = len(b)
		if b, err = to.Style.Append(b, b); err != nil {
			return err
		}
	}
	b = append(b, '\n')
	if _, err = to.W.Write(b[start:]); err != nil {
		to.Err = err
	}
	e.release(b)
	return err
}

// run encodes v into a pooled buffer. Unless it fails, the caller releases the state when done with the bytes.
// When a user's method panics, the state is left to the collector.
func (s *Settings) run(v any, escapeHTML bool) (e *state, b []byte, err error) {
	e = states.Get().(*state)
	e.settings, e.escapeHTML = s, escapeHTML
	defer func() {
		if e.err != nil {
			_ = recover()
			err = e.abandon()
		}
	}()
	return e, e.appendAny(e.buf, v, 0), nil
}
