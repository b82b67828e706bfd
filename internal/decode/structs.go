package decode

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/types"
)

// An object is the members of a struct.
type object struct {
	first  *field // the first prediction
	fields []field
	names  nameTable

	rest      *field // takes the members that no field does; its plan is that of a map's element
	formatTag *types.FormatTag
}

// A field is one member. The loop in decodeStruct reads only what comes before the embedded Field.
type field struct {
	pattern
	next     *field // the prediction after this one
	shortcut kind   // of plan, or kindOther if the field lies behind an embedded pointer
	offset   uintptr
	plan     *plan

	*types.Field
}

func (c *compiler) compileStruct(p *plan) {
	flat := types.Of(p.typ)
	o := &object{fields: make([]field, len(flat.Fields)), formatTag: flat.FormatTag}
	p.decode, p.object = decodeStruct, o
	if o.formatTag != nil {
		p.decode = refuseFormatTag
	}
	for i := range o.fields {
		f := &flat.Fields[i]
		f.CaseStrict = f.CaseStrict || c.CaseSensitive
		o.fields[i] = field{Field: f, next: &o.fields[(i+1)%len(o.fields)], offset: f.Offset, plan: c.fieldPlan(f)}
		if f.Type.Size() == 0 {
			o.fields[i].offset = 0 // it may lie at the very end
		}
	}
	o.names.build(o.fields)
	o.first = &field{pattern: noPattern}
	if len(o.fields) > 0 {
		o.first = &o.fields[0]
	}
	if flat.Rest != nil {
		c.compileRest(o, flat.Rest)
	}
}

func (c *compiler) fieldPlan(f *types.Field) *plan {
	switch {
	case f.Unexported: // its methods are out of reach
		return c.plan(planKey{f.Type, false, roleValue})
	case f.Quoted:
		return c.inline(f.Type, roleQuoted)
	}
	return c.inline(f.Type, roleValue)
}

func (o *object) chooseShortcuts() {
	for i := range o.fields {
		if f := &o.fields[i]; len(f.Hops) == 0 {
			f.shortcut = f.plan.kind
		}
	}
}

// decodeStruct expects the members in the order of the fields, and looks a name up only when that fails.
// The common scalars are stored right here; whatever is unusual about one is left to its plan.
func decodeStruct(d *decoder, p *plan, i int, dst layout.Pointer) int {
	data := d.data
	if peek(data, i) != '{' {
		return d.mismatch(p.typ, i, nil)
	}
	if d.depth == 0 {
		return stop
	}
	if i = scan.Blanks(data, i+1); peek(data, i) == '}' {
		return i + 1
	}
	d.depth--
	expected := p.object.first
	for {
		f, name := expected, i
		if f.matchesHead(data, i) && (f.length <= headSize || f.matchesTail(data, i)) {
			i += f.length
		} else if f, i = d.lookUp(&p.object.names, i); i < 0 {
			return stop
		}
		if peek(data, i) == ':' {
			if i++; peek(data, i) == ' ' {
				i++
			}
			i = scan.Blanks(data, i)
		} else if i = d.colon(i); i < 0 {
			return stop
		}

		var end int
		if f == nil {
			if p.object.rest == nil && !d.DisallowUnknownFields {
				end = d.skip(i)
			} else {
				end = d.decodeUnknown(p, name, i, dst)
			}
			goto separator
		}
		expected = f.next
		switch f.shortcut {
		case kindString:
			if peek(data, i) == '"' {
				*layout.At[string](layout.Add(dst, f.offset)), end = d.readString(i)
				goto separator
			}
		case kindInt64:
			if w := peekWord(data, i); endsNumber(byte(w>>8)) && byte(w)-'0' <= 9 { // a flag or a small count needs no call
				*layout.At[int64](layout.Add(dst, f.offset)), end = int64(w&15), i+1
				goto separator
			}
			var v int64
			if v, end = number.Int(data, i); end > 0 {
				*layout.At[int64](layout.Add(dst, f.offset)) = v
				goto separator
			}
		case kindFloat64:
			var v float64
			if v, end = number.Float64(data, i); end > 0 {
				*layout.At[float64](layout.Add(dst, f.offset)) = v
				goto separator
			}
		}
		if len(f.Hops) == 0 {
			end = f.plan.decode(d, f.plan, i, layout.Add(dst, f.offset))
		} else {
			end = d.decodeEmbedded(p, f, i, dst)
		}
		d.noteField(p, f, i)

	separator:
		i = scan.Blanks(data, end)
		switch peek(data, i) {
		case ',':
			if i++; peek(data, i) == '\n' { // spares indented text a call for each member
				i = scan.Spaces(data, i+1)
			}
			i = scan.Blanks(data, i)
		case '}':
			d.depth++
			return i + 1
		default:
			return stop
		}
	}
}

// endsNumber is true for a comma, a blank or a brace, and false for every byte that can go on with a number.
func endsNumber(c byte) bool { return c-'-' > 'e'-'-' }

// decodeEmbedded reads a field that lies behind embedded pointers.
func (d *decoder) decodeEmbedded(p *plan, f *field, i int, dst layout.Pointer) int {
	if dst = d.reach(p, f, i, dst); dst == nil {
		return d.skip(i)
	}
	return f.plan.decode(d, f.plan, i, dst)
}

// reach returns the address of f, allocating embedded structs on the way, or nil after an error.
func (d *decoder) reach(p *plan, f *field, i int, dst layout.Pointer) layout.Pointer {
	for _, hop := range f.Hops {
		pointer := layout.At[layout.Pointer](layout.Add(dst, hop.Offset))
		switch {
		case *pointer != nil:
		case hop.Exported:
			*pointer = reflect.New(hop.Elem).UnsafePointer()
		case options.Toolchain.Has(options.TypeErrorsWithPath):
			d.saveTypeError(i, fault.KindName(peek(d.data, i)), p.typ, i, errors.New("cannot set embedded pointer to unexported struct type"))
			return nil
		default:
			d.save(i, fmt.Errorf("json: cannot set embedded pointer to unexported struct: %v", hop.Elem))
			return nil
		}
		dst = *pointer
	}
	return layout.Add(dst, f.offset)
}

// decodeUnknown collects or refuses a member that no field takes. Its name is at index name, and its value at i.
func (d *decoder) decodeUnknown(p *plan, name, i int, dst layout.Pointer) int {
	if p.object.rest != nil {
		return d.decodeRest(p, name, i, dst)
	}
	if d.err == nil {
		content, _ := d.unquote(name)
		d.save(name, fmt.Errorf("json: unknown field %q", content))
	}
	return d.skip(i)
}

func refuseFormatTag(d *decoder, p *plan, i int, _ layout.Pointer) int {
	if peek(d.data, i) != '{' {
		return d.mismatch(p.typ, i, nil)
	}
	return d.mismatch(p.object.formatTag.Struct, i, p.object.formatTag.Err)
}
