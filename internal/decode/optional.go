package decode

import (
	"reflect"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/types"
)

// compileOptional makes a json.Optional a part of the plan, so that the settings reach its value.
func (c *compiler) compileOptional(p *plan) {
	o := types.OptionalOf(p.typ)
	p.kind, p.address = kindOptional, layout.WordOf(reflect.PointerTo(p.typ))
	p.decode = func(d *decoder, p *plan, i int, dst layout.Pointer) int {
		isNull := peekWord(d.data, i) == nullWord
		if isNull && !layout.IsZero(dst, p.elem.size) {
			layout.ValueAt(p.address, dst).SetZero()
		}
		*layout.At[bool](layout.Add(dst, o.Present)), *layout.At[bool](layout.Add(dst, o.Null)) = true, isNull
		if isNull {
			return i + len("null")
		}
		return p.elem.decode(d, p.elem, i, dst)
	}
	p.elem = c.plan(planKey{o.Value, allMethods, roleValue})
}
