package decode

import (
	"reflect"
	"slices"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/types"
)

// Hooks are the user's functions that run before and after a value of one type is decoded. Each may be nil.
type Hooks struct {
	Default  func(dst layout.Pointer)
	Validate func(dst layout.Pointer) error
}

// A hooked is a value that has Hooks: the one that a plan is for, or a part of it that has no plan of its own.
type hooked struct {
	Hooks
	types.Embedded
}

// hookedIn returns the value for key and its parts, as far as they have Hooks. The outermost comes first.
func (c *compiler) hookedIn(key planKey) (all []hooked) {
	if key.role == roleKey && !types.CodecAppliesToKeys(key.typ) {
		return nil
	}
	places := []types.Embedded{{Type: key.typ}}
	if key.typ.Kind() == reflect.Struct {
		parts := c.Parts(key.typ, c.methodOf(key))
		if coded, _ := c.codedField(key); coded != nil && c.codecFor(key) == nil { // That field's plan runs its hooks.
			parts = slices.DeleteFunc(parts, func(part types.Embedded) bool { return part.Within == coded.Index[0] })
		}
		places = append(places, parts...)
	}
	for _, place := range places {
		if hooks, ok := c.Hooks[place.Type]; ok {
			all = append(all, hooked{hooks, place})
		}
	}
	return all
}

// wrapHooks has the hooks of p's type and of its parts run around its function.
func (c *compiler) wrapHooks(p *plan, key planKey) {
	all := c.hookedIn(key)
	if len(all) == 0 {
		return
	}
	if p.object != nil {
		p.object.hooked = all
	}
	checksNull := !c.NullIsValue(p.typ) && slices.ContainsFunc(all, func(h hooked) bool { return h.Validate != nil })
	p.exposed, p.hasChecks = true, p.hasChecks || checksNull
	p.wrap(func(inner decodeFunc) decodeFunc {
		return func(d *decoder, p *plan, i int, dst layout.Pointer) int {
			if !d.mayCall(p) {
				return stop
			}
			isNull, faults := d.data[i] == 'n' || d.absentAt == i, d.faultCount
			if !isNull {
				setUp(all, nil, dst)
			}
			end := inner(d, p, i, dst)
			switch {
			case end < 0, d.origin.Partial, isNull && (!checksNull || d.absentAt == i):
				return end
			case isNull && p.union != nil: // Validate need not be ready for an interface that is nil.
				return d.note(fault.Fault{Code: fault.NotObject, Offset: i, End: end, Type: p.typ})
			}
			for k := len(all) - 1; k >= 0 && end > 0 && d.faultCount == faults; k-- {
				if h := &all[k]; h.Validate != nil {
					end = d.validate(h, i, end, dst)
				}
			}
			return end
		}
	})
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
			return d.abortForEach(fault.Fault{Code: fault.CodecFailed, Offset: i, End: end, Type: h.Type, Cause: err})
		}
	}
	return end
}

// abortForEach is abort with a fault for each error that f's cause joins. A standard error has room for only one
// fault, and so keeps them together.
func (d *decoder) abortForEach(f fault.Fault) int {
	parts := fault.Joined(f.Cause)
	if parts == nil || d.settings.Errors == options.ErrorsStandard {
		return d.abort(f)
	}
	for _, f.Cause = range parts {
		if d.abortForEach(f) < 0 {
			return stop
		}
	}
	return f.End
}
