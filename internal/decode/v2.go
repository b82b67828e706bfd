package decode

import (
	"encoding/json"
	"reflect"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/std"
	"github.com/briskjson/json/internal/v2bridge"
)

// Under options.DelegateToV2 the first fault ends the call, json/v2 makes its error, and no user's function may
// run twice for that. What happens depends on whether the whole input has been checked, as it is before any such
// function runs:
//
//   - Before the check, the undo log is complete. At a fault, or at a value that the engine has no exact way to
//     decode, the target is restored and the caller hands the whole call over. Late in the input, the check is made then.
//   - After the check, only faults of meaning remain. Json/v2 gets just the value concerned, in its place.

// Delegate is what the engine needs of json/v2.
type Delegate interface {
	// Takes reports whether the values of a type are left to json/v2.
	Takes(t reflect.Type) bool
	// TakesWhole reports whether so much of a type is left to json/v2 that it had better run the whole call.
	TakesWhole(t reflect.Type) bool
	// Takers returns the indexes of the call's functions that take the values of type t.
	Takers(t reflect.Type) []int
}

// TryUnmarshal is Unmarshal for a call of json/v2. If done is false, no user's function has run, and
// json/v2 has to run the call. The target is then restored, but for elements that json/v2 will zero again.
// Exposed is as for UnmarshalBuffer.
func (s *Settings) TryUnmarshal(data []byte, v any, callOptions v2bridge.Options) (done, exposed bool, err error) {
	t, dst := s.targetOf(v)
	switch {
	case t == nil || t.delegated:
		return false, false, nil
	case t.plan.kind.isBare() && storeBare(t.plan, data, false, dst):
		return true, false, nil
	case len(data) >= minProbed && looksCutShort(data):
		return false, false, nil
	}
	d := s.newDecoder(data, len(data), false)
	d.origin.Choices, d.v2.call.Options = s.Choices(), callOptions
	end := d.decodeTarget(t, dst)
	done, err = true, d.v2.err
	switch {
	case err != nil || scan.Blanks(data, end) == len(data) && d.faultCount == 0:
	case !s.Has(options.DelegateToV2):
		var refused bool
		if refused, err = d.failure(t, end, dst); refused && s.IsStrict() { // Our words for that are those of a Config.
			done, err = false, nil
		}
	case d.checked && d.calledUser:
		err = std.ErrDisagreement
	default:
		done = false
		d.restoreSaved(t.plan, dst)
	}
	d.v2.call.Options, d.v2.err = nil, nil
	return done, d.release(), err
}

// Suits reports whether TryUnmarshal may be done for the target v.
func (s *Settings) Suits(v any) bool {
	t, _ := s.targetOf(v)
	return t != nil && !t.delegated
}

// SuitsAttempt reports whether Attempt may succeed for the target v.
func (s *Settings) SuitsAttempt(v any) bool {
	t, _ := s.targetOf(v)
	return t != nil && !t.plan.callsUser
}

// stopAt is note under options.DelegateToV2.
func (d *decoder) stopAt(f fault.Fault) int {
	if f.Code == fault.OverflowInAny { // decodeMergedAny leaves that whole value
		return stop
	}
	if d.checkIfLate(f.Offset) && d.v2.err == nil {
		d.v2.err = d.coder().Error(&f)
	}
	return stop
}

// checkIfLate reports whether the input is checked, and checks it if that costs less than to have json/v2 start
// again and come to index i.
func (d *decoder) checkIfLate(i int) bool {
	return d.checked || i > len(d.input)/8 && d.v2.unmergedMaps == 0 && d.check()
}

// leave has json/v2 decode the value at i, of which no user's function has seen anything.
func (d *decoder) leave(p *plan, i int, dst layout.Pointer, quoted bool) int {
	if !d.checked || d.v2.err != nil {
		return stop
	}
	d.calledUser = true
	end, err := d.coder().Decode(d.placeOf(i, quoted), layout.Pack(p.address, dst))
	switch {
	case err == nil:
		return end
	case !d.flags.Has(options.DelegateToV2):
		return d.noteOrAbort(fault.Fault{Code: fault.FromMethodFailed, Offset: i, End: d.skip(i), Type: p.typ, Cause: err})
	}
	d.v2.err = err
	return stop
}

// decodeByV2 is the plan of the types that json/v2 takes.
func decodeByV2(d *decoder, p *plan, i int, dst layout.Pointer) int {
	if !d.check() {
		return stop
	}
	return d.leave(p, i, dst, false)
}

// unsuited passes a value of a kind that p's type cannot hold, or null.
func (d *decoder) unsuited(p *plan, i int, dst layout.Pointer) int {
	if d.flags.Has(options.NullZeroes) && peekWord(d.data, i) == nullWord {
		return d.storeNull(p, i, dst)
	}
	return d.mismatch(p.typ, i)
}

// unsuitedNumber is unsuited for a numeric type, which may also be too small.
func (d *decoder) unsuitedNumber(p *plan, i int, dst layout.Pointer) int {
	if startsNumber(d.data, i) {
		return d.numberMismatch(p.typ, i)
	}
	return d.unsuited(p, i, dst)
}

// storeNull zeroes a value for the null at i.
func (d *decoder) storeNull(p *plan, i int, dst layout.Pointer) int {
	if !layout.IsZero(dst, p.size) {
		if d.existingAt == i && !d.check() { // its parts have not been saved
			return stop
		}
		layout.ValueAt(p.address, dst).SetZero()
	}
	return i + len("null")
}

// nullOrLeave handles whatever is unusual for a type that has no user's method.
func (d *decoder) nullOrLeave(p *plan, i int, dst layout.Pointer, quoted bool) int {
	if peekWord(d.data, i) == nullWord {
		return d.storeNull(p, i, dst)
	}
	if !d.checkIfLate(i) {
		return stop
	}
	return d.leave(p, i, dst, quoted)
}

// byV2Rule completes p if one of json/v2's rules gives its type a function of its own.
func (c *compiler) byV2Rule(p *plan, r role) bool {
	t := p.typ
	p.address = layout.WordOf(reflect.PointerTo(t))
	quoted := r != roleValue || c.Has(options.QuoteNumbers)
	switch k := t.Kind(); {
	case c.Delegate.Takes(t):
		p.decode, p.exposed = decodeByV2, true
	case !c.Has(options.DelegateToV2):
		return false
	case t == timeType && c.Has(options.ExactLiterals):
		p.decode = decodeExactTime
	case t == numberType && c.Has(options.ExactLiterals):
		p.decode = decodeExactNumber(quoted)
	case hasUnmarshalMethod(t):
		return false
	case isNumeric(k) && quoted && c.Has(options.ExactLiterals):
		p.decode = decodeExactQuoted(r == roleQuoted)
	case (k == reflect.Slice || k == reflect.Array) && t.Elem() == byteType && c.Has(options.Base64ByType):
		p.decode = decodeByteArray
		if k == reflect.Slice {
			p.decode = decodeByteSlice
		}
	case k == reflect.Array && c.Has(options.ReplaceElements):
		p.decode, p.kind, p.length = decodeExactArray, kindArray, t.Len()
		p.elem = c.inline(t.Elem(), roleValue)
	case k == reflect.Interface && c.Has(options.MergeEntries):
		p.decode = decodeMergedInterface
		if t.NumMethod() == 0 {
			p.decode = decodeMergedAny
		}
	default:
		return false
	}
	return true
}

func hasUnmarshalMethod(t reflect.Type) bool {
	return hasTextMethod(t) || mayHaveMethods(t) && reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]())
}

var byteType = reflect.TypeFor[byte]()
