package decode

import (
	"sync/atomic"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/types"
)

// An object is the members of a struct.
type object struct {
	first     prediction
	fields    []field
	names     nameTable
	strangers atomic.Pointer[strangers]
	folded    map[string]*field // see folding.go

	rest          *field // takes the members that no field does; its plan is that of their values
	restIsOrdered bool   // rest is a json.Rest
	formatTag     *types.FormatTag

	required       uint64 // the bits of requiredFields; see required.go
	requiredFields []*field
	hooked         []hooked // among them the embedded structs that get their defaults when they are allocated
}

// A field is one member. The loop in decodeStruct reads only what comes before the embedded Field.
type field struct {
	withColon shortPattern
	pattern
	next     prediction
	shortcut kind // of plan, or kindEmbedded if the field lies behind an embedded pointer
	offset   uintptr
	plan     *plan  // nil for a stranger
	hash     uint64 // of its name
	bit      uint64 // with word, its place in a fieldSet
	word     uint8

	zeroTest zeroTest

	requiredBit  uint64 // 0 unless the field is required
	requiredRank int
	onNull       nullEffect

	*types.Field
}

func (c *compiler) compileStruct(p *plan) {
	flat := c.Struct(p.typ)
	if flat.Err != nil {
		c.makeUnusable(p, flat.Err)
		return
	}
	if p.variant != nil {
		flat.Fields = c.withTagField(p.variant, flat.Fields)
	}
	o := &object{fields: make([]field, len(flat.Fields)), formatTag: flat.FormatTag}
	p.decode, p.kind, p.object = decodeStruct, kindStruct, o
	for i := range o.fields {
		f := &flat.Fields[i]
		ignoresCase := f.CaseIgnore && c.Has(options.CaseIgnoreTag)
		f.CaseStrict = f.CaseStrict || c.Has(options.CaseSensitive) && !ignoresCase
		o.fields[i] = field{Field: f, offset: f.Offset, plan: c.fieldPlan(f)}
		o.fields[i].next.Store(&o.fields[(i+1)%len(o.fields)])
		o.fields[i].word, o.fields[i].bit = uint8(i/64%len(fieldSet{})), 1<<(i%64)
		if c.Has(options.FoldDelimiters) {
			if !f.CaseStrict {
				o.noteFolded(&o.fields[i])
			}
			f.CaseStrict = true
		}
		if f.Type.Size() == 0 {
			o.fields[i].offset = 0 // it may lie at the very end
		}
	}
	c.noteRequired(p, o)
	if o.needsChecking() {
		p.decode = decodeCheckingStruct
	}
	if o.formatTag != nil {
		p.decode = refuseFormatTag
	}
	o.names.build(o.fields, c.Has(options.ShallowestFoldedName))
	if len(o.fields) > 0 {
		o.first.Store(&o.fields[0])
	} else {
		none := &field{pattern: noPattern, withColon: noShortPattern}
		none.next.Store(none)
		o.first.Store(none)
	}
	if flat.Rest != nil {
		c.compileRest(p, flat.Rest)
	} else if c.Delegate != nil && types.HasField(p.typ, c.Delegate.Takes) {
		p.decode = hosting(p.decode)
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
			if !f.plan.isWrapped && f.requiredBit != manyRequired {
				f.shortcut = f.plan.kind
			}
			if i < 64*len(fieldSet{}) {
				f.zeroTest = f.plan.zeroTest()
			}
		} else {
			f.shortcut = kindEmbedded
		}
	}
}

// decodeStruct is the loop of most structs; the others have decodeCheckingStruct. It predicts each name
// (predictions.go), and looks it up only when that fails.
// The common scalars are stored right here; whatever is unusual about one is left to its plan.
func decodeStruct(d *decoder, p *plan, i int, dst layout.Pointer) int {
	if scan.Peek(d.data, i) != '{' {
		return d.unsuited(p, i, dst)
	}
	if d.depth == 0 {
		return stop
	}
	var w watch
	w.start(d, p, i)
	if i = scan.Blanks(d.data, i+1); scan.Peek(d.data, i) == '}' {
		return i + 1
	}
	d.depth--
	for {
		f := w.expected.Load()
		var end int
		w.name = i
		if f.withColon.matchesStart(d.data, i) && f.withColon.matchesRest(d.data, i) {
			i += f.withColon.length
		} else if next := f.next.Load(); next.withColon.matchesStart(d.data, i) && next.withColon.matchesRest(d.data, i) { // f was left out
			f, i = next, i+next.withColon.length
		} else {
			if f.withColon.length == 0 && f.matchesHead(d.data, i) && f.matchesTail(d.data, i) {
				i += f.length
			} else {
				f, i = d.lookUp(&w.plan.object.names, i)
				f = d.noteMiss(&w, f, i)
			}
			if i = scan.Blanks(d.data, i); scan.Peek(d.data, i) != ':' {
				return d.stopInside(w.name, stop, '}')
			}
			i++
		}
		if first := scan.Peek(d.data, i); first <= ' ' {
			if first == ' ' {
				i++
			}
			i = scan.Blanks(d.data, i)
		}
		if f == nil || f.plan == nil {
			d.passStranger(&w, f)
			switch {
			case w.plan.object.rest != nil || d.origin.DisallowUnknownFields:
				end = d.decodeUnknown(w.plan, w.name, i, dst, &w)
			case d.checked && scan.IsOpener(d.data[i]):
				end = scan.SkimValue(d.data, i)
			case !d.rejectsNames && !d.rejectsUTF8:
				end = scan.Value(d.data, i, d.depth)
			case d.rejectsNames && !d.admitUnknown(&w):
				return stop
			default:
				end = d.strictMemory().skipper.Skip(&d.settings.Rules, d.data, i, d.depth)
			}
			goto separator
		}
		w.expected = &f.next
		if w.isOn {
			if w.seen.has(f) || w.isExisting && !d.saveIfZero(&w, f, dst) {
				if !d.admit(&w, f, i, dst) {
					return stop
				}
			}
			w.seen.add(f)
		}
		if f.shortcut == kindString { //nolint:gocritic,staticcheck // A switch would test in the order of the constants, and this is the order of frequency.
			if scan.Peek(d.data, i) == '"' {
				*layout.At[string](layout.Add(dst, f.offset)), end = d.readString(i)
				goto separator
			}
		} else if f.shortcut == kindInt64 {
			if word := peekWord(d.data, i); endsNumber(byte(word>>8)) && byte(word)-'0' <= 9 { // a flag or a small count needs no call
				*layout.At[int64](layout.Add(dst, f.offset)), end = int64(word&15), i+1
				goto separator
			}
			var v int64
			if v, end = number.Int(d.data, i); end > 0 {
				*layout.At[int64](layout.Add(dst, f.offset)) = v
				goto separator
			}
		} else if f.shortcut == kindFloat64 {
			var v float64
			if v, end = number.Float64(d.data, i); end > 0 {
				*layout.At[float64](layout.Add(dst, f.offset)) = v
				goto separator
			}
		}
		if f.shortcut != kindEmbedded {
			end = f.plan.decode(d, f.plan, i, layout.Add(dst, f.offset))
		} else {
			end = d.decodeEmbedded(w.plan, f, i, dst)
		}
		if d.blamedAt >= i {
			d.addField(w.plan, f, i)
		}

	separator:
		if i = end; scan.Peek(d.data, i) != ',' {
			if i = scan.Blanks(d.data, i); scan.Peek(d.data, i) == '}' {
				d.depth++
				if w.hasUnknown {
					d.closeUnknown()
				}
				return i + 1
			} else if scan.Peek(d.data, i) != ',' {
				return d.stopInside(w.name, end, '}')
			}
		}
		i++
		if next := scan.Peek(d.data, i); next <= ' ' {
			if next == '\n' { // spares indented text a call for each member
				i = scan.Spaces(d.data, i+1)
			}
			i = scan.Blanks(d.data, i)
		}
	}
}

// endsNumber is true for a comma, a blank or a brace, and false for every byte that can go on with a number.
func endsNumber(c byte) bool { return c-'-' > 'e'-'-' }

// decodeUnknown skips, collects or refuses the member that no field takes. Its name is at index name, and its value at i.
func (d *decoder) decodeUnknown(p *plan, name, i int, dst layout.Pointer, w *watch) int {
	if d.rejectsNames && !d.admitUnknown(w) {
		return stop
	}
	switch {
	case d.depth == d.tagged.depth && d.isTag(name, i):
	case p.object.rest != nil:
		if w.isExisting && !p.object.restIsOrdered && !d.check() { // mergingRest saves a Rest
			return stop
		}
		return d.decodeRest(p, name, i, dst)
	case d.origin.Passed != nil:
		d.origin.Passed.Unknown = append(d.origin.Passed.Unknown, i)
	case d.origin.DisallowUnknownFields:
		content, nameEnd := d.unquote(name)
		if d.note(fault.Fault{Code: fault.UnknownField, Offset: name, End: nameEnd, Type: p.typ, Literal: string(content)}) < 0 {
			return stop
		}
	}
	return d.skip(i)
}

func refuseFormatTag(d *decoder, p *plan, i int, _ layout.Pointer) int {
	if scan.Peek(d.data, i) != '{' {
		return d.mismatch(p.typ, i)
	}
	return d.note(fault.Fault{Code: fault.WrongKind, Offset: i, End: d.skip(i), Type: p.object.formatTag.Struct, Cause: p.object.formatTag.Err})
}
