package decode

import (
	"fmt"
	"reflect"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/options"
)

// Under options.Required, the loop over an object starts with a word that has a bit for each required field,
// and clears the bits of those that it meets. So a valid object ends with one test for zero.

// manyRequired is the bit of all required fields but the first 63. It is never cleared, and each of those
// fields has a mark of its own besides.
const (
	fewRequired  = 63
	manyRequired = 1 << fewRequired
)

// A nullEffect says what null does for a required field.
type nullEffect uint8

const (
	nullMeets     nullEffect = iota
	nullIsIgnored            // the field keeps what an earlier member of its name has given
	nullTakesAway            // it may lose that
)

// noteRequired gives the required fields of o their bits. P is the plan of their struct.
func (c *compiler) noteRequired(p *plan, o *object) {
	for i := range o.fields {
		if f := &o.fields[i]; f.Required && c.Has(options.Required) {
			f.requiredRank, f.onNull = len(o.requiredFields), c.nullEffect(f.Type)
			f.requiredBit = 1 << min(f.requiredRank, fewRequired)
			o.requiredFields, o.required = append(o.requiredFields, f), o.required|f.requiredBit
			p.hasChecks = true
		}
	}
}

func (c *compiler) nullEffect(t reflect.Type) nullEffect {
	switch k := t.Kind(); {
	case c.NullIsValue(t):
		return nullMeets
	case k == reflect.Slice, k == reflect.Map, k == reflect.Interface, c.Codecs[t] != nil, c.methodOf(planKey{t, allMethods, roleValue}) != nil:
		return nullTakesAway
	}
	return nullIsIgnored
}

// A presence is which required members of an open object have not been met.
type presence struct {
	missing uint64
	start   int     // of the object
	isMet   *[]bool // by rank, for the fields with the bit manyRequired; made on first use
}

// meet notes the member of the required field f.
func (s *presence) meet(o *object, f *field, isNull bool) {
	if isNull && f.onNull == nullIsIgnored {
		return
	}
	isMet := !isNull || f.onNull == nullMeets
	switch {
	case f.requiredBit == manyRequired:
		if s.isMet == nil {
			s.isMet = new(make([]bool, len(o.requiredFields)))
		}
		(*s.isMet)[f.requiredRank] = isMet
	case isMet:
		s.missing &^= f.requiredBit
	default:
		s.missing |= f.requiredBit
	}
}

// noteMissing records a fault for each required member that the object, which ends at index end, lacks.
func (d *decoder) noteMissing(o *object, s *presence, end int) {
	if d.origin.Partial {
		return
	}
	for rank, f := range o.requiredFields {
		if s.missing&f.requiredBit != 0 && (rank < fewRequired || s.isMet == nil || !(*s.isMet)[rank]) {
			d.note(fault.Fault{Code: fault.MissingMember, Offset: s.start, End: end, Literal: f.Name})
		}
	}
}

// missAll is called for a struct's value from i to end that is no object, and returns end. If that value is null,
// and no member that counts as absent, it lacks all required members.
func (d *decoder) missAll(o *object, i, end int) int {
	if end > 0 && d.data[i] == 'n' && d.absentAt != i {
		d.noteMissing(o, &presence{missing: o.required, start: i}, end)
	}
	return end
}

// missElements is called for a Go array that has got only n elements from the value between i and end, and returns end.
// The others have passed no check, so that is a fault if their type has any.
func (d *decoder) missElements(p *plan, n, i, end int) int {
	if end < 0 || !p.checksNull() || d.absentAt == i || d.origin.Partial {
		return end
	}
	cause := fault.Reword(fmt.Sprintf("expected an array of length %d, found %d", p.length, n), fault.ErrRequired)
	return d.note(fault.Fault{Code: fault.CheckFailed, Offset: i, End: end, Cause: cause})
}
