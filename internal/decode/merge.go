package decode

import (
	"reflect"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
)

// This file has maps and interfaces under options.MergeEntries.

// decodeMergedAny is the plan of interfaces without methods. Since readAny neither merges the values of one name
// nor words a fault, it stops at both, and json/v2 gets the whole value.
func decodeMergedAny(d *decoder, p *plan, i int, dst layout.Pointer) int {
	place, depth := layout.At[any](dst), d.depth
	if *place != nil {
		return decodeMergedInterface(d, p, i, dst)
	}
	v, end := d.readAny(i)
	if end < 0 {
		d.depth = depth
		return d.leave(p, i, dst, false)
	}
	*place = v
	return end
}

// decodeMergedInterface decodes into a copy of the value that an interface holds, and stores that.
func decodeMergedInterface(d *decoder, p *plan, i int, dst layout.Pointer) int {
	place := layout.ValueAt(p.address, dst)
	if place.IsNil() || peekWord(d.data, i) == nullWord {
		return d.nullOrLeave(p, i, dst, false)
	}
	held := reflect.New(place.Elem().Type())
	held.Elem().Set(place.Elem())
	t, address := d.settings.targetOf(held.Interface())
	end := t.plan.decode(d, t.plan, i, address)
	place.Set(held.Elem())
	return end
}

// decodeMergedMap lets decodeMap fill an empty map where no key can come twice, or where the call is handed over
// if one does.
func decodeMergedMap(d *decoder, p *plan, i int, dst layout.Pointer) int {
	if scan.Peek(d.data, i) != '{' {
		return decodeNilMap(d, p, i, dst)
	}
	switch key := p.entries.key; {
	case layout.MapLen(dst) > 0, key.kind == kindTextMethod:
	case key.kind == kindString && d.flags.Has(options.RejectDuplicateNames):
		return decodeMap(d, p, i, dst)
	case !p.callsUser && !d.checked:
		d.v2.unmergedMaps++
		end := decodeMap(d, p, i, dst)
		d.v2.unmergedMaps--
		return end
	}
	return d.mergeEntries(p, i, layout.ValueAt(p.address, dst))
}

// mergeEntries decodes the object at i into m, one entry after another.
func (d *decoder) mergeEntries(p *plan, i int, m reflect.Value) int {
	if m.IsNil() {
		m.Set(reflect.MakeMap(p.typ))
	}
	rejects, keyPlan := d.flags.Has(options.RejectDuplicateNames), p.entries.key
	key, elem := reflect.New(p.typ.Key()).Elem(), reflect.New(p.typ.Elem()).Elem()
	var named map[any]bool // the keys that this object has had, if m has others too
	if rejects && m.Len() > 0 {
		named = map[any]bool{}
	}
	i, more := d.open(i, '}')
	for more {
		if scan.Peek(d.data, i) != '"' {
			return stop
		}
		key.SetZero()
		keyEnd := keyPlan.decode(d, keyPlan, i, key.Addr().UnsafePointer())
		value := d.colon(keyEnd)
		if value < 0 {
			return stop
		}
		switch old := m.MapIndex(key); {
		case !old.IsValid():
			elem.SetZero()
		case rejects && (named == nil || named[key.Interface()]):
			return d.note(fault.Fault{Code: fault.DuplicateName, Offset: i, End: keyEnd})
		default:
			elem.Set(old)
		}
		end := p.elem.decode(d, p.elem, value, elem.Addr().UnsafePointer())
		m.SetMapIndex(key, elem)
		if named != nil {
			named[key.Interface()] = true
		}
		i, more = d.advance(i, end, '}')
	}
	return i
}
