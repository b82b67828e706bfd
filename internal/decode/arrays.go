package decode

import (
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/scan"
)

// decodeArray skips the elements that an array has no room for, and zeroes those that are missing.
func decodeArray(d *decoder, p *plan, start int, dst layout.Pointer) int {
	if scan.Peek(d.data, start) != '[' {
		if peekWord(d.data, start) == nullWord {
			return d.missElements(p, 0, start, start+len("null"))
		}
		return d.mismatch(p.typ, start)
	}
	n, elem := 0, p.elem
	i, more := d.open(start, ']')
	for ; more; n++ {
		var end int
		if n < p.length {
			end = elem.decode(d, elem, i, layout.Add(dst, uintptr(n)*elem.size))
		} else {
			d.noteUnread(i)
			end = d.skip(i)
		}
		i, more = d.advance(i, end, ']')
	}
	if n < p.length && i > 0 {
		d.missElements(p, n, start, i)
		for array := layout.ValueAt(p.address, dst); n < p.length; n++ {
			array.Index(n).SetZero()
		}
	}
	return i
}
