// Package encode turns Go values into JSON, as the toolchain's encoding/json does.
//
// Each type gets an immutable plan (plan.go), whose function appends the value at an address to a buffer.
// The buffer travels in arguments and results, so it stays in registers; the rest of a call's memory is a
// pooled state (state.go). A failure unwinds to state.run by a panic (errors.go), so that no loop tests
// for one. It never unwinds through the user's code: a Writer and an iterator's yield catch it first.
package encode

import (
	"io"
	"reflect"
	"slices"

	"github.com/briskjson/json/internal/format"
	"github.com/briskjson/json/internal/layout"
)

// Marshal returns the encoding of v in memory of its own.
func (s *Settings) Marshal(v any) ([]byte, error) { return s.MarshalOr(v, unconverted) }

func unconverted(err error) error { return err }

// MarshalOr is Marshal that returns an error as convert makes it. A caller that converted the error itself would be
// too large to inline, and a small message notices each call.
func (s *Settings) MarshalOr(v any, convert func(error) error) ([]byte, error) {
	word, data := layout.Unpack(v)
	root := s.roots.Get(word) // as unpack, which is too large to inline
	if root == nil {
		root, _ = s.unpack(v)
	}
	if root.scalar != opCall && data != nil {
		if out := marshalScalar(root.scalar, data); out != nil {
			return out, nil
		}
	}
	e := s.newState(s.EscapesHTML())
	b, err := e.run(root, data)
	if err != nil {
		return nil, convert(err)
	}
	if e.aside != nil {
		return e.releaseJoined(nil, b), nil
	}
	out := exactCopy(b)
	e.offerEcho(b)
	if e.echo.looked {
		e.releaseOnTop(b)
	} else {
		e.release(b)
	}
	return out, nil
}

// exactCopy returns a copy of b without spare capacity.
func exactCopy(b []byte) []byte {
	out := make([]byte, len(b))
	copy(out, b) // the compiler fuses the two lines, and zeroes nothing
	return out
}

// Append appends the encoding of v to dst, and touches no other byte of dst's array.
func (s *Settings) Append(dst []byte, v any) ([]byte, error) {
	e := s.newState(s.EscapesHTML())
	b, err := e.run(s.unpack(v))
	if err != nil {
		return dst, err
	}
	if e.aside != nil {
		return e.releaseJoined(dst, b), nil
	}
	dst = append(dst, b...)
	e.release(b)
	return dst, nil
}

// MarshalIndent is Marshal with a line for each element.
func (s *Settings) MarshalIndent(v any, style format.Style) ([]byte, error) {
	e := s.newState(s.EscapesHTML())
	b, err := e.runWhole(v)
	if err != nil {
		return nil, err
	}
	b, start, err := indent(b, style)
	if err != nil {
		return nil, err
	}
	out := append([]byte(nil), b[start:]...)
	e.release(b)
	return out, nil
}

// A Stream writes values to W, each followed by a newline.
type Stream struct {
	W          io.Writer
	Style      format.Style // the zero Style means compact output
	EscapeHTML bool
	Err        error // the first from W, or of a value that was written in part; it ends the stream
}

// Write encodes v to the stream. Without a FlushSize that takes one call of W, or none if v cannot be encoded.
func (s *Settings) Write(to *Stream, v any) error {
	if to.Err != nil {
		return to.Err
	}
	if s.options.FlushSize > 0 {
		return s.writeInParts(to, v)
	}
	e := s.newState(to.EscapeHTML)
	b, err := e.runWhole(v)
	if err != nil {
		return err
	}
	start := 0
	if to.Style != (format.Style{}) {
		if b, start, err = indent(b, to.Style); err != nil {
			return err
		}
	}
	b = append(b, '\n')
	_, to.Err = to.W.Write(slices.Clip(b[start:])) // The spare capacity holds other calls' text.
	e.release(b)
	return to.Err
}

// nullRoot is the plan for a nil interface.
var nullRoot = rootPlan{plan: plan{
	encode: func(_ *state, b []byte, _ *plan, _ layout.Pointer, _ int) []byte { return appendNull(b) },
}}

// unpack returns the plan and the data word of v.
func (s *Settings) unpack(v any) (*rootPlan, layout.Pointer) {
	word, data := layout.Unpack(v)
	switch root := s.roots.Get(word); {
	case root != nil:
		return root, data
	case v == nil:
		return &nullRoot, nil
	}
	return s.planRoot(reflect.TypeOf(v)), data
}

// run encodes an unpacked value into the state's buffer. Unless it fails, the caller releases the state when done with the bytes.
// With Workers and without a sink, the caller also joins what has been set aside; runWhole does that.
// When a user's method panics, the state is left to the collector.
func (e *state) run(root *rootPlan, data layout.Pointer) (b []byte, err error) {
	defer func() {
		if e.err != nil {
			_ = recover()
			err = e.abandon()
		}
	}()
	e.site = root.site
	return e.appendHeld(e.startBuffer(root), &root.plan, data, 0), nil
}
