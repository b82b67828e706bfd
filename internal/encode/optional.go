package encode

import (
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/types"
)

// planOptional makes a json.Optional a part of the plan, so that the settings reach its value.
// As in its MarshalJSON, the methods of a pointer to that value count.
func (s *Settings) planOptional(pl *plan) {
	o := types.OptionalOf(pl.typ)
	pl.elem = s.planFor(planKey{typ: o.Value, addressable: true})
	needsCopy := !pl.addressable && pl.elem.addressable
	pl.encode = func(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
		if !*layout.At[bool](layout.Add(p, o.Present)) || *layout.At[bool](layout.Add(p, o.Null)) {
			return appendNull(b)
		}
		if needsCopy {
			p = valueAt(o.Value, p).Addr().UnsafePointer()
		}
		return pl.elem.encode(e, b, pl.elem, p, depth)
	}
}
