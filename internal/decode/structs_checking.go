package decode

import (
	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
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
		f, end := w.expected.Load(), stop
		w.name = i
		if !f.withColon.matchesStart(d.data, i) { // f may have been left out
			f = f.next.Load()
		}
		nameEnd := i + f.length
		value := nameEnd + len(":")
		if f.withColon.matchesStart(d.data, i) && f.withColon.matchesRest(d.data, i) {
			value = scan.Blanks(d.data, value)
		} else {
			f, nameEnd = d.findField(&w)
			value = d.colon(nameEnd)
		}
		switch {
		case value < 0:
		case f == ambiguous:
			d.note(fault.Fault{Code: fault.AmbiguousName, Offset: i, End: nameEnd, Type: p.typ})
		case f == nil || f.plan == nil:
			d.passStranger(&w, f)
			end = d.decodeUnknown(p, i, value, dst, &w)
		case p.object.folded != nil && w.seen.has(f) && d.flags.Has(options.RejectDuplicateNames):
			// Two different names may fold to one field, which the check of the whole input does not see.
			d.note(fault.Fault{Code: fault.DuplicateName, Offset: i, End: nameEnd})
		case !w.isOn || d.admit(&w, f, value, dst):
			w.seen.add(f)
			w.expected = &f.next
			// As in decodeStruct, the common scalars need no call of their plan. They are not null either.
			if f.shortcut == kindString && scan.Peek(d.data, value) == '"' {
				*layout.At[string](layout.Add(dst, f.offset)), end = d.readString(value)
				required.missing &^= f.requiredBit
				break
			}
			if f.shortcut == kindInt64 {
				var v int64
				if v, end = number.Int(d.data, value); end > 0 {
					*layout.At[int64](layout.Add(dst, f.offset)) = v
					required.missing &^= f.requiredBit
					break
				}
			}
			if f.requiredBit != 0 {
				required.meet(p.object, f, d.isNull(f.plan, value))
			}
			if f.shortcut == kindEmbedded {
				end = d.decodeEmbedded(p, f, value, dst)
			} else {
				end = f.plan.decode(d, f.plan, value, layout.Add(dst, f.offset))
			}
			if d.blamedAt >= value {
				d.addField(p, f, value)
			}
		}
		switch scan.Peek(d.data, end) {
		case ',':
			i = scan.Blanks(d.data, end+1)
		case '}':
			i, more = end+1, false
			d.depth++
		default:
			i, more = d.advance(i, end, '}')
		}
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
