package encode

import (
	"io"
	"reflect"
	"slices"

	"github.com/briskjson/json/internal/format"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/text"
	"github.com/briskjson/json/internal/v2bridge"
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
}

// A Call is the options of one call of json/v2 that plans do not depend on. A nil Call has none.
type Call struct {
	Options   v2bridge.Options
	Multiline bool
	Style     format.Style
}

// A failure is an error of json/v2, with the end of the output that has not been written.
type failure struct {
	error
	output []byte
}

// ConfigureV2 is Configure for the calls of json/v2.
func (s *Settings) ConfigureV2(o options.Options, delegate Delegate) {
	s.options, s.Dialect, s.delegate = o, o, delegate
	s.plansAll = o.Has(options.QuoteNumbers) || s.keysMayCollide() || anyUntyped(delegate.Takes)
}

// Suits reports whether the engine is the faster one for v.
func (s *Settings) Suits(v any) bool {
	root, _ := s.unpack(v)
	return !root.delegated
}

// MarshalV2 is json/v2's Marshal, and is done if the settings suit v. With an error, it returns the output so far.
func (s *Settings) MarshalV2(v any, call *Call) (out []byte, done bool, err error) {
	root, data := s.unpack(v)
	if root.delegated {
		return nil, false, nil
	}
	if root.scalar != opCall && data != nil {
		if out := marshalScalar(root.scalar, data); out != nil {
			return out, true, nil
		}
	}
	e := s.newV2State(call)
	b, err := e.run(root, data)
	if err != nil {
		out, err = splitFailure(err)
		return out, true, err
	}
	start := 0
	if call != nil && call.Multiline {
		start = len(b)
		if b, err = call.Style.Append(b, b); err != nil {
			return nil, true, err
		}
	}
	out = exactCopy(b[start:])
	e.quoter = text.Quoter{}
	e.release(b)
	return out, true, nil
}

// The parts that WriteV2 writes grow, so that the first arrives soon and a long text takes few writes.
const firstPart, largestPart = 32 << 10, 256 << 10

// WriteV2 is json/v2's MarshalWrite.
func (s *Settings) WriteV2(w io.Writer, v any, call *Call) error {
	e, k := s.spilling().newV2State(call), sinks.Get().(*sink)
	e.v2.inUse, e.sink, e.v2.output = true, k, countingWriter{w: w, e: e}
	s.openSink(k, &e.v2.output, format.Style{})
	k.limit, k.breaksLines = firstPart, e.v2.Multiline
	if k.breaksLines {
		k.indenter.Style = call.Style
	}
	e.followSpills()
	b, err := e.run(e.settings.unpack(v))
	if err == nil {
		k.follower = nil
		err = k.write(b)
		e.sink = nil
		e.release(b)
	}
	k.release()
	_, err = splitFailure(err)
	return err
}

// A countingWriter counts what a state's sink has written, and lets its parts grow. Like json/v2, it believes
// a nil error.
type countingWriter struct {
	w       io.Writer
	e       *state
	written int64
}

func (c *countingWriter) Write(part []byte) (int, error) {
	k := c.e.sink
	c.written += int64(len(part))
	k.limit = min(k.limit+k.limit/2, largestPart)
	if n, err := c.w.Write(part); err != nil {
		return n, v2bridge.WriteError(err, c.e.v2.Options)
	}
	return len(part), nil
}

func splitFailure(err error) (output []byte, _ error) {
	if f, ok := err.(*failure); ok {
		return f.output, f.error
	}
	return nil, err
}

// newV2State returns a state whose quoter the caller has to reset, unless it sets v2.inUse.
func (s *Settings) newV2State(call *Call) *state {
	e := s.newState(s.EscapesHTML())
	e.quoter.KeepSeparators = s.options.Has(options.NoEscapeSeparators)
	if call != nil {
		e.v2.inUse, e.v2.Call = true, *call
	}
	if s.options.Has(options.RejectInvalidUTF8) {
		e.quoter.Refuser = e
	}
	return e
}

// encodeByV2 is the function of the types that json/v2 takes, and serves the unusual values of all others.
func encodeByV2(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
	coder, v := e.coderAt(b, depth, nil), pl.pointerTo(p)
	if kind := pl.typ.Kind(); !e.settings.options.Has(options.DelegateToV2) {
		e.place.Quoted = pl.quoted
		if !pl.addressable && kind != reflect.Pointer && kind != reflect.Interface { // The methods of its pointer do not count.
			v = reflect.ValueOf(v).Elem().Interface()
		}
	}
	text, err := coder.Encode(&e.place, v)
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
	text, err := e.coderAt(b, 0, nil).Restate(&e.place, standIn, blamed)
	return e.appendFromV2(b, text, err)
}

// RefuseUTF8 makes a state a text.Refuser.
func (e *state) RefuseUTF8(before []byte) { e.restate(before, "\xff", nil) }

// appendFromV2 takes the results of the coder.
func (e *state) appendFromV2(b, text []byte, err error) []byte {
	if err != nil && !e.settings.options.Has(options.DelegateToV2) {
		e.fail(err)
	} else if err != nil {
		e.fail(&failure{err, append(e.unwritten(withoutDelimiter(b)), text...)})
	}
	return e.appendCoded(b, text)
}

// unwritten returns a copy of b as it would be written.
func (e *state) unwritten(b []byte) []byte {
	if !e.v2.Multiline {
		return slices.Clone(b)
	}
	indenter := format.Indenter{Style: e.v2.Style}
	if e.sink != nil {
		indenter = e.sink.indenter
	}
	output, _ := indenter.Append(nil, b)
	return output
}

// takeBack cuts off the member that starts at b[start], with its comma if it has one.
func (e *state) takeBack(b []byte, start int) []byte {
	if b[start] == '{' {
		start++
	}
	if offset := e.offset(b[:start]); e.v2.hasBegun && e.place.Tracker.Offset() > offset {
		e.track(b)
		e.place.Tracker.TakeBack(offset)
		e.coder.Forget(e.place.Tracker.Depth())
		e.unmeasure(b, start)
	}
	return b[:start]
}
