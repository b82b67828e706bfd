package encode

import (
	"errors"
	"math"
	"slices"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
	"github.com/briskjson/json/internal/types"
)

// A union's variant writes its tag first and once. So its interface needs no plan of its own.

// addTag adds the tag of a variant, and returns the fields that follow it.
func (l *stepList) addTag(v *types.Variant, fields []types.Field) []types.Field {
	if i := v.TagField(fields, l.settings.options.Has(options.CaseSensitive)); i >= 0 {
		own := fields[i]
		if own.Name, fields = v.Union.Tag, slices.Delete(fields, i, i+1); v.Name == "" {
			return slices.Insert(fields, 0, own)
		}
	}
	if v.Name != "" {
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

var errNoObject = errors.New("the variant of a union must be written as an object")

// tagOutput changes the plan of a type with a method or a codec, if it is a variant, so that the tag is put into
// what that function writes.
func (s *Settings) tagOutput(pl *plan) {
	v, untagged := s.Variants[pl.typ], pl.encode
	if v == nil || v.Name == "" {
		return
	}
	pl.encode = func(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
		if k := e.sink; k != nil { // The whole object has to stay in the buffer.
			defer func(limit int) { k.limit = limit }(k.limit)
			k.limit = math.MaxInt
		}
		start := len(b)
		if b = untagged(e, b, pl, p, depth); b[start] == 'n' {
			return b
		}
		if b[start] != '{' {
			e.failInCodec(b[:start], pl.typ, errNoObject)
		}
		object := slices.Clone(b[start:])
		b = appendTag(b[:start], v, &e.quoter)
		b[start] = '{'
		for c := scan.Children(object, 0); c.More(); {
			end := scan.Skim(object, c.Value, 1, 1)
			if !text.Spells(c.Name(), v.Union.Tag) {
				b = append(append(b, ','), object[c.Start:end]...)
			}
			c.Next(end)
		}
		return append(b, '}')
	}
}
