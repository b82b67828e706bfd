package encode

import (
	"bytes"
	"io"
	"reflect"
	"slices"
	"sync"

	"github.com/briskjson/json/internal/format"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/path"
)

// To spill is to pass the whole buffer on and go on with an empty one. That happens only between tokens, or
// in the string of a TextWriter, and only where more of the same value follows, so no code looks back at what has left.

// A sink takes compact text in parts, and writes it.
type sink struct {
	w      io.Writer
	limit  int   // how much the buffer holds before it spills
	passed int64 // bytes taken
	err    error // the first; nothing is written after it

	indenter     format.Indenter // with the zero Style for compact output
	breaksLines  bool            // even with the zero Style
	indented     []byte
	mostIndented int // the length of the longest part after indenting

	tracks  bool // a codec or a union may fail, and then the tracker gives its path; other errors are too rare to pay for it
	tracker path.Tracker

	follower *path.Tracker // that of a coder, or nil; it may have seen the start of a part
}

var sinks = sync.Pool{New: func() any { return new(sink) }}

func (s *Settings) openSink(k *sink, w io.Writer, style format.Style) {
	k.w, k.limit, k.tracks = w, s.bufferSize(), len(s.codecs)+len(s.Unions) > 0
	k.indenter.Style, k.tracker.NoLines = style, true
}

// rewind forgets what k has taken, and keeps its memory.
func (k *sink) rewind() {
	k.passed, k.err, k.indenter, k.follower = 0, nil, format.Indenter{}, nil
	k.tracker.Reset(0)
}

// hasLostTrack reports whether text has left that the tracker has not read, so that it knows no path.
func (k *sink) hasLostTrack() bool { return k.tracker.Offset() < k.passed }

// write takes the next part, in which a newline follows each whole value.
func (k *sink) write(part []byte) error {
	if k.err != nil || len(part) == 0 {
		return k.err
	}
	if k.tracks {
		k.tracker.Feed(part[min(k.tracker.Offset()-k.passed, int64(len(part))):]) // it may have seen the start
	}
	if k.follower != nil {
		k.follower.Feed(part[k.follower.Offset()-k.passed:])
	}
	k.passed += int64(len(part))
	if k.indenter.Style != (format.Style{}) || k.breaksLines {
		part, k.err = k.indent(part)
		if k.err != nil {
			return k.err
		}
	}
	k.err = writeAll(k.w, part)
	return k.err
}

func (k *sink) indent(part []byte) ([]byte, error) {
	out := k.indented[:0]
	for len(part) > 0 {
		line, rest, ended := bytes.Cut(part, []byte{'\n'})
		var ok bool
		if out, ok = k.indenter.Append(out, line); !ok {
			return nil, errTooDeep
		}
		if part = rest; ended {
			out = append(out, '\n')
		}
	}
	k.indented, k.mostIndented = out, max(k.mostIndented, len(out))
	return out, nil
}

// writeAll writes b without its spare capacity, which holds other calls' text.
func writeAll(w io.Writer, b []byte) error {
	n, err := w.Write(slices.Clip(b))
	if err == nil && n < len(b) {
		return io.ErrShortWrite
	}
	return err
}

// elementPlan returns the plan for the elements of an array, a slice or an iterator, or the values of a map.
func (s *Settings) elementPlan(t reflect.Type, addressable bool) *plan {
	pl := s.planFor(planKey{typ: t, addressable: addressable})
	if !s.spills {
		return pl
	}
	return &plan{encode: encodeAndSpill, planKey: pl.planKey, size: pl.size, elem: pl}
}

func encodeAndSpill(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
	if b = pl.elem.encode(e, b, pl.elem, p, depth); len(b) < e.sink.limit {
		return b
	}
	b, err := e.spill(b)
	if err != nil {
		e.fail(err)
	}
	return b
}

// spill passes the full buffer b to the sink, and returns the buffer to go on with.
func (e *state) spill(b []byte) ([]byte, error) {
	if e.piece != nil {
		if !e.piece.mark(b) {
			return b, nil
		}
		if err := e.locate(); err != nil {
			return b, err
		}
	}
	return b[:0], e.sink.write(b)
}

// writeInParts is Write with a FlushSize.
func (s *Settings) writeInParts(to *Stream, v any) error {
	e, k := s.spilling().newState(to.EscapeHTML), sinks.Get().(*sink)
	s.openSink(k, to.W, to.Style)
	e.sink = k
	e.startSpillingText(nil, v)
	b, err := e.run(e.settings.unpack(v))
	if err == nil {
		b, k.follower = append(b, '\n'), nil
		err = k.write(b)
		e.sink = nil
		e.release(b)
	}
	if k.passed > 0 {
		to.Err = err
	}
	k.release()
	return err
}

// release gives k back to the pool. A large buffer stays only if this value has made use of it.
func (k *sink) release() {
	indented := k.indented
	if size := cap(indented); size > largestBuffer || size > smallBuffer && k.mostIndented < size/leastUse {
		indented = nil
	}
	*k = sink{indented: indented}
	sinks.Put(k)
}
