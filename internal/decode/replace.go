package decode

import (
	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/scan"
)

// This file has slices and arrays under options.ReplaceElements. Their elements are not saved: the engine stops
// inside the element that has the first fault, so a second run by json/v2 zeroes again all that has been written.

// replace zeroes the element at dst, and decodes the value at i into it.
func (d *decoder) replace(elem *plan, i int, dst layout.Pointer) int {
	if !layout.IsZero(dst, elem.size) {
		layout.ValueAt(elem.address, dst).SetZero()
	}
	return elem.decode(d, elem, i, dst)
}

// replaceElements decodes the elements from index i on into s, which has room for some.
func (d *decoder) replaceElements(p *plan, i int, s *layout.Slice) int {
	t, n := p.elems, 0
	for more := true; more; n++ {
		at := t.slot(s, n)
		s.Len = max(s.Len, n+1)
		i, more = d.advance(i, d.replace(p.elem, i, at), ']')
	}
	s.Len = min(n, s.Cap) // a user's method may have replaced the slice
	return i
}

func decodeExactArray(d *decoder, p *plan, start int, dst layout.Pointer) int {
	if scan.Peek(d.data, start) != '[' {
		return d.unsuited(p, start, dst)
	}
	n := 0
	i, more := d.open(start, ']')
	for ; more; n++ {
		var end int
		if n < p.length {
			end = d.replace(p.elem, i, layout.Add(dst, uintptr(n)*p.elem.size))
		} else {
			end = d.skip(i)
		}
		i, more = d.advance(i, end, ']')
	}
	switch {
	case i < 0 || n == p.length:
		return i
	case n > p.length:
		return d.note(fault.Fault{Code: fault.TooManyElements, Offset: start, End: i, Type: p.typ})
	}
	layout.ValueAt(p.address, dst).Slice(n, p.length).Clear()
	return d.note(fault.Fault{Code: fault.TooFewElements, Offset: start, End: i, Type: p.typ})
}
