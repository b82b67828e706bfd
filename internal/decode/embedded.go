package decode

import (
	"reflect"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
)

// decodeEmbedded reads a field that lies behind embedded pointers.
func (d *decoder) decodeEmbedded(p *plan, f *field, i int, dst layout.Pointer) int {
	if dst = d.reach(p, f, i, dst); dst == nil {
		return d.skip(i)
	}
	return f.plan.decode(d, f.plan, i, dst)
}

// reach returns the address of f, allocating embedded structs on the way, or nil after an error.
func (d *decoder) reach(p *plan, f *field, i int, dst layout.Pointer) layout.Pointer {
	for k, hop := range f.Hops {
		pointer := layout.At[layout.Pointer](layout.Add(dst, hop.Offset))
		switch {
		case *pointer != nil:
		case hop.Exported:
			*pointer = reflect.New(hop.Elem).UnsafePointer()
			if p.object.hooked != nil {
				setUp(p.object.hooked, f.Hops[:k+1], *pointer)
			}
		case d.flags.Has(options.TypeErrorsWithPath):
			d.note(fault.Fault{Code: fault.UnexportedPointer, Offset: i, End: d.skip(i), Type: p.typ})
			return nil
		default:
			d.note(fault.Fault{Code: fault.UnexportedPointer, Offset: i, End: d.skip(i), Type: hop.Elem})
			return nil
		}
		dst = *pointer
	}
	return layout.Add(dst, f.offset)
}
