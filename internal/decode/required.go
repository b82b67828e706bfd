package decode

import (
	"reflect"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/types"
)

// Under options.Required, the loop over an object starts with a word that has a bit for each required field,
// and clears the bits of those that it meets. So a valid object ends with one test for zero.

// manyRequired is the bit of all required fields but the first 63. It is never cleared, and each of those
// fields has a mark of its own besides.
const (
	fewRequired  = 63
	manyRequired = 1 << fewRequired
)

// noteRequired gives the required fields their bits.
func (o *object) noteRequired() {
	for i := range o.fields {
		if f := &o.fields[i]; f.Required {
			f.requiredRank = len(o.requiredFields)
			f.requiredBit = 1 << min(f.requiredRank, fewRequired)
			o.requiredFields, o.required = append(o.requiredFields, f), o.required|f.requiredBit
		}
	}
}

// A presence is which required members of an open object have not been met.
type presence struct {
	missing uint64
	start   int     // of the object
	isMet   *[]bool // by rank, for the fields with the bit manyRequired; made on first use
}

// meet notes the member of the required field f.
func (s *presence) meet(o *object, f *field, isNull bool) {
	isMet := true
	if isNull {
		switch k := f.Type.Kind(); {
		case k == reflect.Pointer, k == reflect.Interface, types.IsOptional(f.Type):
		case k == reflect.Slice, k == reflect.Map: // Null takes away what an earlier member of this name has given.
			isMet = false
		default:
			return
		}
	}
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
