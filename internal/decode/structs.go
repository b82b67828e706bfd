package decode

import (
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
	bit      uint64 // with word, its place in a fieldSet
	word     uint8

	*types.Field
}

// A fieldSet has a bit for each field of a struct. Beyond 256 fields, several share one.
type fieldSet [4]uint64

func (c *compiler) compileStruct(p *plan) {
	flat := types.Of(p.typ)
	o := &object{fields: make([]field, len(flat.Fields)), formatTag: flat.FormatTag}
	p.decode, p.kind, p.object = decodeStruct, kindStruct, o
	if o.formatTag != nil {
		p.decode = refuseFormatTag
	}
	for i := range o.fields {
		f := &flat.Fields[i]
		f.CaseStrict = f.CaseStrict || c.Has(options.CaseSensitive)
		o.fields[i] = field{Field: f, next: &o.fields[(i+1)%len(o.fields)], offset: f.Offset, plan: c.fieldPlan(f)}
		o.fields[i].word, o.fields[i].bit = uint8(i/64%len(fieldSet{})), 1<<(i%64)
		if f.Type.Size() == 0 {
			o.fields[i].offset = 0 // it may lie at the very end
		}
	}
	o.names.build(o.fields, c.Has(options.ShallowestFoldedName))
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
		return c.plan(planKey{f.Type, noMethods, roleValue})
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
	if scan.Peek(data, i) != '{' {
		return d.mismatch(p.typ, i)
	}
	if d.depth == 0 {
		return stop
	}
	isExisting := d.existingAt == i
	if i = scan.Blanks(data, i+1); scan.Peek(data, i) == '}' {
		return i + 1
	}
	d.depth--
	var seen fieldSet // kept only if isWatched
	expected, isWatched, hasUnknown := p.object.first, isExisting || d.rejectsNames, false
	for {
		f, name := expected, i
		if f.matchesHead(data, i) && (f.length <= headSize || f.matchesTail(data, i)) {
			i += f.length
		} else if f, i = d.lookUp(&p.object.names, i); i < 0 {
			return d.stopInside(name, stop, '}')
		} else if f == nil && d.rejectsNames {
			if d.isRepeated(name, i, !hasUnknown) {
				return stop
			}
			hasUnknown = true
		}
		if scan.Peek(data, i) == ':' {
			if i++; scan.Peek(data, i) == ' ' {
				i++
			}
			i = scan.Blanks(data, i)
		} else if i = d.colon(i); i < 0 {
			return d.stopInside(name, stop, '}')
		}

		var end int
		if f == nil {
			if p.object.rest == nil && !d.origin.DisallowUnknownFields {
				end = d.skip(i)
			} else {
				end = d.decodeUnknown(p, name, i, dst, isExisting)
			}
			goto separator
		}
		expected = f.next
		if isWatched {
			word := &seen[f.word%uint8(len(seen))]
			if *word&f.bit != 0 && d.rejectsNames && !d.check() || isExisting && !d.saveField(f, i, dst) {
				return stop
			}
			*word |= f.bit
		}
		switch f.shortcut {
		case kindString:
			if scan.Peek(data, i) == '"' {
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
		case kindBool:
			if w := peekWord(data, i); w == trueWord || w == falsWord && scan.Peek(data, i+4) == 'e' {
				*layout.At[bool](layout.Add(dst, f.offset)), end = w == trueWord, i+len("false")-int(w>>4&1) // only 't' has that bit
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
		d.blameField(p, f, i)

	separator:
		i = scan.Blanks(data, end)
		switch scan.Peek(data, i) {
		case ',':
			if i++; scan.Peek(data, i) == '\n' { // spares indented text a call for each member
				i = scan.Spaces(data, i+1)
			}
			i = scan.Blanks(data, i)
		case '}':
			if d.depth++; hasUnknown {
				d.strict.unknown.Close()
			}
			return i + 1
		default:
			return d.stopInside(name, end, '}')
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

// decodeUnknown collects or refuses a member that no field takes. Its name is at index name, and its value at i.
func (d *decoder) decodeUnknown(p *plan, name, i int, dst layout.Pointer, isExisting bool) int {
	if p.object.rest == nil {
		content, end := d.unquote(name)
		d.note(fault.Fault{Code: fault.UnknownField, Offset: name, End: end, Literal: string(content)})
		return d.skip(i)
	}
	if isExisting && !d.check() {
		return stop
	}
	return d.decodeRest(p, name, i, dst)
}

func refuseFormatTag(d *decoder, p *plan, i int, _ layout.Pointer) int {
	if scan.Peek(d.data, i) != '{' {
		return d.mismatch(p.typ, i)
	}
	return d.note(fault.Fault{Code: fault.WrongKind, Offset: i, End: d.skip(i), Type: p.object.formatTag.Struct, Cause: p.object.formatTag.Err})
}
