package decode

import (
	"math"
	"slices"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/workers"
)

// With Workers, a large array is first skimmed, which gives its cuts and its length. Its slice is allocated once,
// and each worker decodes pieces into their places with a decoder of its own, which reads the whole input at the
// same indexes. So the faults of the pieces, taken in order, are those that one decoder would have found.
//
// Workers write only to zero memory. Nothing there has to be saved, and no two elements share anything.

// A parallel is the state of a call that may use workers. The workers' own decoders have none.
type parallel struct {
	smallUntil int   // An array that starts before this index lies in one that is too small.
	skimmed    int64 // So many bytes have been passed to measure arrays.

	// These serve all arrays of the call, so that none has to check or to follow the input a second time.
	decoders []*decoder
}

// mostSkims bounds the passes over the input, which large arrays inside each other would repeat for each level.
const mostSkims = 8

// startParallel decides whether the call may use workers.
func (d *decoder) startParallel() {
	if len(d.input) >= workers.LeastInput && !d.origin.Partial && d.origin.Passed == nil {
		d.parallel = new(parallel)
	}
}

// A cutArray is a large array of the input, in pieces.
type cutArray struct {
	pieces []scan.Piece
	length int
}

func (a *cutArray) end() int  { return a.pieces[len(a.pieces)-1].End + 1 }
func (a *cutArray) size() int { return a.end() - a.pieces[0].Start }

// cutArray returns the array that opens at index i, or nil if it is too small for workers or has no proper end.
func (d *decoder) cutArray(i int) *cutArray {
	p, input := d.parallel, d.input
	if i < p.smallUntil || len(input)-i < workers.LeastArray() || p.skimmed/mostSkims > int64(len(input)) || d.depth == 0 {
		return nil
	}
	sample := input[:i+workers.LeastArray()]
	if end := scan.Skim(sample, i+1, 1, scan.AllCommas); end < len(sample) {
		p.smallUntil = end
		return nil
	}
	if scan.Peek(input, scan.Blanks(input, i+1)) == ']' {
		return nil
	}
	a := new(cutArray)
	var cutter scan.Cutter
	for end := i; input[end] != ']'; {
		piece := cutter.Cut(input, end+1, workers.PieceSize(), math.MaxInt)
		if piece.Count == 0 || input[piece.End] == '}' {
			p.smallUntil = len(input) // The input is invalid.
			return nil
		}
		a.pieces, a.length, end = append(a.pieces, piece), a.length+piece.Count, piece.End
	}
	p.skimmed += int64(a.size())
	return a
}

// mostUncheckedGrowth is how many times its text a slice may take before the input is known to be valid.
// Skimming counts [,,,] as four elements.
const mostUncheckedGrowth = 16

// fillInParallel is decodeSlice for the value at index i, if that is an array that is worth the workers.
// If not, it returns false and has done nothing.
func (d *decoder) fillInParallel(p *plan, i int, dst layout.Pointer) (end int, done bool) {
	s, t, elem := layout.At[layout.Slice](dst), p.elems, p.elem
	if scan.Peek(d.data, i) != '[' {
		return 0, false
	}
	a := d.cutArray(i)
	if a == nil || !layout.IsZero(s.Data, uintptr(t.size(min(s.Cap, a.length)))) {
		return 0, false
	}
	// The input is checked here if a worker would have to do it, so that not each of them does.
	isOversized := int64(a.length)*int64(t.elemSize) > mostUncheckedGrowth*int64(a.size())
	if (p.callsUser || d.existingAt == i || isOversized) && !d.checkAround(a) {
		return stop, true
	}
	oldLen := s.Len
	if s.Cap < a.length {
		*s = layout.Slice{}
		t.allocate(t, s, a.length)
	}
	s.Len = a.length
	filled := *s
	n, end := d.decodePieces(a, func(d *decoder, n, i int) int {
		return elem.decode(d, elem, i, layout.Add(filled.Data, uintptr(n)*t.elemSize))
	})
	t.value(&filled).Slice(n, a.length).Clear() // Workers may have run ahead of a fault that ends decoding.
	*s = filled
	s.Len = d.finalLength(n, oldLen, end)
	return end, true
}

// checkAround is check, for which the workers take the elements of a if that is most of the input.
func (d *decoder) checkAround(a *cutArray) bool {
	if d.checked || d.refusal != nil || a.size() < len(d.input)/4*3 {
		return d.check()
	}
	depth := d.depth
	_, end := d.decodePieces(a, func(d *decoder, _, i int) int { return d.skip(i) })
	d.depth = depth
	if end > 0 {
		emptied := slices.Concat(d.input[:a.pieces[0].Start], d.input[end-1:])
		if d.settings.Grammatical(emptied) && d.settings.Check(emptied) == nil {
			d.accept()
		}
	}
	return d.check()
}

// readInParallel is to readArray what fillInParallel is to decodeSlice.
func (d *decoder) readInParallel(i int) (array []any, end int, done bool) {
	a := d.cutArray(i)
	if a == nil {
		return nil, 0, false
	}
	elements := make([]any, a.length)
	n, end := d.decodePieces(a, func(d *decoder, n, i int) (end int) {
		elements[n], end = d.readAny(i)
		return end
	})
	return elements[:n], end, true
}

// An elementFunc decodes the element with the number n, which starts at index i.
type elementFunc func(d *decoder, n, i int) (end int)

// An arrayPiece is a piece with what a worker has made of it.
type arrayPiece struct {
	scan.Piece
	first   int // This is the number of its first element.
	reached int // The elements before this number have been decoded, the last perhaps in part.
	failed  bool
	faults  faults
}

// decodePieces decodes the elements of a. It returns how many it has reached, and the index after a or stop.
func (d *decoder) decodePieces(a *cutArray, element elementFunc) (n, end int) {
	d.depth--
	decoders := d.forWorkers(min(d.settings.Workers, len(a.pieces), workers.Most))
	depth := d.depth
	pool := workers.New(len(decoders), func(worker int, p *arrayPiece) {
		own := decoders[worker]
		own.depth = depth
		p.decode(own, element)
		p.faults, own.faults = own.faults, faults{blamedAt: -1}
	})
	defer pool.Stop()

	// One element may hold much of the array, and leave the other workers idle. So d takes it, and shares what is inside.
	largest := max(a.size()/(2*d.settings.Workers), workers.LeastInput)
	isShared := func(p scan.Piece) bool { return p.End-p.Start <= largest }
	pieces, submitted, failed := a.pieces, 0, false
	for n < a.length && !failed {
		for len(pieces) > 0 && isShared(pieces[0]) && !pool.IsFull() {
			*pool.Next() = arrayPiece{Piece: pieces[0], first: submitted}
			pool.Submit()
			submitted, pieces = submitted+pieces[0].Count, pieces[1:]
		}
		if pool.Pending() > 0 {
			p := pool.Oldest()
			d.adopt(&p.faults)
			n, failed = p.reached, p.failed
			pool.Finish()
			continue
		}
		pool.Stop()
		p := arrayPiece{Piece: pieces[0], first: submitted}
		p.decode(d, element)
		n, failed, submitted, pieces = p.reached, p.failed, p.reached, pieces[1:]
	}
	pool.Stop()
	for _, own := range decoders {
		d.calledUser = d.calledUser || own.calledUser
	}
	if failed {
		return n, stop
	}
	d.depth++
	return n, a.end()
}

// forWorkers returns so many other decoders for d's call.
func (d *decoder) forWorkers(count int) []*decoder {
	p := d.parallel
	for len(p.decoders) < count {
		own := d.settings.newDecoder(d.data, len(d.input), d.checked)
		own.input, own.origin, own.mode, own.valueStart, own.missing = d.input, d.origin, d.mode, d.valueStart, d.missing
		p.decoders = append(p.decoders, own)
	}
	for _, own := range p.decoders {
		if d.checked {
			own.accept()
		}
	}
	return p.decoders[:count]
}

// endParallel releases the decoders of the workers.
func (d *decoder) endParallel() {
	for _, own := range d.parallel.decoders {
		own.release()
	}
	d.parallel = nil
}

// decode also checks the commas, and that the piece ends where skimming has said.
func (p *arrayPiece) decode(d *decoder, element elementFunc) {
	data, n, end := d.data, p.first, p.Start-1
	for last := p.first + p.Count; n < last && (n == p.first || scan.Peek(data, end) == ','); n++ {
		end = scan.Blanks(data, element(d, n, scan.Blanks(data, end+1)))
	}
	p.reached, p.failed = n, end != p.End
}

// adopt records the faults of a piece as if d had met them itself.
func (d *decoder) adopt(found *faults) {
	if found.aborted && d.settings.Errors == options.ErrorsStandard {
		d.list, d.blamedAt = d.list[:0], -1
	}
	for _, f := range found.list {
		d.note(f)
	}
	d.faultCount += found.faultCount - len(found.list)
	d.aborted = d.aborted || found.aborted
}
