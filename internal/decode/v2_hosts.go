package decode

import "github.com/briskjson/json/internal/layout"

// A host is a struct with a field that json/v2 takes. It notes where its object starts, so that the ValueDecoder
// finds the path of that field without reading the other members.
type host struct {
	start int
	depth int // decoder.depth before the object, or 0 outside any host
}

// hosting returns decode for a host.
func hosting(decode decodeFunc) decodeFunc {
	return func(d *decoder, p *plan, i int, dst layout.Pointer) int {
		outer := d.host
		d.host = host{i, d.depth}
		end := decode(d, p, i, dst)
		if d.host = outer; d.values != nil && end > 0 {
			d.values.PassObject(i, end)
		}
		return end
	}
}

// hostStart returns the index of the host of which the current value is a member, or -1.
func (d *decoder) hostStart() int {
	if d.depth != d.host.depth-1 {
		return -1
	}
	return d.host.start
}
