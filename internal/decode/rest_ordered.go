package decode

import (
	"slices"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/types"
)

// This file has json.Rest, as the field that collects a struct's other members and as an object of its own.

// appendToRest adds the member whose name is at index name, and whose value is at i. Raw is the plan of RawMessage.
func (d *decoder) appendToRest(rest *types.Rest, raw *plan, name, i int) int {
	content, _ := d.readString(name)
	if *rest == nil {
		const usualMembers = 4
		*rest = make(types.Rest, 0, usualMembers)
	}
	*rest = append(*rest, types.RestMember{Name: content})
	return raw.decode(d, raw, i, layout.Pointer(&(*rest)[len(*rest)-1].Value))
}

// mergingRest returns the wrapper of a struct whose field f is a Rest. As with the other fields, what it had before
// the object stays, unless the input has a member of that name.
func mergingRest(f *field) wrapper {
	undo := &plan{undo: undoIfZero, typ: f.Type, size: f.Type.Size()}
	return func(inner decodeFunc) decodeFunc {
		return func(d *decoder, p *plan, i int, dst layout.Pointer) int {
			at := types.Locate(dst, f.Hops, f.offset)
			if d.existingAt == i && (at == nil && !d.check() || at != nil && !d.save(undo, i, at)) {
				return stop
			}
			rest := layout.At[types.Rest](at)
			// Input that keeps repeating the object would take quadratic time, so at some point its members are only added.
			if rest == nil || len(*rest) == 0 || d.membersMerged > len(d.input) && !d.meetsFirst(at) {
				return inner(d, p, i, dst)
			}
			old := *rest
			d.membersMerged += len(old)
			*rest = nil // The old array stays as it is, since a copy of the struct may share it.
			end := inner(d, p, i, dst)
			*rest = merged(old, *rest)
			return end
		}
	}
}

// merged returns the old members whose names no new one has, and then the new ones.
func merged(old, added types.Rest) types.Rest {
	if len(added) == 0 {
		return slices.Clip(old)
	}
	names := make(map[string]bool, len(added))
	for _, m := range added {
		names[m.Name] = true
	}
	return append(slices.DeleteFunc(slices.Clone(old), func(m types.RestMember) bool { return names[m.Name] }), added...)
}

// compileOrderedObject completes the plan of a Rest that is a value of its own.
func (c *compiler) compileOrderedObject(p *plan) {
	p.decode, p.elem = decodeOrderedObject, c.inline(rawType, roleValue)
}

func decodeOrderedObject(d *decoder, p *plan, i int, dst layout.Pointer) int {
	rest := layout.At[types.Rest](dst)
	if scan.Peek(d.data, i) != '{' {
		if peekWord(d.data, i) == nullWord {
			*rest = nil
		}
		return d.refuse(fault.NotObject, p.typ, i)
	}
	if d.rejectsNames && !d.check() {
		return stop
	}
	*rest = types.Rest{}
	i, more := d.open(i, '}')
	for more {
		end := stop
		if scan.Peek(d.data, i) == '"' {
			end = d.colon(d.skip(i))
		}
		if end > 0 {
			end = d.appendToRest(rest, p.elem, i, end)
		}
		i, more = d.advance(i, end, '}')
	}
	return i
}
