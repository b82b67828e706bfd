package encode

import (
	"encoding/json"
	"slices"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/text"
	"github.com/briskjson/json/internal/types"
)

// A struct's plan is a list of steps, which structs.go runs. Each writes a label and then a value.
// Braces are part of the labels, and small nested structs are spliced in, so that
//
//	struct{ A int; B struct{ C string } }
//
// takes three steps: `{"A":` and an int, `,"B":{"C":` and a string, and `}}`.
// A long name takes several, each with the field's test for omission. The fields behind an embedded pointer
// have a list of their own.

// A step fills one cache line.
type step struct {
	label    label
	offset   uintptr
	plan     *plan
	unusual  *unusualField // set if omit is omitUnusual
	width    uint8         // of the label
	op       op
	omit     omission
	mayLead  bool   // only fields that may be left out come before it, so its comma may have to be the brace
	indirect bool   // the field is a pointer, which is followed before op applies
	depth    uint8  // of the value, from the struct's own
	site     uint16 // see keylists.go
}

// Limits for a struct that is spliced into another.
const (
	mostSplicedSteps  = 64
	mostSplicedHeight = 8
)

// An unusualField has a name that depends on HTML escaping, or is omitted by a rule that is no omission.
type unusualField struct {
	omitted        func(layout.Pointer) bool // may be nil
	plain, escaped string                    // its label, without and with HTML escapes
}

func (s *Settings) planStruct(pl *plan) {
	all := s.Struct(pl.typ)
	switch {
	case all.FormatTag != nil:
		pl.encode = func(e *state, b []byte, _ *plan, _ layout.Pointer, _ int) []byte {
			e.fail(&json.UnsupportedValueError{Str: all.FormatTag.Err.Error()})
			return b
		}
	case all.Err != nil:
		pl.encode = func(e *state, b []byte, pl *plan, _ layout.Pointer, _ int) []byte {
			e.fail(e.placed(b, e.offset(b), "cannot encode "+pl.typ.String(), all.Err))
			return b
		}
	case pl.variant != nil && (all.Rest != nil && !types.IsRest(all.Rest.Type) || len(pl.variant.Others) > 0):
		s.planRetaggedStruct(pl, all)
	default:
		s.planSteps(pl, all)
	}
}

func (s *Settings) planSteps(pl *plan, all types.Struct) {
	pl.op, pl.encode = opStruct, encodeStruct
	list := stepList{settings: s, addressable: pl.addressable, mayLead: true, scratch: make([]byte, 0, 8*labelSize)}
	list.steps = append(make([]step, 0, len(all.Fields)+3), braceStep('{', opText))
	if all.Rest != nil {
		pl.rest = s.planRest(all, pl.variant)
		pl.ignoresMethods = pl.ignoresMethods || pl.rest.ordered != nil // It may have inherited those of the Rest.
	}
	if pl.variant != nil {
		all.Fields = list.addTag(pl.variant, all.Fields)
	}
	list.addFields(all.Fields, 0)
	if all.Rest != nil {
		list.steps = append(list.steps, step{op: opRest, plan: pl, depth: uint8(valueDepth)})
	}
	pl.setSteps(append(list.steps, braceStep('}', opEnd)))
}

func braceStep(brace byte, op op) step { return step{label: label{brace}, width: 1, op: op} }

func (pl *plan) setSteps(own []step) {
	pl.ownSteps = own
	pl.steps, pl.height = splice(own)
}

// A stepList collects the steps of a struct, or of the fields behind one of its embedded pointers.
type stepList struct {
	settings    *Settings
	steps       []step
	addressable bool
	mayLead     bool // every field so far may be left out
	scratch     []byte
}

// addFields adds fields whose first hops, as many as followed, have been made.
func (l *stepList) addFields(all []types.Field, followed int) {
	for len(all) > 0 {
		if len(all[0].Hops) == followed {
			l.addField(&all[0])
			all = all[1:]
			continue
		}
		hop, n := all[0].Hops[followed], 1
		for n < len(all) && len(all[n].Hops) > followed && all[n].Hops[followed] == hop {
			n++
		}
		behind := stepList{settings: l.settings, addressable: true, mayLead: l.mayLead, scratch: l.scratch}
		behind.addFields(all[:n], followed+1)
		embedded := new(plan)
		embedded.setSteps(append(behind.steps, step{op: opEnd}))
		l.steps = append(l.steps, step{op: opEmbedded, offset: hop.Offset, plan: embedded})
		all = all[n:]
	}
}

func (l *stepList) addField(f *types.Field) {
	st := step{plan: l.settings.planFor(planKey{f.Type, l.addressable, f.Quoted}), offset: f.Offset, depth: uint8(valueDepth)}
	st.op, st.site = st.plan.op, l.settings.newSite()
	if st.op == opPointer {
		st.indirect = true
		// A pointer whose plan is still being built leads to a container, and not to a scalar.
		if elem := st.plan.elem; elem != nil && opBool <= elem.op && elem.op <= opString {
			st.op = elem.op
		}
	}
	early, mayTakeBack, mayLead := f, false, l.mayLead
	if l.settings.options.Has(options.OmitEmptyOutput) {
		early, mayTakeBack = l.settings.byOutput(f)
	}
	if mayTakeBack {
		width := len(appendLabel(l.scratch, ',', f.Name, new(l.settings.quoter(l.settings.EscapesHTML()))))
		st.plan, st.op, st.indirect = takingBack(st.plan, width), opCall, false
	}
	omit, omitted := l.settings.omissionOf(early, l.addressable)
	l.addStep(st, omit, omitted, func(b []byte, q *text.Quoter) []byte { return appendLabel(b, ',', f.Name, q) })
	if mayTakeBack {
		l.mayLead = mayLead
	}
}

// addStep adds st with its test for omission and its label, which may depend on HTML escapes.
func (l *stepList) addStep(st step, omit omission, omitted func(layout.Pointer) bool, appendText func([]byte, *text.Quoter) []byte) {
	plain := appendText(l.scratch, new(l.settings.quoter(false)))
	name := appendText(plain[len(plain):], new(l.settings.quoter(true)))
	if omit == omitUnusual || len(name) != len(plain) {
		if omit != omitNever && omit != omitUnusual {
			omitted = omit.applies
		}
		st.omit, st.unusual = omitUnusual, &unusualField{omitted: omitted, plain: string(plain), escaped: string(name)}
		l.steps = append(l.steps, st)
		return
	}
	st.mayLead = l.mayLead
	if omit == omitNever && l.mayLead {
		l.mayLead = false
		if len(l.steps) == 1 && l.steps[0].op == opText { // nothing but the brace comes before it
			name[0], l.steps, st.mayLead = '{', l.steps[:0], false
		}
	}
	for name = slices.Grow(name, labelSize); len(name) > labelSize; name = name[labelSize:] {
		part := step{op: opText, offset: st.offset, omit: omit, mayLead: st.mayLead}
		part.width = uint8(part.label.set(name[:labelSize]))
		l.steps, st.mayLead = append(l.steps, part), false
	}
	st.omit, st.width = omit, uint8(st.label.set(name))
	l.steps = append(l.steps, st)
}

// splice replaces the steps for nested structs by the steps of those. Height counts the levels of structs.
func splice(own []step) (steps []step, height int) {
	height = 1
	for i := range own {
		st := own[i]
		// A struct that is still being planned has no steps yet.
		if st.op != opStruct || st.omit != omitNever || st.plan.steps == nil ||
			len(st.plan.steps) > mostSplicedSteps || st.plan.height > mostSplicedHeight {
			if steps != nil {
				steps = appendJoined(steps, st)
			}
			continue
		}
		if steps == nil {
			steps = append(steps, own[:i]...)
		}
		height = max(height, st.plan.height+1)
		steps = appendJoined(steps, step{label: st.label, width: st.width, op: opText, mayLead: st.mayLead})
		for _, inner := range st.plan.steps {
			inner.offset += st.offset
			inner.depth += uint8(valueDepth)
			if inner.op == opEnd {
				inner.op = opText
			}
			steps = appendJoined(steps, inner)
		}
	}
	if steps == nil {
		return own, height
	}
	return steps, height
}

// appendJoined appends st, and makes one step of it and a mere text before it where their labels fit in one.
func appendJoined(steps []step, st step) []step {
	if len(steps) == 0 {
		return append(steps, st)
	}
	last := &steps[len(steps)-1]
	if last.op != opText || last.omit != omitNever || st.omit != omitNever || st.mayLead || last.width+st.width > labelSize {
		return append(steps, st)
	}
	var both [2 * labelSize]byte
	st.width = uint8(st.label.set(st.label.put(last.label.put(both[:0], int(last.width)), int(st.width))))
	st.mayLead = last.mayLead
	*last = st
	return steps
}
