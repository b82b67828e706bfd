package decode

import (
	"reflect"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/v2bridge"
)

// This file gives a jsontext.Decoder to UnmarshalJSONFrom methods, and to json/v2 itself.

// v2State is the part of a decoder that concerns json/v2. Between calls, only the coder is set.
type v2State struct {
	coder    v2bridge.Decoder // made on first use
	hasBegun bool             // the coder has this call's input
	call     v2bridge.DecodingCall
	host     host // the innermost

	// These are for the calls of package v2.
	err          error
	unmergedMaps int // open maps that count on handing the call over if a key comes twice
}

// coder returns the coder for the input, which is checked.
func (d *decoder) coder() v2bridge.Decoder {
	if !d.v2.hasBegun {
		d.beginCoder(nil)
	}
	return d.v2.coder
}

// beginCoder gives the coder the options of the call, or else the given ones.
func (d *decoder) beginCoder(otherwise v2bridge.Options) {
	c := &d.v2
	if c.coder == nil {
		c.coder = v2bridge.NewDecoder()
	}
	c.call.UseNumber, c.call.DisallowUnknownFields = d.origin.Numbers == options.NumbersText, d.origin.DisallowUnknownFields
	if c.call.Options == nil {
		c.call.Options = otherwise
	}
	c.coder.Begin(d.input, &c.call)
	c.hasBegun = true
}

func (d *decoder) endCoder() {
	d.v2.coder.End()
	d.v2.hasBegun, d.v2.call = false, v2bridge.DecodingCall{}
}

// decodeByFromMethod returns the plan for a type with UnmarshalJSONFrom. If the method declines a value,
// the underlying plan takes it.
func (c *compiler) decodeByFromMethod(key planKey) decodeFunc {
	methodOptions, takesNested := v2bridge.MethodOptions(c.Flags()), c.mattersInside(key.typ)
	return func(d *decoder, p *plan, i int, dst layout.Pointer) int {
		if !d.mayCall(p) {
			return stop
		}
		switch {
		case takesNested && d.v2.call.Nested == nil:
			d.v2.call.Nested = d
			d.beginCoder(methodOptions)
		case !d.v2.hasBegun:
			d.beginCoder(methodOptions)
		}
		end, err := d.v2.coder.CallMethod(d.placeOf(i, key.role == roleQuoted), layout.Pack(p.address, dst))
		switch {
		case err != nil:
			return d.coderFailed(i, err)
		case end == 0:
			return p.underlying.decode(d, p.underlying, i, dst)
		}
		return end
	}
}

// mattersInside reports whether the settings may change the values that a method of t passes on.
func (s *Settings) mattersInside(t reflect.Type) bool {
	return s.Delegate == nil && (len(s.Codecs)+len(s.Hooks) > 0 || s.Has(options.CaseSensitive) ||
		s.Numbers == options.NumbersInt64 || s.Errors != options.ErrorsStandard || s.MattersInside(t))
}

// Accepts makes a decoder a v2bridge.NestedCoder.
func (d *decoder) Accepts(t reflect.Type, v v2bridge.NestedValue) error {
	s := d.settings
	return s.AcceptsNested(t, v, func(t reflect.Type) bool {
		return s.HasFunctions(t) || t.Kind() == reflect.Interface && s.Numbers == options.NumbersInt64
	})
}

// DecodeNested runs a call of its own, whose error goes to the method. It reads d's state only if the value
// is part of d's input, since otherwise d may be serving another call by now.
func (d *decoder) DecodeNested(target any, in v2bridge.NestedInput) (err error) {
	s := d.settings
	t, dst := s.targetOf(target)
	inner := s.newDecoder(in.Text, len(in.Text), true)
	inner.origin, inner.valueStart = Origin{Choices: s.Choices()}, in.Start
	if in.Around != nil {
		inner.origin, inner.mode = d.origin, d.mode
		if mark := d.markAt(in.Start); mark != NoMark {
			inner.setMark(mark, in.Start)
		}
	}
	inner.origin.DisallowUnknownFields = in.DisallowUnknownFields
	if in.UseNumber {
		inner.origin.Numbers = options.NumbersText
	}
	inner.v2.call = v2bridge.DecodingCall{Nested: inner, Around: in.Around, Start: in.Start}
	if end := t.plan.decode(inner, t.plan, in.Start, dst); end < 0 || inner.faultCount > 0 {
		err = inner.faultError(t)
	}
	inner.v2.call = v2bridge.DecodingCall{}
	inner.release()
	return err
}
