package encode

import (
	"errors"
	"math"
	"slices"

	"github.com/briskjson/json/internal/workers"
)

// A worker encodes a piece with a state of its own, and does not know where in the output its text will be. Few things
// depend on that: the path and the offset of an error, the place that a MarshalJSONTo method sees, and where the buffer
// spills. For the first two a piece waits for its turn, and then learns its place. For the last it marks each point where
// a buffer may spill, and the buffer of the call spills at those where it is full. So nothing is encoded twice.

// A piece is some elements of a sharedArray, each with the comma before it.
type piece struct {
	elements
	array  *sharedArray
	number int

	text     []byte           // This has yet to join the output. Until the piece has ended, it reaches only to the last mark.
	marks    []int            // These are indexes in text.
	size     int64            // This counts what has joined the output.
	untagged []untaggedObject // These are in text, and get their tags from the variant around the array.
	located  bool
	err      error
}

// pieceBase is the offset of a piece's text to its own state. It lies behind any true offset, so a tracker can go there.
const pieceBase = 1 << 61

var errAbandoned = errors.New("json: an earlier element has failed")

// encode does all the work on p.
func (p *piece) encode() {
	a := p.array
	p.err = errPanicked
	defer a.turns.End(p.number, p.end)

	e := a.settings.newState(a.escapeHTML)
	e.piece, e.nested, e.links, e.writer.open = p, a.nested, a.links, append(e.writer.open, a.open...)
	e.sink = &sink{w: p, passed: pieceBase, limit: math.MaxInt}
	if a.spills {
		e.sink.limit = 0
	}
	if a.inVariant {
		e.untagged = append(e.untagged, untaggedObject{}) // It stands for that variant.
	}
	p.err = e.runPiece()
	if p.err != nil {
		return
	}
	e.piece, e.sink, e.unseen, e.nested, e.links, e.writer.open = nil, nil, 0, 0, 0, e.writer.open[:0]
	e.release(e.buf)
}

// runPiece is run for a worker. It releases the state only after a failure, since its deferred call still reads it.
func (e *state) runPiece() (err error) {
	defer func() {
		if e.err != nil {
			_ = recover()
			e.untagged = nil
			err = e.abandon()
		}
	}()
	p := e.piece
	p.text = e.appendOpen(grow(nil, workers.PieceSize()*5/4), ',', p.elements)
	if p.array.inVariant {
		p.untagged, e.untagged = e.untagged[1:], nil
	}
	return nil
}

// end is the last step in p's turn.
func (p *piece) end() bool {
	text, a := p.text, p.array
	if a.keepsAside(text) {
		p.text, p.size, a.aside = nil, int64(len(text)), a.aside+p.count
		a.e.setAside(len(a.b), text)
		return p.err == nil
	}
	for _, object := range p.untagged {
		object.start += len(a.b)
		a.e.untagged = append(a.e.untagged, object)
	}
	if _, err := p.Write(text); err != nil {
		p.err = err
	}
	recycle(text)
	return p.err == nil
}

// Write adds text to the buffer of the call, which spills at the marks. It has to be p's turn.
func (p *piece) Write(text []byte) (int, error) {
	a, marks, from := p.array, p.marks, 0
	p.text, p.marks, p.size = nil, p.marks[:0], p.size+int64(len(text))
	for k := a.e.sink; len(marks) > 0; {
		i, _ := slices.BinarySearchFunc(marks, k.limit-len(a.b), func(mark, room int) int { return mark - from - room })
		if i == len(marks) {
			break
		}
		a.b, from, marks = append(a.b, text[from:marks[i]]...), marks[i], marks[i+1:]
		if err := k.write(a.b); err != nil {
			return 0, err
		}
		a.b = a.b[:0]
	}
	a.b = append(reserveFor(a.b, len(text)-from), text[from:]...)
	return len(text), nil
}

// mark notes that the buffer b may spill now, and reports whether it has to, since it holds too much for a stream.
func (p *piece) mark(b []byte) (isFull bool) {
	p.text, p.marks = b, append(p.marks, len(b))
	return len(b) > workers.LeastArray()
}

// locate gives the state of a worker its place in the output, for which it waits. It fails if an earlier piece has.
// Any other state knows its place.
func (e *state) locate() error {
	p := e.piece
	if p == nil || p.located {
		return nil
	}
	a, own := p.array, e.sink
	if !a.turns.Await(p.number) {
		return errAbandoned
	}
	p.located = true
	end := a.e.offset(a.b)
	e.unseen, e.v2.start, e.v2.inUse = end+a.e.unseen-pieceBase, a.e.v2.start, true
	e.v2.coding.Around = a.e.v2.coding.Around // The coder of that method rests, and only the piece whose turn it is reads it.
	own.tracker.NoLines = true
	own.tracker.Reset(pieceBase)
	if a.track() {
		own.tracker = a.tracker.Clone()
		own.tracker.PassElements(int64(a.aside), pieceBase-end)
	}
	e.place.Tracker = own.tracker.Clone()
	e.place.Tracker.ForgetBefore(e.v2.start) // An error's path has the containers of a Writer, and a method's place has not.
	own.tracks, own.follower = true, &e.place.Tracker
	if k := a.e.sink; k != nil && k.hasLostTrack() {
		own.tracks = false
		own.tracker.Reset(0)
	}
	return nil
}

// mustLocate is locate where a failure can unwind.
func (e *state) mustLocate() {
	if err := e.locate(); err != nil {
		e.fail(err)
	}
}

// track brings the array's tracker to the end of the buffer. It reports false if what has spilled was not followed,
// since nothing in the value needs a path.
func (a *sharedArray) track() bool {
	start := a.e.offset(nil)
	if k := a.e.sink; a.tracker.Offset() < start {
		followed := &k.tracker
		if !k.tracks && k.follower != nil {
			followed = k.follower
		}
		if followed.Offset() < start {
			return false
		}
		*a.tracker = followed.Clone()
	}
	a.tracker.FeedTo(a.b, start, a.e.offset(a.b))
	return a.tracker.Depth() > 0
}

// textBefore returns the output up to the end of b, as far as one worker would have it in its buffer. The call
// has to fail afterwards.
func (e *state) textBefore(b []byte) []byte {
	p := e.piece
	if p == nil {
		return e.appendJoined(nil, b)[min(e.origin, len(b)):]
	}
	e.mustLocate()
	a := p.array
	if a.e.sink == nil {
		return append(a.e.appendJoined(nil, a.b), b...)
	}
	if _, err := p.Write(b); err != nil {
		e.fail(err)
	}
	return a.b
}
