package decode

import (
	"reflect"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
)

func (c *compiler) compileSlice(p *plan) {
	p.decode, p.elems, p.elem = decodeSlice, c.bufferType(p.typ), c.inline(p.typ.Elem(), roleValue)
	switch {
	case p.typ.Elem().Kind() == reflect.Uint8 && !c.Has(options.Base64ByType):
		p.decode = decodeBytes
	case p.elem.kind == kindInt64, p.elem.kind == kindFloat64:
		p.decode, p.kind = decodeNumbers, kindSlice
	case p.elem.kind == kindFloat32:
		p.decode, p.kind = decodeFloat32s, kindSlice
	default:
		p.kind = kindSlice
	}
}

// nothing is what empty slices point to.
var nothing struct{}

// decodeSlice merges into the elements that a slice has room for. A slice without room gathers
// its elements in scratch memory.
func decodeSlice(d *decoder, p *plan, i int, dst layout.Pointer) int {
	if d.parallel != nil {
		if end, done := d.fillInParallel(p, i, dst); done {
			return end
		}
	}
	s := layout.At[layout.Slice](dst)
	if scan.Peek(d.data, i) != '[' {
		if peekWord(d.data, i) == nullWord {
			*s = layout.Slice{}
			return i + len("null")
		}
		return d.mismatch(p.typ, i)
	}
	isExisting := d.existingAt == i
	if d.depth == 0 {
		return stop
	}
	if i = scan.Blanks(d.data, i+1); scan.Peek(d.data, i) == ']' {
		*s = layout.Slice{Data: layout.Pointer(&nothing)}
		return i + 1
	}
	d.depth--
	if s.Cap > 0 && d.flags.Has(options.ReplaceElements) {
		return d.replaceElements(p, i, s)
	}
	if p.callsUser {
		if isExisting && !d.check() {
			return stop
		}
		return d.decodeStepByStep(p, i, s)
	}
	f := filling{plan: p, dst: s, elemSize: p.elems.elemSize, oldLen: s.Len, oldCap: s.Cap, first: i}
	into, elem, t := s, p.elem, p.elems
	switch {
	case isExisting:
		f.toSave = s.Cap
	case s.Cap > 0:
	case !t.pointerFree && d.usualLength(p) > 0:
		t.allocate(t, s, d.usualLength(p))
	default:
		f.borrowed = d.borrow(t, false)
		into = &f.borrowed.Slice
	}
	n := 0
	for {
		if n >= into.Cap {
			into = d.makeRoom(&f, into, n, i)
		}
		at := layout.Add(into.Data, uintptr(n)*f.elemSize)
		if n < f.toSave && !d.save(elem, i, at) {
			return stop
		}
		f.start = i
		i = elem.decode(d, elem, i, at)
		n++
		if scan.Peek(d.data, i) == ',' {
			i++
			if next := scan.Peek(d.data, i); next <= ' ' {
				if next == '\n' {
					i++
					if scan.Peek(d.data, i) == ' ' {
						i = scan.Spaces(d.data, i)
					}
				}
				i = scan.Blanks(d.data, i)
			}
			continue
		}
		if scan.Peek(d.data, i) == ']' {
			i++
			d.depth++
			break
		}
		var more bool
		if i, more = d.advance(f.start, i, ']'); !more {
			break
		}
	}
	s, t = f.dst, f.plan.elems
	if f.oldCap == 0 && !t.pointerFree {
		d.noteLength(f.plan, n)
	}
	if f.borrowed != nil {
		d.settle(t, s, f.borrowed, n, i)
		return i
	}
	s.Len = min(d.finalLength(n, f.oldLen, i), s.Cap)
	if s.Cap > f.oldCap && t.size(s.Cap-s.Len) >= minTrimmed && i > 0 {
		t.trim(s)
	}
	return i
}

// A filling is what the loop over an array seldom needs. Like a watch, it stays in memory.
type filling struct {
	plan           *plan
	dst            *layout.Slice
	borrowed       *buffer // takes the elements in place of dst, unless it is nil
	elemSize       uintptr
	oldLen, oldCap int
	toSave         int // how many elements lie in existing memory
	first, start   int // the indexes of the first element and of the current one
}

// makeRoom returns the slice with room for element n, which starts at index i and does not fit the slice full.
func (d *decoder) makeRoom(f *filling, full *layout.Slice, n, i int) *layout.Slice {
	t := f.plan.elems
	room := d.expected(t, n, f.first, i)
	if f.borrowed != nil && n > 0 && t.size(n+room) > maxBufferSize {
		d.outgrow(t, f.dst, f.borrowed, room)
		f.borrowed = nil
		return f.dst
	}
	t.grow(full, n, room)
	return full
}

// finalLength returns the length of a slice that had another before n elements were decoded into it, up to index end.
func (d *decoder) finalLength(n, oldLen, end int) int {
	if end < 0 && !d.flags.Has(options.ContinueAfterErrors) {
		return max(n, oldLen)
	}
	return n
}

// decodeStepByStep decodes the elements from index i on straight into s, which is right after each of them.
// It serves elements for which a user's function may run, which may look at s.
func (d *decoder) decodeStepByStep(p *plan, i int, s *layout.Slice) int {
	elem, t, oldLen, n := p.elem, p.elems, s.Len, 0
	for more := true; more; n++ {
		if n >= s.Cap {
			length := s.Len
			s.Len = s.Cap
			t.value(s).Grow(d.elementsAhead(p, n, i) + n - s.Cap) // It grows at least as with append.
			s.Len = length
		}
		s.Len = max(s.Len, n+1)
		end := elem.decode(d, elem, i, layout.Add(s.Data, uintptr(n)*t.elemSize))
		i, more = d.advance(i, end, ']')
	}
	d.noteLength(p, n)
	s.Len = min(d.finalLength(n, oldLen, i), s.Cap) // a user's method may have replaced the slice
	return i
}

const (
	// minCounted is the size of a slice from which a skim costs less than growing step by step.
	minCounted = 64
	// mostCountingPasses bounds the skims of a call, which arrays inside each other would repeat for each level.
	mostCountingPasses = 4
	// mostCountedGrowth is how many times its text a slice takes at once. A method may refuse the very next element.
	mostCountedGrowth = 8
)

// elementsAhead returns how many elements to make room for in a slice that has n, where the next one starts at index i.
func (d *decoder) elementsAhead(p *plan, n, i int) int {
	if usual := d.usualLength(p); usual > n {
		return usual - n
	}
	if !d.checked || p.elems.size(n+1) < minCounted || d.counted/mostCountingPasses > len(d.input) {
		return 1
	}
	count, closer := scan.Count(d.input, i)
	d.counted += closer - i
	return min(count, (closer-i)/max(p.elems.size(1)/mostCountedGrowth, 1)+1)
}

const (
	// minEstimated is the size from which a slice grows by an estimate from the input.
	minEstimated = maxBufferSize / 4
	// minTrimmed is the least spare capacity, in bytes, that is worth a copy to get rid of.
	minTrimmed = 256
)

// expected returns how many elements to make room for after n that took the input from start to i.
// A large array often fills the rest of the input, so that bounds it; else it grows at most threefold.
func (d *decoder) expected(t *bufferType, n, start, i int) int {
	if t.size(n) < minEstimated {
		return n
	}
	fitting := float64(n) * float64(d.inputEnd-i) / float64(i-start)
	return n/8 + int(max(min(fitting, 2*float64(n)), 0))
}
