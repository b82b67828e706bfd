package input

import (
	"io"
	"iter"
	"slices"
)

// Each yields each top-level value that is no longer than limit, valid until the next. For a longer or a faulty
// one, and for a first one that is not at hand yet, it yields nil,
// and then Read or Part passes on just that value, which must be read to its end.
func (r *Reader) Each(limit int) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		for r.values.isKept, r.values.limit = true, int64(limit); ; {
			whole, err := r.nextValue()
			if err == io.EOF || !yield(whole, err) || err != nil {
				return
			}
		}
	}
}

// isGathering reports whether the current value waits, since Each may still yield it whole. The first value of a pipe
// does not: it may be an array that is written little by little.
func (r *Reader) isGathering() bool {
	return r.inValue && r.pos-r.value <= r.values.limit && r.stop == notStopped && r.failure == nil &&
		(r.options.NeverWaits || r.Values > 0)
}

func (r *Reader) nextValue() (whole []byte, err error) {
	for q := &r.values; ; {
		switch {
		case q.endsBy(r.sent):
			q.next++
		case q.endsBy(r.ready):
			value := q.first()
			if err := r.passGap(value.start); err != nil {
				return nil, err
			}
			q.latest, q.latestLine, q.latestFirst = value.start, 0, r.text(value.start, value.end)[0]
			if value.end-value.start > q.limit {
				r.Line()
				return nil, nil
			}
			r.sent = value.end
			return r.asWritten(value.start, value.end), nil
		case r.inValue && r.sent <= r.value && r.value < r.ready:
			q.latest, q.latestLine, q.latestFirst = r.value, 0, r.text(r.value, r.ready)[0]
			r.Line()
			return nil, r.passGap(r.value)
		default:
			err = r.passGap(r.ready)
			if err == nil {
				err = r.advance(false)
			}
			if err != nil {
				return nil, err
			}
		}
	}
}

// Line returns the line on which the value starts that Each has just yielded. For a value that is
// read through the window it is worked out at once, since its start will be forgotten.
func (r *Reader) Line() int64 {
	q := &r.values
	if q.latestLine == 0 {
		q.latestLine, _ = r.locate(max(q.latest, r.lines.Offset()))
	}
	return q.latestLine
}

// First returns the first byte of the value that Each has just yielded.
func (r *Reader) First() byte { return r.values.latestFirst }

// passGap moves sent up to end, over text that is part of no value.
func (r *Reader) passGap(end int64) (err error) {
	if r.options.OnGap != nil && r.sent < end {
		err = r.options.OnGap(r.asWritten(r.sent, end))
	}
	r.sent = end
	return err
}

// asWritten returns the text between two offsets, for OnGap without the changes that the window has.
// Offsets must not go back from call to call.
func (r *Reader) asWritten(from, to int64) []byte {
	c := r.recorder
	switch {
	case c == nil || to <= c.Base():
		return r.text(from, to)
	case from < c.Base():
		return slices.Concat(r.text(from, c.Base()), c.From(from)[:to-c.Base()])
	}
	return c.From(from)[:to-from]
}

// trimRecorder keeps the recorder from holding a second copy of text that the window has as it was written.
func (r *Reader) trimRecorder() {
	if r.recorder != nil && !r.options.Relaxed && r.lineEnds.kind() != "\r" {
		r.recorder.Forget(r.end)
	}
}

// stopRecording is for when the window is known to have the text as it was written.
func (r *Reader) stopRecording() {
	if r.recorder != nil {
		r.lineEnds.source, r.recorder = r.recorder.Source, nil
	}
}

type span struct{ start, end int64 }

// A queue holds the places of the values that have been checked but not passed on.
type queue struct {
	spans  []span
	next   int
	isKept bool  // only Each needs it
	limit  int64 // of the values that Each yields whole

	latest, latestLine int64 // where the value starts that was yielded last; the line is 0 until it is known
	latestFirst        byte
}

func (q *queue) add(value span) {
	if 2*q.next >= len(q.spans) {
		q.spans, q.next = q.spans[:copy(q.spans, q.spans[q.next:])], 0
	}
	if q.isKept {
		q.spans = append(q.spans, value)
	}
}

func (q *queue) first() span { return q.spans[q.next] }

// endsBy reports whether there is a first value, and it ends at offset or earlier.
func (q *queue) endsBy(offset int64) bool { return q.next < len(q.spans) && q.first().end <= offset }

// dropFrom forgets the values that start at offset or later.
func (q *queue) dropFrom(offset int64) {
	for len(q.spans) > q.next && q.spans[len(q.spans)-1].start >= offset {
		q.spans = q.spans[:len(q.spans)-1]
	}
}
