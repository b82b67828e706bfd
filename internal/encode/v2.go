package encode

import (
	"bytes"
	"io"
	"reflect"

	"github.com/briskjson/json/internal/format"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/path"
)

// Under options.DelegateToV2, a call that the engine has begun never starts again, so no user's function runs twice.
// Json/v2 gets single values in their place: those of the types that it takes, those that are unusual, and those that
// fail. Where a user's function has seen the value already, a stand-in repeats its results.

// Delegate is what the engine needs of json/v2.
type Delegate interface {
	// Takes reports whether the values of a type are left to json/v2.
	Takes(t reflect.Type) bool
	// TakesWhole reports whether so much of a type is left to json/v2 that it had better run the whole call.
	TakesWhole(t reflect.Type) bool
	// NewEncoder returns the ValueEncoder for the options of a call.
	NewEncoder(callOptions any) ValueEncoder
}

// A ValueEncoder is json/v2 at work on single values of one output. The tracker has been fed all that comes before
// the value. The text of a result starts with the value's comma or colon, and is valid until the next call.
type ValueEncoder interface {
	Encode(tracker *path.Tracker, pointer any) (text []byte, err error)
	Restate(tracker *path.Tracker, standIn any, blamed reflect.Type) (text []byte, err error)
	// Place corrects the offsets in the last error, whose text starts at the given offset of the output.
	Place(tracker *path.Tracker, err error, offset int64)
	// Forget says that all inside the first levels, as many as depth, has been taken back.
	Forget(depth int)
	Release()
}

// A Call is the options of one call of json/v2 that plans do not depend on. A nil Call has none.
type Call struct {
	Options   any
	Multiline bool
	Style     format.Style
}

// v2Call is the part of a state that concerns json/v2. It is zero between calls.
type v2Call struct {
	Call
	values ValueEncoder // made on first use
	// tracker follows the output as far as values has needed it, unless a sink does that.
	tracker *path.Tracker
	output  *countingWriter // of the sink
	host    host            // the innermost
}

// A failure is an error of json/v2, with the end of the output that has not been written.
type failure struct {
	error
	output []byte
}

// ConfigureV2 is Configure for options that include options.DelegateToV2.
func (s *Settings) ConfigureV2(o options.Options, delegate Delegate) {
	s.options, s.Dialect, s.delegate = o, o, delegate
	s.plansAll = o.Has(options.QuoteNumbers) || s.keysMayCollide() || anyUntyped(delegate.Takes)
}

// Suits reports whether the engine is the faster one for v.
func (s *Settings) Suits(v any) bool {
	root, _ := s.unpack(v)
	return !root.delegated
}

// MarshalV2 is json/v2's Marshal. With an error, it returns the output so far.
func (s *Settings) MarshalV2(v any, call *Call) ([]byte, error) {
	root, data := s.unpack(v)
	if root.scalar != opCall && data != nil {
		if out := marshalScalar(root.scalar, data); out != nil {
			return out, nil
		}
	}
	e := s.newV2State(call)
	b, err := e.run(root, data)
	if err != nil {
		return splitFailure(err)
	}
	start := 0
	if call != nil && call.Multiline {
		start = len(b)
		if b, err = call.Style.Append(b, b); err != nil {
			return nil, err
		}
	}
	out := exactCopy(b[start:])
	e.endV2Call()
	e.release(b)
	return out, nil
}

// The parts that WriteV2 writes grow, so that the first arrives soon and a long text takes few writes.
const firstPart, largestPart = 32 << 10, 256 << 10

// WriteV2 is json/v2's MarshalWrite.
func (s *Settings) WriteV2(w io.Writer, v any, call *Call) error {
	e, k := s.spilling().newV2State(call), sinks.Get().(*sink)
	e.sink, e.v2.output = k, &countingWriter{w: w, sink: k}
	s.openSink(k, e.v2.output, format.Style{})
	if k.limit, k.tracks, k.breaksLines = firstPart, true, e.v2.Multiline; k.breaksLines {
		k.indenter.Style = call.Style
	}
	b, err := e.run(e.settings.unpack(v))
	if err == nil {
		k.tracks = false
		err = k.write(b)
		e.sink = nil
		e.endV2Call()
		e.release(b)
	}
	k.release()
	_, err = splitFailure(err)
	return err
}

// A countingWriter counts what a sink has written, and lets its parts grow.
type countingWriter struct {
	w       io.Writer
	sink    *sink
	written int64
}

func (c *countingWriter) Write(part []byte) (int, error) {
	c.written += int64(len(part))
	c.sink.limit = min(c.sink.limit+c.sink.limit/2, largestPart)
	return c.w.Write(part)
}

func splitFailure(err error) (output []byte, _ error) {
	if f, ok := err.(*failure); ok {
		return f.output, f.error
	}
	return nil, err
}

func (s *Settings) newV2State(call *Call) *state {
	e := s.newState(s.EscapesHTML())
	if e.quoter.KeepSeparators = s.options.Has(options.NoEscapeSeparators); call != nil {
		e.v2.Call = *call
	}
	if s.options.Has(options.RejectInvalidUTF8) {
		e.quoter.Refuser = e
	}
	return e
}

// endV2Call makes e fit for any settings again.
func (e *state) endV2Call() {
	if e.v2.values != nil {
		e.v2.values.Release()
	}
	e.v2, e.quoter.KeepSeparators, e.quoter.Refuser = v2Call{}, false, nil
}

// track returns the tracker, which has been fed the output that ends in b.
func (e *state) track(b []byte) *path.Tracker {
	tracker, unfed := e.untracked(b)
	tracker.Feed(unfed)
	return tracker
}

// untracked returns the tracker, and the end of b that it has not been fed.
func (e *state) untracked(b []byte) (*path.Tracker, []byte) {
	c := &e.v2
	if c.values == nil {
		if c.values = e.settings.delegate.NewEncoder(c.Options); e.sink != nil {
			c.tracker = &e.sink.tracker
		} else {
			c.tracker = &path.Tracker{NoLines: true}
		}
	}
	return c.tracker, b[int64(len(b))-(e.offset(b)-c.tracker.Offset()):]
}

// encodeByV2 is the function of the types that json/v2 takes, and serves the unusual values of all others.
func encodeByV2(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
	tracker, unfed := e.untracked(b)
	if host := e.v2.host; depth == host.depth && depth > 0 {
		tracker.FeedToMember(unfed, host.start)
	} else {
		tracker.Feed(unfed)
	}
	text, err := e.v2.values.Encode(tracker, pl.pointerTo(p))
	return e.appendFromV2(b, text, err)
}

// pointerTo returns a pointer to the value at p that a user's function may keep and write through.
func (pl *plan) pointerTo(p layout.Pointer) any {
	if pl.addressable {
		return layout.Pack(pl.pointerWord, p)
	}
	return valueAt(pl.typ, p).Addr().Interface()
}

// restate has json/v2 encode a stand-in for a value of the type blamed. That mostly fails.
func (e *state) restate(b []byte, standIn any, blamed reflect.Type) []byte {
	tracker := e.track(b)
	text, err := e.v2.values.Restate(tracker, standIn, blamed)
	return e.appendFromV2(b, text, err)
}

// RefuseUTF8 makes a state a text.Refuser.
func (e *state) RefuseUTF8(before []byte) { e.restate(before, "\xff", nil) }

// appendFromV2 takes the results of a ValueEncoder.
func (e *state) appendFromV2(b, text []byte, err error) []byte {
	if err != nil {
		e.failAfter(b, text, err)
	}
	start := len(b)
	if text[0] == ',' || text[0] == ':' {
		text = text[1:]
	}
	if e.v2.Multiline {
		b = format.AppendCompact(reserveFor(b, len(text)), text, format.EscapeNothing)
	} else {
		b = append(reserveFor(b, len(text)), text...)
	}
	e.v2.tracker.Pass(len(b) - start)
	return b
}

// failAfter fails with an error of the ValueEncoder, which has written text for the value that follows b.
func (e *state) failAfter(b, text []byte, err error) {
	c := &e.v2
	if bytes.HasSuffix(b, []byte(",")) || bytes.HasSuffix(b, []byte(":")) {
		b = b[:len(b)-1]
	}
	indenter, written := format.Indenter{Style: c.Style}, int64(0)
	if e.sink != nil {
		indenter, written = e.sink.indenter, c.output.written
	}
	var output []byte
	if c.Multiline {
		output, _ = indenter.Append(nil, b)
	} else {
		output = append(output, b...)
	}
	c.values.Place(c.tracker, err, written+int64(len(output)))
	e.fail(&failure{err, append(output, text...)})
}

// takeBack cuts off the member that starts at b[start], with its comma if it has one.
func (e *state) takeBack(b []byte, start int) []byte {
	if b[start] == '{' {
		start++
	}
	if c, offset := &e.v2, e.offset(b[:start]); c.values != nil && c.tracker.Offset() > offset {
		e.track(b).TakeBack(offset)
		c.values.Forget(c.tracker.Depth())
	}
	return b[:start]
}
