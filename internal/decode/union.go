package decode

import (
	"reflect"
	"slices"
	"strings"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
	"github.com/briskjson/json/internal/types"
)

// A union's plan finds the tag (union_tag.go), and has the whole object read by the plan of that variant.
// There the tag is a field like any other, whose plan accepts only the variant's own name.

// A union is the variants of an interface.
type union struct {
	tag      string
	first    pattern // of the tag
	anyCase  bool    // a name that differs from the tag only in case stands for it
	variants []*variant
	byName   map[string]*variant
	fallback *variant // takes unknown and missing tags; may be nil
	names    []string // for the fault of an unknown tag
}

type variant struct {
	name     pattern
	plan     *plan
	allocate func() layout.Pointer
	// hold stores the variant at address v in the interface at dst.
	hold func(dst, v layout.Pointer)
}

// mostCompared is the number of variants up to which comparing each name is faster than a map.
const mostCompared = 12

// refuseUnion is the plan of the types of a union that cannot work.
func refuseUnion(d *decoder, p *plan, i int, _ layout.Pointer) int {
	return d.abort(fault.Fault{Code: fault.CodecFailed, Offset: i, End: d.skip(i), Type: p.typ, Cause: d.settings.Broken(p.typ)})
}

func (c *compiler) compileUnion(p *plan, declared *types.Union) {
	u := &union{tag: declared.Tag, anyCase: !c.Has(options.CaseSensitive), byName: map[string]*variant{}, names: declared.Names()}
	p.decode, p.union, p.address = decodeUnion, u, layout.WordOf(reflect.PointerTo(p.typ))
	for _, each := range declared.Variants {
		v := &variant{name: newPattern(each.Name, false), allocate: allocator(each.Struct), plan: c.plan(planKey{each.Struct, allMethods, roleValue})}
		v.hold = holder(p.typ, each, v.plan)
		u.variants, u.byName[each.Name] = append(u.variants, v), v
		fields := c.Struct(each.Struct).Fields
		own := each.TagField(fields, !u.anyCase)
		for i, f := range fields {
			u.anyCase = u.anyCase && (i == own && !f.CaseStrict || !strings.EqualFold(f.Name, u.tag))
		}
	}
	u.first, u.fallback = newPattern(u.tag, false), u.byName[""]
}

// holder returns the function that stores a variant in the interface t.
func holder(t reflect.Type, v *types.Variant, p *plan) func(dst, v layout.Pointer) {
	example := reflect.New(t)
	example.Elem().Set(reflect.ValueOf(v.Example))
	like, isValue := example.UnsafePointer(), reflect.TypeOf(v.Example) == v.Struct
	inDataWord, address := isValue && layout.InDataWord(v.Struct), layout.WordOf(reflect.PointerTo(v.Struct))
	return func(dst, data layout.Pointer) {
		// A user's function may keep the address that it has seen, and the value in an interface must not change.
		if inDataWord || isValue && p.exposed {
			_, data = layout.Unpack(layout.ValueAt(address, data).Interface())
		}
		layout.StoreLike(dst, like, data)
	}
}

func decodeUnion(d *decoder, p *plan, i int, dst layout.Pointer) int {
	if scan.Peek(d.data, i) != '{' {
		if peekWord(d.data, i) == nullWord {
			layout.ValueAt(p.address, dst).SetZero()
		}
		return d.refuse(fault.NotObject, p.typ, i)
	}
	v, tag := d.variantOf(p.union, i)
	if v == nil {
		return d.refuseVariant(p.union, i, tag)
	}
	held := v.allocate()
	end := v.plan.decode(d, v.plan, i, held)
	v.hold(dst, held)
	return end
}

// variantOf returns the variant of the object at i, if there is one, and what findTag has returned.
func (d *decoder) variantOf(u *union, i int) (v *variant, tag int) {
	switch tag = d.findTag(u, i); {
	case tag == stop, tag == noTag && d.cut > 0 && d.skimValue(i) > d.cut: // The tag of an open object may be still to come.
		return nil, tag
	case tag == noTag:
		return u.fallback, tag
	case scan.Peek(d.data, tag) != '"':
		return nil, tag
	}
	if len(u.variants) <= mostCompared {
		for _, v := range u.variants {
			if v.name.matchesHead(d.data, tag) && v.name.matchesTail(d.data, tag) {
				return v, tag
			}
		}
	}
	name, _ := d.unquote(tag)
	if v = u.byName[layout.String(name)]; v == nil {
		v = u.fallback
	}
	return v, tag
}

// refuseVariant passes the object at i, whose tag selects no variant.
func (d *decoder) refuseVariant(u *union, i, tag int) int {
	end := d.skip(i)
	switch {
	case end < 0 || tag == stop:
		return stop
	case tag != noTag:
		d.refuseTag(u.names, tag)
	case !d.origin.Partial:
		d.note(fault.Fault{Code: fault.MissingMember, Offset: i, End: end, Literal: u.tag})
	}
	return end
}

// refuseTag passes the value at i, and records that it is none of the names.
func (d *decoder) refuseTag(names []string, i int) int {
	if scan.Peek(d.data, i) != '"' {
		return d.mismatch(reflect.TypeFor[string](), i)
	}
	return d.note(fault.Fault{Code: fault.UnknownVariant, Offset: i, End: d.skip(i), Known: names})
}

// withTagField returns the fields of a variant with the one for its tag in front, as it is written.
// If the struct has no such field, that is one without memory.
func (c *compiler) withTagField(v *types.Variant, fields []types.Field) []types.Field {
	tag := types.Field{Type: reflect.TypeFor[noMemory]()}
	if i := v.TagField(fields, c.Has(options.CaseSensitive)); i >= 0 {
		tag = fields[i]
		fields = slices.Delete(fields, i, i+1)
	}
	tag.Name = v.Union.Tag
	return slices.Insert(fields, 0, tag)
}

type noMemory struct{}

// tagPlan returns the plan for the tag of a variant, which passes an accepted value on to the plan of its field.
func (c *compiler) tagPlan(v *types.Variant, field *plan) *plan {
	own, isStored := newPattern(v.Name, false), field.typ != reflect.TypeFor[noMemory]()
	p := &plan{kind: kindHolder, typ: field.typ, size: field.size, elem: field, isTag: true}
	p.decode = func(d *decoder, p *plan, i int, dst layout.Pointer) int {
		end := i + own.length
		if !own.matchesHead(d.data, i) || !own.matchesTail(d.data, i) {
			if end = d.skip(i); end < 0 {
				return stop
			}
			if d.data[i] != 'n' && (d.data[i] != '"' || v.Name != "" && !text.Spells(d.data[i:end], v.Name)) {
				return d.refuseTag([]string{v.Name}, i)
			}
		}
		if isStored {
			return p.elem.decode(d, p.elem, i, dst)
		}
		return end
	}
	c.made = append(c.made, p)
	return p
}
