package encode

import (
	"slices"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/text"
	"github.com/briskjson/json/internal/types"
)

// A union's variant writes its tag first and once. So its interface mostly needs no plan of its own.

// addTag adds the tag of a variant, and returns the fields that follow it.
func (l *stepList) addTag(v *types.Variant, fields []types.Field) []types.Field {
	if i := l.settings.TagField(v, fields); i >= 0 {
		own := fields[i]
		own.Name, fields = v.Union.Tag, slices.Delete(fields, i, i+1)
		if v.Name == "" && len(v.Names) == 1 {
			return slices.Insert(fields, 0, own)
		}
	}
	if len(v.Names) > 1 {
		st := step{plan: l.settings.planChosenTag(v), depth: uint8(valueDepth)}
		l.addStep(st, omitNever, nil, func(b []byte, q *text.Quoter) []byte { return appendLabel(b, ',', v.Union.Tag, q) })
	} else if v.Name != "" {
		l.addStep(step{op: opText, plan: &noValue}, omitNever, nil, func(b []byte, q *text.Quoter) []byte { return appendTag(b, v, q) })
	}
	return fields
}

// noValue is the plan of a step whose label holds the value too.
var noValue = plan{encode: func(_ *state, b []byte, _ *plan, _ layout.Pointer, _ int) []byte { return b }}

// appendTag appends a comma and the member that names v.
func appendTag(b []byte, v *types.Variant, q *text.Quoter) []byte {
	return appendString(appendLabel(b, ',', v.Union.Tag, q), v.Name, q)
}
