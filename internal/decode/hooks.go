package decode

import (
	"reflect"
	"slices"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/types"
)

// Hooks are the user's functions that run before and after a value of one type is decoded. Each may be nil.
type Hooks struct {
	Default  func(dst layout.Pointer)
	Validate func(dst layout.Pointer) error
}

// A hooked is a value that has Hooks: the one that a plan is for, or a struct that is embedded in it.
type hooked struct {
	Hooks
	types.Embedded
}

// hookedIn returns t and the structs that it embeds, as far as they have Hooks. The outermost comes first.
func (c *compiler) hookedIn(t reflect.Type) (all []hooked) {
	places := []types.Embedded{{Type: t}}
	if t.Kind() == reflect.Struct {
		places = append(places, c.Struct(t).Embedded...)
	}
	for _, place := range places {
		if hooks, ok := c.Hooks[place.Type]; ok {
			all = append(all, hooked{hooks, place})
		}
	}
	return all
}

// hookedPlan returns the plan that runs the hooks around the usual one, or nil if the type has none.
func (c *compiler) hookedPlan(key planKey) *plan {
	p, isKnown := c.hookedPlans[key]
	if isKnown {
		return p
	}
	all := c.hookedIn(key.typ)
	if len(all) == 0 {
		c.hookedPlans[key] = nil
		return nil
	}
	p = &plan{decode: decodeHooked, kind: kindHolder, typ: key.typ, size: key.typ.Size(), exposed: true}
	c.hookedPlans[key], c.made = p, append(c.made, p)
	if p.elem = c.planWithoutHooks(key); p.elem.object != nil {
		p.elem.object.hooked = all
	} else { // A method or a codec decides what becomes of the embedded structs.
		all = slices.DeleteFunc(all, func(h hooked) bool { return h.Type != key.typ })
	}
	p.hooked = all
	return p
}

func decodeHooked(d *decoder, p *plan, i int, dst layout.Pointer) int {
	if !d.mayCall(p) {
		return stop
	}
	isNull := d.data[i] == 'n'
	if !isNull {
		setUp(p.hooked, nil, dst)
	}
	faults := d.faultCount
	end := p.elem.decode(d, p.elem, i, dst)
	if isNull || d.origin.Partial {
		return end
	}
	for k := len(p.hooked) - 1; k >= 0 && end > 0 && d.faultCount == faults; k-- {
		if h := &p.hooked[k]; h.Validate != nil {
			end = d.validate(h, i, end, dst)
		}
	}
	return end
}

// setUp gives their defaults to the zero values that lie at base, which the given embedded pointers lead to.
func setUp(all []hooked, hops []types.Hop, base layout.Pointer) {
	for k := range all {
		if h := &all[k]; h.Default != nil && slices.Equal(h.Hops, hops) {
			if at := layout.Add(base, h.Offset); layout.IsZero(at, h.Type.Size()) || reflect.NewAt(h.Type, at).Elem().IsZero() {
				h.Default(at)
			}
		}
	}
}

// validate checks h in the value at dst, whose text lies from i to end.
func (d *decoder) validate(h *hooked, i, end int, dst layout.Pointer) int {
	if dst = types.Locate(dst, h.Hops, h.Offset); dst != nil {
		if err := h.Validate(dst); err != nil {
			return d.abort(fault.Fault{Code: fault.CodecFailed, Offset: i, End: end, Type: h.Type, Cause: err})
		}
	}
	return end
}
