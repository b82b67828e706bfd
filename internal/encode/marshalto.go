package encode

import (
	"sync"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/std"
)

// A MarshalJSONTo method needs an Encoder of the standard library, which knows nothing of a Config.
// So no choice but that of HTML escapes holds inside such a value, even where the method declines.

// withoutChoices plans the values whose method has declined.
var withoutChoices Settings

// marshalToEncoder returns the function for a type with a MarshalJSONTo method.
func marshalToEncoder(key planKey) encodeFunc {
	if key.quoted {
		return quotedMarshalToEncoder(key)
	}
	afterDeclining := sync.OnceValue(func() *plan { return withoutChoices.planAfterMarshalTo(key) })
	return func(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
		if e.methodEncoder == nil {
			e.methodEncoder = new(std.MethodEncoder)
		}
		out, declined, err := e.methodEncoder.Append(b, layout.Pack(pl.pointerWord, p), e.quoter.EscapeHTML)
		switch {
		case declined:
			return e.appendWithoutChoices(b, afterDeclining(), p, depth)
		case err != nil || len(out)-len(b) > options.StandardDepth-depth:
			e.checkCoderOutput(b, out[len(b):], err, depth)
		}
		return out
	}
}

func quotedMarshalToEncoder(key planKey) encodeFunc {
	marshal := std.QuotedMarshaler(receiver(key.typ, key.addressable))
	return func(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
		v := layout.ValueAt(pl.pointerWord, p)
		if key.addressable {
			v = v.Addr()
		}
		output, err := marshal(v, e.quoter.EscapeHTML)
		e.checkCoderOutput(b, output, err, depth)
		return append(b, output...)
	}
}

// checkCoderOutput fails with err, or if output is too deep to follow b. A standard Encoder has checked the rest.
func (e *state) checkCoderOutput(b, output []byte, err error, depth int) {
	if err != nil {
		e.fail(err)
	}
	if allowed := options.StandardDepth - depth; len(output) > allowed && scan.Value(output, 0, allowed) < 0 {
		e.failTooDeep(b)
	}
}

// planAfterMarshalTo returns the plan that key would have if its type had no MarshalJSONTo method.
func (s *Settings) planAfterMarshalTo(key planKey) *plan {
	pl := &plan{planKey: key, size: key.typ.Size()}
	s.build(func() {
		if !s.useMethod(pl, s.methodAfterMarshalTo(receiver(key.typ, key.addressable))) {
			s.useKind(pl)
		}
	})
	return pl
}

// appendWithoutChoices appends the value at p by pl, which is a plan of withoutChoices.
func (e *state) appendWithoutChoices(b []byte, pl *plan, p layout.Pointer, depth int) []byte {
	defer func(own *Settings) { e.settings = own }(e.settings) // a Writer or an iterator may catch a failure
	e.settings = &withoutChoices
	return pl.encode(e, b, pl, p, depth)
}
