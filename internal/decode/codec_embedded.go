package decode

import (
	"reflect"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/types"
)

// A struct inherits the method or the members of a type that it embeds. If that type has a codec, or is an Optional,
// the value is decoded into the embedded field instead, so that neither the codec nor the settings are passed over.

// codedField returns the embedded field that a value with the given key is decoded into, or nil. See types.CodedField.
func (c *compiler) codedField(key planKey) (*reflect.StructField, error) {
	if key.typ.Kind() != reflect.Struct {
		return nil, nil
	}
	m := c.methodOf(key)
	if m == nil && len(c.Codecs) == 0 {
		return nil, nil
	}
	return c.CodedField(key.typ, m, func(t reflect.Type) bool {
		return c.Codecs[t] != nil || key.role != roleKey && c.isOptional(t)
	})
}

// methodOf returns the unmarshal method that counts for a struct with the given key, or nil.
func (c *compiler) methodOf(key planKey) (m types.Method) {
	switch pointer := reflect.PointerTo(key.typ); {
	case key.methods == noMethods:
	case key.role == roleKey && c.Has(options.AnyKeyType) && hasTextMethod(key.typ):
		m = types.UnmarshalText
	case c.callsFromMethod(key):
		m = types.UnmarshalJSONFrom
	case c.hasJSONMethod(pointer):
		m = types.UnmarshalJSON
	case hasTextMethod(key.typ):
		m = types.UnmarshalText
	}
	return m
}

// isOptional reports whether t is a json.Optional that the plans look into.
func (c *compiler) isOptional(t reflect.Type) bool {
	return types.IsOptional(t) && !c.Has(options.OwnTypesByMethods)
}

// byCodedField completes p if its type embeds one that has a codec.
func (c *compiler) byCodedField(p *plan, key planKey) bool {
	f, err := c.codedField(key)
	if f == nil && err == nil {
		return false
	}
	p.exposed = true
	if err != nil {
		p.decode = func(d *decoder, p *plan, i int, _ layout.Pointer) int {
			if peekWord(d.data, i) == nullWord {
				return i + len("null")
			}
			return d.abort(fault.Fault{Code: fault.CodecFailed, Offset: i, End: d.skip(i), Type: p.typ, Cause: err})
		}
		return true
	}
	if key.role == roleQuoted { // As for the type itself, the codec wins over the option.
		key.role = roleValue
	}
	p.underlying = c.plan(planKey{f.Type, allMethods, key.role})
	p.decode = func(d *decoder, p *plan, i int, dst layout.Pointer) int {
		if !d.mayCall(p) {
			return stop
		}
		return p.underlying.decode(d, p.underlying, i, layout.Add(dst, f.Offset))
	}
	return true
}
