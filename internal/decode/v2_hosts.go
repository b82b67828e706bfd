package decode

import (
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/v2bridge"
)

// A host is a struct with a field that json/v2 takes. It notes where its object starts, so that the coder
// finds the path of that field without reading the other members.
type host struct {
	start int
	depth int // decoder.depth before the object, or 0 outside any host
}

// hosting returns decode for a host.
func hosting(decode decodeFunc) decodeFunc {
	return func(d *decoder, p *plan, i int, dst layout.Pointer) int {
		outer := d.v2.host
		d.v2.host = host{i, d.depth}
		end := decode(d, p, i, dst)
		d.v2.host = outer
		if d.v2.hasBegun && end > 0 {
			d.v2.coder.PassObject(i, end)
		}
		return end
	}
}

// placeOf returns the place of the current value, which starts at i.
func (d *decoder) placeOf(i int, quoted bool) v2bridge.InputPlace {
	at := v2bridge.InputPlace{Index: i, Object: -1, Quoted: quoted}
	if host := d.v2.host; d.depth == host.depth-1 {
		at.Object = host.start
	}
	return at
}
