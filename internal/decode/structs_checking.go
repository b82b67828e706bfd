package decode

import (
	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
)

// needsChecking reports whether the struct has rules of its own for its members, which decodeStruct does not know.
func (o *object) needsChecking() bool { return o.required != 0 || o.folded != nil }

// decodeCheckingStruct is the loop of a struct with required fields or folded names. The plan chooses it, so that
// other structs pay nothing for those.
func decodeCheckingStruct(d *decoder, p *plan, i int, dst layout.Pointer) int {
	if scan.Peek(d.data, i) != '{' {
		return d.missAll(p.object, i, d.unsuited(p, i, dst))
	}
	var w watch
	w.start(d, p, i)
	required := presence{missing: p.object.required, start: i}
	i, more := d.open(i, '}')
	for more {
		f, nameEnd := d.findField(p.object, w.expected, i)
		value, end := d.colon(nameEnd), stop
		switch {
		case value < 0:
		case f == nil:
			end = d.decodeUnknown(p, i, value, dst, &w)
		case f == ambiguous:
			d.note(fault.Fault{Code: fault.AmbiguousName, Offset: i, End: nameEnd, Type: p.typ})
		case p.object.folded != nil && w.seen.has(f) && d.flags.Has(options.RejectDuplicateNames):
			// Two different names may fold to one field, which the check of the whole input does not see.
			d.note(fault.Fault{Code: fault.DuplicateName, Offset: i, End: nameEnd})
		case !w.isOn || d.admit(&w, f, value, dst):
			w.seen.add(f)
			w.expected = f.next
			if f.requiredBit != 0 {
				required.meet(p.object, f, d.isNull(f.plan, value))
			}
			end = d.decodeField(p, f, value, dst)
		}
		i, more = d.advance(i, end, '}')
	}
	if i < 0 {
		return stop
	}
	if w.hasUnknown {
		d.closeUnknown()
	}
	if required.missing != 0 {
		d.noteMissing(p.object, &required, i)
	}
	return i
}

// decodeField reads the value at index i into the field f of the struct at dst, whose plan is p.
func (d *decoder) decodeField(p *plan, f *field, i int, dst layout.Pointer) (end int) {
	if f.shortcut == kindEmbedded {
		end = d.decodeEmbedded(p, f, i, dst)
	} else {
		end = f.plan.decode(d, f.plan, i, layout.Add(dst, f.offset))
	}
	if d.blamedAt >= i {
		d.addField(p, f, i)
	}
	return end
}
