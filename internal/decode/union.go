package decode

import (
	"reflect"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/types"
)

// A union's plan finds the tag (union_tag.go), and has the whole object read by the plan of that variant.
// That plan accepts only the variant's own tag (variant.go).

// A union is the variants of an interface.
type union struct {
	tag      types.MemberName
	first    pattern // of the tag
	variants []*variant
	byName   map[string]*variant
	fallback *variant // takes unknown and missing tags; may be nil
	names    []string // for the fault of an unknown tag
}

type variant struct {
	name pattern
	plan *plan

	example    layout.Pointer  // to an interface that holds such a variant
	address    layout.TypeWord // of a pointer to the struct
	isValue    bool            // the interface holds the struct itself
	inDataWord bool            // and does so in its data word
}

// mostCompared is the number of variants up to which comparing each name is faster than a map.
const mostCompared = 12

func (c *compiler) compileUnion(p *plan, declared *types.Union) {
	u := &union{tag: types.MemberName{Exact: declared.Tag, AnyCase: true}, byName: map[string]*variant{}, names: declared.Names()}
	p.decode, p.union, p.address = decodeUnion, u, layout.WordOf(reflect.PointerTo(p.typ))
	for _, each := range declared.Variants {
		v := c.newVariant(p.typ, each)
		u.variants, u.byName[each.Name] = append(u.variants, v), v
		u.tag.AnyCase = u.tag.AnyCase && c.TagName(each).AnyCase
	}
	u.first, u.fallback = newPattern(declared.Tag, false), u.byName[""]
}

// newVariant returns the variant v of the interface t.
func (c *compiler) newVariant(t reflect.Type, v *types.Variant) *variant {
	example := reflect.New(t)
	example.Elem().Set(reflect.ValueOf(v.Example))
	isValue := reflect.TypeOf(v.Example) == v.Struct
	return &variant{
		name: newPattern(v.Name, false), plan: c.variantPlan(v), example: example.UnsafePointer(),
		address: layout.WordOf(reflect.PointerTo(v.Struct)), isValue: isValue, inDataWord: isValue && layout.InDataWord(v.Struct),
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
	held := reflect.New(v.plan.typ).UnsafePointer()
	end := v.plan.decode(d, v.plan, i, held)
	// A user's function may keep the address that it has seen, and the value in an interface must not change.
	if v.inDataWord || v.isValue && v.plan.exposed {
		_, held = layout.Unpack(layout.ValueAt(v.address, held).Interface())
	}
	layout.StoreLike(dst, v.example, held)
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
		d.note(fault.Fault{Code: fault.MissingMember, Offset: i, End: end, Literal: u.tag.Exact})
	}
	return end
}
