package decode

import (
	"reflect"
	"slices"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
	"github.com/briskjson/json/internal/types"
)

// In the plan of a variant, the tag is a field like any other, with a check that accepts only the variant's own names.

// variantPlan returns the plan for v inside the interface of its union.
func (c *compiler) variantPlan(v *types.Variant) *plan {
	key := planKey{v.Struct, allMethods, roleValue}
	if !c.IsShared(v) {
		return c.plan(key)
	}
	p := c.newPlan(v.Struct, v)
	c.compile(p, key)
	c.wrapType(p, key)
	return p
}

// withTagField returns the fields of a variant with the one for its tag in front, as it is written.
// If the struct has no such field, that is one without memory.
func (c *compiler) withTagField(v *types.Variant, fields []types.Field) []types.Field {
	tag := types.Field{Type: noMemoryType}
	if i := c.TagField(v, fields); i >= 0 {
		tag = fields[i]
		fields = slices.Delete(fields, i, i+1)
	}
	tag.Name = v.Union.Tag
	return slices.Insert(fields, 0, tag)
}

type noMemory struct{}

var noMemoryType = reflect.TypeFor[noMemory]()

// checkingTag returns the wrapper of the field for v's tag.
func checkingTag(v *types.Variant) wrapper {
	usual := newPattern(v.Name, false)
	return func(inner decodeFunc) decodeFunc {
		return func(d *decoder, p *plan, i int, dst layout.Pointer) int {
			end := i + usual.length
			if !usual.matchesHead(d.data, i) || !usual.matchesTail(d.data, i) {
				if end = d.skip(i); end < 0 {
					return stop
				}
				if !d.fitsTag(v, i) {
					return d.refuseTag(v.Names, i)
				}
			}
			if p.typ == noMemoryType {
				return end
			}
			return inner(d, p, i, dst)
		}
	}
}

// fitsTag reports whether the valid value at i may be the tag in an object of v. Null counts as no tag.
func (d *decoder) fitsTag(v *types.Variant, i int) bool {
	if d.data[i] != '"' {
		return d.data[i] == 'n'
	}
	return v.TakesAnyTag() || slices.ContainsFunc(v.Names, func(name string) bool { return d.spells(i, name) })
}

// refuseTag passes the value at i, and records that it is none of the names.
func (d *decoder) refuseTag(names []string, i int) int {
	if scan.Peek(d.data, i) != '"' {
		return d.mismatch(reflect.TypeFor[string](), i)
	}
	return d.note(fault.Fault{Code: fault.UnknownVariant, Offset: i, End: d.skip(i), Known: names})
}

// isTag reports whether a member of an object with markTagged is its tag. The object is being read into another type
// than its variant, which has no field for the member. Its name is at index name, and its value at i.
func (d *decoder) isTag(name, i int) bool {
	var value []byte
	if d.data[i] == '"' {
		value, _ = text.Content(d.data[i:], d.skip(i)-i)
	}
	content, _ := d.unquote(name)
	return d.settings.IsTag(layout.String(content), layout.String(value))
}
