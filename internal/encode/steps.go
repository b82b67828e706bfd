package encode

import (
	"encoding/json"

	"github.com/briskjson/json/internal/dialect"
	"github.com/briskjson/json/internal/fields"
	"github.com/briskjson/json/internal/layout"
)

// A struct's plan is a list of steps, which structs.go runs. Each writes a label and then a value.
// Braces are part of the labels, and small nested structs are spliced in, so that
//
//	struct{ A int; B struct{ C string } }
//
// takes three steps: `{"A":` and an int, `,"B":{"C":` and a string, and `}}`.

// A step fills one cache line.
type step struct {
	label   label
	offset  uintptr
	plan    *plan
	unusual *unusualField // set if omit is omitUnusual
	width   uint8         // of the label
	op      op
	omit    omission // with any but omitNever, the label starts with a comma
	depth   uint8    // of the value, from the struct's own
}

// Limits for a struct that is spliced into another.
const (
	mostSplicedSteps  = 64
	mostSplicedHeight = 8
)

// An unusualField has a name that fits no label, lies behind an embedded pointer, or is omitted by a rule
// that is no omission.
type unusualField struct {
	hops           []fields.Hop
	offset         uintptr
	omitted        func(layout.Pointer) bool // may be nil
	plain, escaped string                    // its label, without and with HTML escapes
}

func (s *Settings) planStruct(pl *plan) {
	all := fields.Of(pl.typ)
	if all.FormatTag != nil {
		pl.encode = func(e *state, b []byte, _ *plan, _ layout.Pointer, _ int) []byte {
			e.fail(&json.UnsupportedValueError{Str: all.FormatTag.Err.Error()})
			return b
		}
		return
	}
	pl.op, pl.encode = opStruct, encodeStruct
	steps := append(make([]step, 0, len(all.Fields)+3), textStep("{", opText))
	scratch := make([]byte, 0, 4*labelSize)
	mayLead := true
	for i := range all.Fields {
		st := s.fieldStep(&all.Fields[i], pl.addressable, scratch)
		switch {
		case st.omit != omitNever || !mayLead:
		case i == 0:
			st.label[0][0], steps, mayLead = '{', steps[:0], false
		default:
			st.omit, mayLead = omitNeverButMayLead, false
		}
		steps = append(steps, st)
	}
	if all.Rest != nil {
		pl.rest = s.planRest(all.Rest)
		steps = append(steps, step{op: opRest, plan: pl, depth: valueDepth})
	}
	pl.ownSteps = append(steps, textStep("}", opEnd))
	pl.steps, pl.height = splice(pl.ownSteps)
}

func textStep(s string, op op) step {
	st := step{op: op}
	st.width = uint8(st.label.set([]byte(s)))
	return st
}

func (s *Settings) fieldStep(f *fields.Field, addressable bool, scratch []byte) step {
	addressable = addressable || len(f.Hops) > 0
	st := step{plan: s.planFor(planKey{f.Type, addressable, f.Quoted}), depth: valueDepth}
	st.op = st.plan.op
	omit, omitted := omissionOf(f, addressable)
	plainWidth := len(appendLabel(scratch, ',', f.Name, false))
	escaped := appendLabel(scratch, ',', f.Name, true)
	if omit != omitUnusual && len(f.Hops) == 0 && len(escaped) == plainWidth && len(escaped) <= labelSize {
		st.offset, st.omit, st.width = f.Offset, omit, uint8(st.label.set(escaped))
		return st
	}
	if omit != omitNever && omit != omitUnusual {
		omitted = omit.applies
	}
	st.omit = omitUnusual
	st.unusual = &unusualField{hops: f.Hops, offset: f.Offset, omitted: omitted, escaped: string(escaped)}
	st.unusual.plain = string(appendLabel(scratch, ',', f.Name, false))
	return st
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
		steps = appendJoined(steps, step{label: st.label, width: st.width, op: opText})
		for _, inner := range st.plan.steps {
			inner.offset += st.offset
			inner.depth += valueDepth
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
	if last.op != opText || st.omit != omitNever || last.width+st.width > labelSize {
		return append(steps, st)
	}
	var both [2 * labelSize]byte
	st.width = uint8(st.label.set(st.label.put(last.label.put(both[:0], int(last.width)), int(st.width))))
	*last = st
	return steps
}

// stepsAt returns the steps for a struct that is about to be opened at the end of b.
// Close to the V2 dialect's limit each nested struct has to check its own depth.
func (e *state) stepsAt(b []byte, pl *plan, depth int) []step {
	if dialect.V2 && depth+pl.height > dialect.MaxDepth {
		e.belowValue(b, depth)
		return pl.ownSteps
	}
	return pl.steps
}
