package stream

import (
	"reflect"

	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/workers"
)

// An Ahead has workers decode the elements of an array that a Decoder has read but not consumed. The Decoder still
// passes each element in its turn, so it always stands where it would without workers, and a loop's body may use it.
// For that reason the workers get copies of the text. An element that they have not finished, because it is invalid,
// too large or not yet whole, is left to the Decoder's own calls, and so those are the only source of its errors.
//
// As for Lines, nothing is read while a result waits, and the pieces outlast a loop while the goroutines do not.
type Ahead[T any] struct {
	elements ElementDecoder
	pool     *workers.Pool[elementPiece[T]] // This is nil until a loop has come far enough.

	decoder    *Decoder
	resets     int   // The rest is about the stream that decoder had after so many resets.
	arrayStart int64 // The current array has started at this offset, or before Take was first called.
	cutAt      int64 // The next piece starts at this offset. It is -1 if the window has none.
	maxDepth   int   // The elements from there on may nest so deeply.
	cutter     scan.Cutter
}

// An ElementDecoder decodes the value that a window starts with, at an offset of the stream, into the zero value
// that v points to. Workers call it concurrently.
type ElementDecoder interface {
	// Decode is for a valid value that ends at index end.
	Decode(window []byte, end int, offset int64, v any) Outcome
	// Attempt is for a value that has not been checked, and may nest so deeply. It returns the end of that value if all
	// went well. Otherwise it returns 0 and has done nothing.
	Attempt(window []byte, maxDepth int, offset int64, v any) (end int)
}

// An Outcome is how the decoding of a value has ended.
type Outcome struct {
	Exposed bool // A user's function has seen an address in the value.
	Refused bool // The value breaks a strict rule.
	Err     error
}

// An Element is a result of the workers.
type Element[T any] struct {
	Value T
	Outcome
	Offset  int64
	size    int
	aborted bool // A user's function has panicked.
}

type elementPiece[T any] struct {
	text     []byte // This has the elements, the comma or bracket after them, and room for wide loads.
	offset   int64
	count    int
	maxDepth int
	results  results[Element[T]]
}

// mostResultBytes bounds the results of a piece, since a short element may decode to a large T.
const mostResultBytes = 256 << 10

// NewAhead returns an Ahead. It takes the number of workers from the Decoder's settings.
func NewAhead[T any](elements ElementDecoder) *Ahead[T] { return &Ahead[T]{elements: elements} }

// Stop ends the goroutines. The next call of Take starts them again.
func (a *Ahead[T]) Stop() {
	if a.pool != nil {
		a.pool.Stop()
	}
}

// Drop forgets all results.
func (a *Ahead[T]) Drop() {
	a.Stop()
	a.pool = nil
}

// IsFarIn reports whether so much of the stream has been read that a large array here makes it worth the workers.
func (d *Decoder) IsFarIn() bool { return d.offset() >= int64(workers.LeastInput-workers.LeastArray()) }

// Take is for a Decoder that IsFarIn, and whose HasValue has just reported true. If the workers have decoded that
// value, Take consumes it as NextValue does, and returns it; it is valid until the next call. Otherwise it returns nil
// and does nothing.
func (a *Ahead[T]) Take(d *Decoder) *Element[T] {
	offset := d.offset()
	if a.decoder != d || a.resets != d.resets {
		a.Drop()
		a.decoder, a.resets, a.arrayStart = d, d.resets, offset
	}
	if d.phase == arrayStart {
		a.arrayStart = offset
	}
	if d.phase != beforeElement || offset-a.arrayStart < int64(workers.LeastArray()) {
		return nil
	}
	if a.pool == nil {
		limit := d.limit
		a.pool = workers.New(d.rules.Workers, func(_ int, p *elementPiece[T]) { p.decode(a.elements, limit) })
		if d.targetSize > 0 {
			d.targetSize = runSize(a.pool.Workers(), d.limit)
		}
	}
	if a.pool.Pending() == 0 {
		if len(d.unread()) < workers.PieceSize() {
			return nil
		}
		a.cutAt, a.maxDepth = offset, d.rules.Depth()-d.depth
		a.submit()
	}
	e := a.resultAt(offset)
	if e == nil {
		return nil
	}
	if _, refusal := d.consumeValue(e.size); refusal != nil {
		*e = Element[T]{Outcome: Outcome{Refused: true, Err: refusal}, Offset: offset, aborted: e.aborted}
	}
	if e.aborted {
		a.pool.Finish()
	}
	return e
}

// resultAt returns the result for the element at offset, if there is one, and drops those before it.
func (a *Ahead[T]) resultAt(offset int64) *Element[T] {
	for a.pool.Pending() > 0 {
		results := &a.pool.Oldest().results
		for e := results.peek(); e != nil; e = results.peek() {
			if e.Offset > offset {
				return nil
			}
			results.take()
			if e.Offset == offset {
				return e
			}
		}
		a.pool.Finish()
		a.submit()
	}
	return nil
}

// submit cuts pieces from the window while the pool has room for them.
func (a *Ahead[T]) submit() {
	d := a.decoder
	mostElements := max(mostResultBytes/int(reflect.TypeFor[Element[T]]().Size()), 1)
	for a.cutAt >= d.offset() && !a.pool.IsFull() {
		rest := d.buf[a.cutAt-d.base:]
		size := min(pieceSize(len(rest), a.pool.Workers()), workers.PieceSize())
		cut := a.cutter.Cut(rest[:min(len(rest), workers.LeastInput)], 0, size, mostElements)
		if cut.Count == 0 {
			a.cutAt = -1
			return
		}
		p := a.pool.Next()
		if p.results.exposed {
			p.text = nil
		}
		p.text = append(append(p.text[:0], rest[:cut.End+1]...), make([]byte, scan.Slack)...)
		p.offset, p.count, p.maxDepth = a.cutAt, cut.Count, a.maxDepth
		a.pool.Submit()
		a.cutAt += int64(cut.End + 1)
		if rest[cut.End] != ',' {
			a.cutAt = -1
		}
	}
}

// decode fills in the results, up to the first element that is invalid or beyond the limit on its size.
func (p *elementPiece[T]) decode(decoder ElementDecoder, limit int) {
	text, list, n, exposed := p.text, p.results.start(p.count), 0, false
	p.count = 0 // After a panic, the piece's other elements are left to the Decoder.
	defer func() { p.results.end(n, exposed || n > 0 && list[n-1].aborted) }()
	attempts := limit == 0 // After one has failed, the next is likely to fail too.
	for i := -1; n < len(list) && (n == 0 || text[i] == ','); {
		start, e := scan.Blanks(text, i+1), &list[n]
		e.Offset = p.offset + int64(start)
		if attempts {
			e.size = decoder.Attempt(text[start:], p.maxDepth, e.Offset, &e.Value)
			attempts = e.size > 0
		}
		if !attempts {
			e.size = scan.Value(text, start, p.maxDepth) - start
		}
		if e.size < 0 || limit > 0 && e.size > limit {
			return
		}
		n++
		if !attempts {
			e.aborted = true
			e.Outcome = decoder.Decode(text[start:], e.size, e.Offset, &e.Value)
			e.aborted, exposed = false, exposed || e.Exposed
		}
		i = scan.Blanks(text, start+e.size)
	}
}
