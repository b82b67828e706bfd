package decode

import (
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/scan"
)

// decodeArray skips the elements that an array has no room for, and zeroes those that are missing.
func decodeArray(d *decoder, p *plan, i int, dst layout.Pointer) int {
	if scan.Peek(d.data, i) != '[' {
		return d.mismatch(p.typ, i)
	}
	n, elem, isExisting := 0, p.elem, d.existingAt == i
	i, more := d.open(i, ']')
	for ; more; n++ {
		end := stop
		if n >= p.length {
			end = d.skip(i)
		} else if at := layout.Add(dst, uintptr(n)*elem.size); !isExisting || d.save(elem, i, at) {
			end = elem.decode(d, elem, i, at)
		}
		i, more = d.advance(i, end, ']')
	}
	if n < p.length && i > 0 {
		if isExisting && !d.check() {
			return stop
		}
		for array := layout.ValueAt(p.address, dst); n < p.length; n++ {
			array.Index(n).SetZero()
		}
	}
	return i
}
