package decode

import (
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

	// These two are for the calls of package v2.
	options v2bridge.Options
	err     error
}

// coder returns the coder for the input, which is checked. It has the options of the call, or else the given ones.
func (d *decoder) coder(otherwise v2bridge.Options) v2bridge.Decoder {
	if !d.v2.hasBegun {
		d.beginCoder(otherwise)
	}
	return d.v2.coder
}

func (d *decoder) beginCoder(otherwise v2bridge.Options) {
	c := &d.v2
	if c.coder == nil {
		c.coder = v2bridge.NewDecoder()
	}
	c.call = v2bridge.DecodingCall{
		Options: c.options, UseNumber: d.origin.Numbers == options.NumbersText, DisallowUnknownFields: d.origin.DisallowUnknownFields,
	}
	if c.options == nil {
		c.call.Options = otherwise
	}
	c.coder.Begin(d.input, &c.call)
	c.hasBegun = true
}

func (d *decoder) endCoder() {
	d.v2.coder.End()
	d.v2.hasBegun, d.v2.call.Options = false, nil
}

// decodeByFromMethod returns the plan for a type with UnmarshalJSONFrom. If the method declines a value,
// the underlying plan takes it.
func (c *compiler) decodeByFromMethod(r role) decodeFunc {
	methodOptions := v2bridge.MethodOptions(c.Flags())
	return func(d *decoder, p *plan, i int, dst layout.Pointer) int {
		if !d.mayCall(p) {
			return stop
		}
		end, err := d.coder(methodOptions).CallMethod(d.placeOf(i, r == roleQuoted), layout.Pack(p.address, dst))
		switch {
		case err != nil:
			return d.coderFailed(i, err)
		case end == 0:
			return p.underlying.decode(d, p.underlying, i, dst)
		}
		return end
	}
}
