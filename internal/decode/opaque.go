package decode

import (
	"reflect"
	"slices"
	"strings"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
)

// A struct is opaque if a method or a codec reads its object, so that no loop here meets its members.
// Their checks then take a pass of their own.

// wrapOpaque adds the checks of members, if p is for an opaque struct that has any.
func (c *compiler) wrapOpaque(p *plan, key planKey) {
	if p.typ.Kind() != reflect.Struct || !p.exposed {
		return
	}
	// A codec gives the type another form, to which the tags of its fields do not apply.
	if coded, _ := c.codedField(key); c.Has(options.Required) && c.codecFor(key) == nil && coded == nil {
		if o := c.opaqueObject(p); o.required != 0 {
			p.wrap(checkingMembers(o))
		}
	}
	if p.variant != nil {
		p.tagName = c.TagName(p.variant)
		p.wrap(checkingTags)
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
	if i := slices.IndexFunc(o.fields, func(f field) bool { return !f.Tagged && strings.EqualFold(f.GoName, name) }); i >= 0 {
		return &o.fields[i]
	}
	return nil
}

// checkingMembers returns the wrapper that misses the required members of o, once the method has found no fault.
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
				if f := o.findOpaque(layout.String(name)); f != nil && f.requiredBit != 0 {
					isNull := d.data[c.Value] == 'n' || f.Quoted && d.data[c.Value] == '"' && d.spells(c.Value, "null")
					required.meet(o, f, isNull)
				}
			}
			d.noteMissing(o, &required, end)
			return end
		}
	}
}

// checkingTags is the wrapper that lets only an object with the variant's own tag, or with none, reach the user's function.
func checkingTags(inner decodeFunc) decodeFunc {
	return func(d *decoder, p *plan, i int, dst layout.Pointer) int {
		if scan.Peek(d.data, i) != '{' {
			return inner(d, p, i, dst)
		}
		if !d.mayCall(p) {
			return stop
		}
		for c := scan.Children(d.input, i); c.More(); c.Next(d.skimValue(c.Value)) {
			if name, _ := d.unquote(c.Start); p.tagName.Matches(layout.String(name)) && !d.fitsTag(p.variant, c.Value) {
				d.refuseTag([]string{p.variant.Name}, c.Value)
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
