package decode

import (
	"reflect"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
)

// decodeAny is the plan of interfaces without methods.
func decodeAny(d *decoder, p *plan, i int, dst layout.Pointer) int {
	place := layout.At[any](dst)
	if *place != nil {
		if end, done := d.decodeHeld(p, i, dst, *place); done {
			return end
		}
	}
	v, end := d.readAny(i)
	if v != nil || d.flags.Has(options.ClearInterfaceOnError) || scan.Peek(d.data, i) == 'n' { // otherwise a number is out of range
		*place = v
	}
	return end
}

// decodeInterface is the plan of interfaces with methods, which only take null or lead to a pointer.
func decodeInterface(d *decoder, p *plan, i int, dst layout.Pointer) int {
	place := layout.ValueAt(p.address, dst)
	if end, done := d.decodeHeld(p, i, dst, place.Interface()); done {
		return end
	}
	first := scan.Peek(d.data, i)
	if d.flags.Has(options.ClearInterfaceOnError) || first == 'n' {
		place.SetZero()
	}
	if !d.flags.Has(options.ClearInterfaceOnError) {
		if startsNumber(d.data, i) {
			if v, end := d.readAny(i); v == nil { // being out of range comes first
				return end
			}
		}
		return d.mismatch(p.typ, i)
	}
	return d.refuse(fault.NilInterface, p.typ, i)
}

// decodeHeld decodes through the pointer that the interface at dst holds. It is not done if the
// interface itself is to be replaced.
func (d *decoder) decodeHeld(p *plan, i int, dst layout.Pointer, held any) (end int, done bool) {
	t, address := d.settings.targetOf(held)
	if t == nil {
		return 0, false
	}
	elem := t.plan.typ.Kind()
	if elem != reflect.Pointer && scan.Peek(d.data, i) == 'n' || elem == reflect.Interface && address == dst {
		return 0, false
	}
	if d.chainAt != i {
		d.chainAt, d.chainLength = i, 0
	}
	d.chainLength++
	if d.chainLength > options.StandardDepth { // interfaces that hold pointers to each other
		return d.mismatch(p.typ, i), true
	}
	end = t.plan.decode(d, t.plan, i, address)
	d.blameHolder(i, p.typ)
	return end, true
}
