package decode

import (
	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

// Each check around a value is added in one way: it wraps the function of a complete plan. All else in the plan stays,
// so the undo log and UnmarshalPartial need not know of it, and every check works with each way to read a value.
//
// From the inside out, a type's plan gets the checks of members that a user's function reads (opaque.go) and its
// hooks (hooks.go). A field that has checks of its own gets a copy of that plan, which is wrapped further.

// A wrapper returns a function that does some work around inner.
type wrapper func(inner decodeFunc) decodeFunc

// wrap puts a check around p's function.
func (p *plan) wrap(around wrapper) {
	p.decode, p.isWrapped = around(p.decode), true
	if p.kind.isBare() || p.kind == kindFloat32 { // The loops would store these without calling the plan.
		p.kind = kindOther
	}
}

// wrapType adds the checks that hold wherever the type of key occurs.
func (c *compiler) wrapType(p *plan, key planKey) {
	if key.role != roleKey && c.Broken(p.typ) == nil {
		if p.object == nil {
			c.wrapOpaque(p, key)
		}
		c.wrapTags(p)
	}
	if len(c.Hooks) > 0 {
		c.wrapHooks(p, key)
	}
}

// wrapMembers adds the checks of a struct's fields. It copies their plans, which have to be finished.
func (c *compiler) wrapMembers(p *plan) {
	hasChecks := c.Has(options.Required) || len(c.Hooks) > 0
	for i := range p.object.fields {
		f := &p.object.fields[i]
		// A user's function may pass the value on to a plan with checks.
		if hasChecks && (f.plan.checksNull() || f.plan.exposed || f.Quoted && f.plan.callsUser) {
			f.wrap(markingAbsence)
		}
		if f.Constraints != nil {
			f.wrap(constraining(f.Constraints))
		}
		if i == 0 && p.variant != nil {
			f.wrap(checkingTag(p.variant))
			f.plan.isTag = true
		}
	}
}

// wrap puts a check around the plan of f alone.
func (f *field) wrap(around wrapper) {
	f.plan = new(*f.plan)
	f.plan.wrap(around)
}

// checksNull reports whether a value that null leaves unset has to be checked, unless it is an absent member.
func (p *plan) checksNull() bool {
	return p.hasChecks || p.kind == kindArray && p.length > 0 && p.elem.checksNull()
}

// isNull reports whether p takes the value at i for null.
func (d *decoder) isNull(p *plan, i int) bool {
	first := scan.Peek(d.data, i)
	return first == 'n' || p.readsQuotedNull && first == '"' && d.spells(i, "null")
}

// spells reports whether the string at i is valid, and has the value s.
func (d *decoder) spells(i int, s string) bool {
	end := text.End(d.data, i+1)
	return end > 0 && text.Spells(d.data[i:end], s)
}

// markingAbsence is the wrapper of a member, for which null is no value that checks would apply to.
func markingAbsence(inner decodeFunc) decodeFunc {
	return func(d *decoder, p *plan, i int, dst layout.Pointer) int {
		if d.isNull(p, i) {
			d.absentAt = i
		}
		return inner(d, p, i, dst)
	}
}

// A Mark is what a wrapper has found out about a value, for the plans inside it. It reaches those of a codec's
// calls through their Origin.
type Mark uint8

// The marks.
const (
	NoMark     Mark = iota
	markAbsent      // the value is a member that is null
	markTagged      // the value is a variant's object, whose tag has been checked
)

// marks is where the marks of a call lie.
type marks struct {
	absentAt int
	tagged   taggedObject // the innermost one that is open
}

type taggedObject struct {
	start int
	depth int // decoder.depth among its members
}

var noMarks = marks{-1, taggedObject{-1, -1}}

// setMark marks the value at i, which is about to be read.
func (d *decoder) setMark(m Mark, i int) {
	if m == markAbsent {
		d.absentAt = i
	} else {
		d.tagged = taggedObject{i, d.depth - 1}
	}
}

func (d *decoder) markAt(i int) Mark {
	switch i {
	case d.absentAt:
		return markAbsent
	case d.tagged.start:
		return markTagged
	}
	return NoMark
}

// refuseType returns the function of a type that cannot be decoded, for the given reason.
func refuseType(code fault.Code, why error) decodeFunc {
	return func(d *decoder, p *plan, i int, _ layout.Pointer) int {
		return d.abort(fault.Fault{Code: code, Offset: i, End: d.skip(i), Type: p.typ, Cause: why})
	}
}

// makeUnusable completes the plan of a struct whose declaration is wrong.
func (c *compiler) makeUnusable(p *plan, why error) {
	p.decode, p.unusable, c.hasUnusable = refuseType(fault.CheckFailed, why), why, true
}

// refusedIfUnusable returns the plan of a target, or one that fails if it leads to an unusable type. So the mistake
// shows in the first call, and not only once some input has that member.
func (c *compiler) refusedIfUnusable(target *plan) *plan {
	if !c.hasUnusable {
		return target
	}
	seen := map[*plan]bool{target: true}
	for queue := []*plan{target}; len(queue) > 0; queue = queue[1:] {
		if why := queue[0].unusable; why != nil {
			return &plan{decode: refuseType(fault.CheckFailed, why), typ: target.typ, size: target.size}
		}
		for used := range queue[0].uses() {
			if !seen[used] {
				seen[used], queue = true, append(queue, used)
			}
		}
	}
	return target
}
