package encode

import (
	"math"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/workers"
)

// With Workers, the first elements of a long array show how large it will be. If that is worth it, the others are
// shared out in pieces (parallel_piece.go), whose texts join the output in their order. Mostly they are only set aside,
// and copied once at the end of the call (parallel_aside.go).

// leastShared returns the length from which an array of values with the given op is looked at. Looking costs about
// as much as one small element, and an array of scalars has to be long to be large.
func (s *Settings) leastShared(elem op) int {
	typicalSize := 64 << 10
	switch {
	case s.options.Workers <= 1:
		return math.MaxInt
	case elem == opString:
		typicalSize = 4 << 10
	case opBool <= elem && elem <= opFloat64:
		typicalSize = 128
	}
	return max(workers.LeastInput/typicalSize, 2)
}

// An elements is some consecutive elements of an array.
type elements struct {
	plan         *plan
	first        layout.Pointer
	count, depth int
}

// take removes the first n from all.
func (all *elements) take(n int) elements {
	taken := elements{all.plan, all.first, min(n, all.count), all.depth}
	all.count -= taken.count
	if all.count > 0 {
		all.first = layout.Add(all.first, uintptr(taken.count)*all.plan.size)
	}
	return taken
}

// appendOpen appends the elements behind a bracket or a comma, and leaves their array open.
func (e *state) appendOpen(b []byte, before byte, some elements) []byte {
	b = e.appendElements(b, before, some.plan, some.first, some.count, some.depth)
	return b[:len(b)-1]
}

// A sample is the size of the text of some elements.
type sample struct {
	count int
	size  int64
}

// countFor returns about how many such elements take so many bytes, and at least one.
func (s sample) countFor(size int) int {
	return int(min(int64(s.count)*int64(size)/max(s.size, 1), math.MaxInt32-1)) + 1
}

// sizeOf returns about how many bytes so many such elements take.
func (s sample) sizeOf(count int) int64 {
	return int64(min(float64(s.size)/float64(s.count)*float64(count), 1<<60))
}

// appendLong is appendElements for an array that may be worth the workers.
func (e *state) appendLong(b []byte, rest elements) []byte {
	// A worker shares nothing further, and neither does a RowEncoder, which has neither a root nor a sink.
	if e.piece != nil || e.root == nil && e.sink == nil || len(e.followed) > 0 {
		return e.appendElements(b, '[', rest.plan, rest.first, rest.count, rest.depth)
	}
	const firstBatch, growth = 1, 32 // The batches grow, since the first elements may be unlike the others.
	start, total := e.offset(b)+e.unseen, rest.count
	for before, n := byte('['), firstBatch; ; before = ',' {
		shared, offset := e.sharedArrays, e.offset(b)
		b = e.appendOpen(b, before, rest.take(n))
		if rest.count == 0 {
			return append(b, ']')
		}
		end := e.offset(b) + e.unseen
		done := sample{total - rest.count, end - start}
		if n = growth * done.count; done.size < int64(workers.PieceSize()/4) {
			if done.size*growth > int64(workers.PieceSize()) {
				n = done.countFor(workers.PieceSize() / 4)
			}
			continue
		}
		// Elements that have large arrays inside are better shared there, and those that need their place would take turns.
		isPlain := e.sharedArrays == shared && (!e.v2.hasBegun || e.place.Tracker.Offset() <= offset)
		left := done.sizeOf(rest.count)
		if isPlain && left >= int64(workers.LeastArray()) && end+left >= int64(workers.LeastInput) {
			return append(e.share(b, rest, done), ']')
		}
		n = done.countFor(workers.PieceSize())
	}
}

// A sharedArray is an array whose elements the workers encode. Its state waits meanwhile. Only the piece
// whose turn it is may use that state, and the fields below turns.
type sharedArray struct {
	settings   *Settings
	escapeHTML bool
	open       []expectation // The Writer has these arrays and objects open.
	nested     int
	links      int
	spills     bool
	inVariant  bool // The text has to stay whole, so that a variant around the array can put its tags in.
	setsAside  bool

	turns   workers.Turns
	e       *state
	b       []byte
	aside   int           // So many of the elements have been set aside.
	tracker *path.Tracker // This has seen the start of the text, if a piece has needed it.
}

// share appends the elements behind others of their array, of which known is the sample.
func (e *state) share(b []byte, rest elements, known sample) []byte {
	if e.sharedTracker == nil {
		e.sharedTracker = &path.Tracker{NoLines: true}
	}
	a := &sharedArray{
		settings: e.settings, escapeHTML: e.quoter.EscapeHTML, open: e.writer.open, nested: e.nested, links: e.links,
		spills: e.sink != nil && e.sink.limit < math.MaxInt, e: e, b: b, tracker: e.sharedTracker,
		inVariant: len(e.untagged) > 0, setsAside: e.sink == nil && len(e.untagged) == 0,
	}
	e.sharedArrays++
	pieces := (rest.count-1)/known.countFor(workers.PieceSize()) + 1
	pool := workers.New(min(e.settings.options.Workers, pieces), func(_ int, p *piece) { p.encode() })
	defer pool.Stop()
	for number := 0; rest.count > 0 || pool.Pending() > 0; {
		for ; rest.count > 0 && !pool.IsFull(); number++ {
			p := pool.Next()
			*p = piece{array: a, number: number, elements: rest.take(known.countFor(workers.PieceSize())), marks: p.marks[:0]}
			pool.Submit()
		}
		p := pool.Oldest()
		pool.Finish()
		if p.err != nil {
			pool.Stop()
			e.fail(p.err)
		}
		known = sample{p.count, p.size}
	}
	return a.b
}
