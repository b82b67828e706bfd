package encode

import (
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/types"
)

// A host is a struct with a field that json/v2 takes. It notes where its object starts, so that the tracker finds
// the path of that field without reading the other members.
type host struct {
	start int64
	depth int // of its members, or 0 outside any host
}

// planHost completes the plan of a struct without a restField, if that is a host.
func (s *Settings) planHost(pl *plan) bool {
	if !types.HasField(pl.typ, s.delegate.Takes) {
		return false
	}
	pl.encode, pl.elem = encodeHost, &plan{planKey: pl.planKey, size: pl.size}
	s.planStruct(pl.elem)
	return true
}

func encodeHost(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
	c := &e.v2
	outer, start := c.host, e.offset(b)
	c.host = host{start, depth + valueDepth}
	b = e.appendStructs(b, pl.elem, p, nil, 1, depth)
	c.host = outer
	if c.hasBegun {
		e.place.Tracker.PassObject(start, e.offset(b))
	}
	return b
}
