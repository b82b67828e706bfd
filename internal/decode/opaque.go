package decode

import (
	"reflect"
	"strings"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/types"
)

// A struct is opaque if a method or a codec reads its object, so that no loop here meets its members.
// Their checks then take a pass of their own.

// wrapOpaque adds the checks of members, if p is for an opaque struct that has any.
func (c *compiler) wrapOpaque(p *plan, key planKey) {
	if p.typ.Kind() != reflect.Struct || !p.exposed {
		return
	}
	// A codec gives the type another form, to which the tags of its fields do not apply.
	if coded, _ := c.codedField(key); !c.Has(options.Required|options.Constraints) || c.codecFor(key) != nil || coded != nil {
		return
	}
	o := c.opaqueObject(p)
	hasChecks := o.required != 0
	for i := range o.fields {
		f := &o.fields[i]
		if f.Constraints != nil && f.Constraints.Err != nil {
			c.makeUnusable(p, f.Constraints.Err)
			return
		}
		hasChecks = hasChecks || f.Constraints != nil
	}
	if hasChecks {
		p.wrap(checkingMembers(o))
	}
}

// wrapTags adds the checks of the tags that no field of p's struct reads.
func (c *compiler) wrapTags(p *plan) {
	if p.variant == nil {
		return
	}
	unread := p.variant.Others
	if p.object == nil {
		unread = append([]*types.Variant{p.variant}, unread...)
	}
	for _, v := range unread {
		p.tagNames = append(p.tagNames, c.TagName(v))
		p.wrap(checkingTags(v, c.TagName(v)))
	}
}

// opaqueObject returns the fields of p's struct, without plans.
func (c *compiler) opaqueObject(p *plan) *object {
	fields := c.Struct(p.typ).Fields
	o := &object{fields: make([]field, len(fields))}
	for i := range fields {
		o.fields[i].Field = &fields[i]
	}
	o.names.build(o.fields, c.Has(options.ShallowestFoldedName))
	c.noteRequired(p, o)
	return o
}

// findOpaque returns the field that a method may have filled from a member of the given name, or nil.
// A method does not know the API, and so may go by the Go name that FieldName replaces.
func (o *object) findOpaque(name string) *field {
	if f := o.names.find(name); f != nil {
		return f
	}
	for i := range o.fields {
		if f := &o.fields[i]; !f.Tagged && strings.EqualFold(f.GoName, name) {
			return f
		}
	}
	return nil
}

// checkingMembers returns the wrapper that checks the required members and the constraints of o, once the method has found no fault.
func checkingMembers(o *object) wrapper {
	return func(inner decodeFunc) decodeFunc {
		return func(d *decoder, p *plan, i int, dst layout.Pointer) int {
			faults := d.faultCount
			end := inner(d, p, i, dst)
			if end < 0 || d.faultCount != faults {
				return end
			}
			if d.data[i] != '{' {
				return d.missAll(o, i, end)
			}
			required := presence{missing: o.required, start: i}
			for c := scan.Children(d.input, i); c.More(); c.Next(d.skimValue(c.Value)) {
				name, _ := d.unquote(c.Start)
				f := o.findOpaque(layout.String(name))
				if f == nil {
					continue
				}
				isNull := d.data[c.Value] == 'n' || f.Quoted && d.data[c.Value] == '"' && d.spells(c.Value, "null")
				if f.requiredBit != 0 {
					required.meet(o, f, isNull)
				}
				if f.Constraints != nil && !isNull {
					d.constrain(f.Constraints, c.Value, d.skimValue(c.Value), types.Locate(dst, f.Hops, f.Offset))
				}
			}
			d.noteMissing(o, &required, end)
			return end
		}
	}
}

// checkingTags returns the wrapper that lets only an object with v's own tag, or with none, reach the function inside.
func checkingTags(v *types.Variant, tag types.MemberName) wrapper {
	return func(inner decodeFunc) decodeFunc {
		return func(d *decoder, p *plan, i int, dst layout.Pointer) int {
			if scan.Peek(d.data, i) != '{' {
				return inner(d, p, i, dst)
			}
			if !d.check() {
				return stop
			}
			for c := scan.Children(d.input, i); c.More(); c.Next(d.skimValue(c.Value)) {
				if name, _ := d.unquote(c.Start); tag.Matches(layout.String(name)) && !d.fitsTag(v, c.Value) {
					d.refuseTag(v.Names, c.Value)
					return d.skip(i)
				}
			}
			outer := d.tagged
			d.setMark(markTagged, i)
			end := inner(d, p, i, dst)
			d.tagged = outer
			return end
		}
	}
}
