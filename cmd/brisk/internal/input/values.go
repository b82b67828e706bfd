package input

import (
	"io"
	"iter"
)

// Each yields each top-level value that is in memory and no longer than limit, valid until the next.
// For any other it yields nil, and then Read passes on just that value, which must be read to its end.
func (r *Reader) Each(limit int) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		q := &r.values
		for q.isKept = true; ; {
			var whole []byte
			switch {
			case q.endsBy(r.sent):
				q.next++
				continue
			case q.endsBy(r.ready):
				value := q.first()
				if r.sent = value.start; value.end-value.start <= int64(limit) {
					whole, r.sent = r.text(value.start, value.end), value.end
				}
			case r.inValue && r.sent <= r.value && r.value < r.ready:
			default:
				r.sent = r.ready
				if err := r.advance(false); err == nil {
					continue
				} else if err != io.EOF {
					yield(nil, err)
				}
				return
			}
			if !yield(whole, nil) {
				return
			}
		}
	}
}

type span struct{ start, end int64 }

// A queue holds the places of the values that have been checked but not passed on.
type queue struct {
	spans  []span
	next   int
	isKept bool // only Each needs it
}

func (q *queue) add(value span) {
	if q.next == len(q.spans) {
		q.spans, q.next = q.spans[:0], 0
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
