//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package std

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"reflect"
	"strings"
	"sync"
)

// HasMarshalTo reports whether t has a MarshalJSONTo method that encoding/json calls.
func HasMarshalTo(t reflect.Type) bool { return t.Implements(reflect.TypeFor[jsonv2.MarshalerTo]()) }

// HasUnmarshalFrom reports whether t has an UnmarshalJSONFrom method that encoding/json calls.
func HasUnmarshalFrom(t reflect.Type) bool {
	return t.Implements(reflect.TypeFor[jsonv2.UnmarshalerFrom]())
}

// setCause sets the Err field of e, where it has one.
func setCause(e *json.UnmarshalTypeError, cause error) { e.Err = cause }

// IsFatal reports whether err, as the error of a method, ends decoding despite options.ContinueAfterErrors.
func IsFatal(err error) bool {
	_, ok := err.(*jsontext.SyntacticError)
	return ok
}

// isSemantic reports whether err is json/v2's SemanticError itself.
func isSemantic(err error) bool {
	_, ok := err.(*jsonv2.SemanticError)
	return ok
}

// A FromMethodCaller calls UnmarshalJSONFrom methods, all with one jsontext.Decoder that starts anew at each value.
type FromMethodCaller struct {
	decoder jsontext.Decoder
	source  bytes.Buffer // the Decoder reads such a source without a copy, and never writes to it
	inUse   bool
}

// Call has v's method decode the value at the start of rest, and checks its conduct as encoding/json does.
// Unless there is an error it returns the value's length, or 0 if the method has asked, before reading anything,
// for the usual way to decode its type.
func (c *FromMethodCaller) Call(v any, rest []byte, o FromMethodOptions) (length int, err error) {
	c.source, c.inUse = *bytes.NewBuffer(rest), true
	c.decoder.Reset(&c.source, fromMethodOptions()[o.index()])
	err = v.(jsonv2.UnmarshalerFrom).UnmarshalJSONFrom(&c.decoder)
	_, read := c.decoder.StackIndex(0)
	switch {
	case err == nil && (read != 1 || c.decoder.StackDepth() > 0):
		return 0, original().Unmarshal([]byte("0"), &misbehaving{})
	case err == nil || !errors.Is(err, errors.ErrUnsupported):
		return int(c.decoder.InputOffset()), err
	case read > 0:
		return 0, original().Unmarshal([]byte("0"), &misbehaving{declinesLate: true})
	}
	return 0, nil
}

// Forget drops the references to the last value.
func (c *FromMethodCaller) Forget() {
	if c.inUse {
		c.source, c.inUse = bytes.Buffer{}, false
		c.decoder.Reset(&c.source)
	}
}

// misbehaving is the stand-in for a method that reads no whole value, or declines one after reading it.
type misbehaving struct{ declinesLate bool }

func (m *misbehaving) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if !m.declinesLate {
		return nil
	}
	_ = dec.SkipValue() // the stand-in's input is valid
	return errors.ErrUnsupported
}

// fromMethodOptions has the standard options for each FromMethodOptions.
var fromMethodOptions = sync.OnceValue(func() (sets [8]jsonv2.Options) {
	// Only a Decoder offers UseNumber, so the option behind it is taken from one.
	var numbers decodingProbe
	dec := originalDecoder(strings.NewReader("0"))
	dec.UseNumber()
	_ = dec.Decode(&numbers) //nolint:staticcheck // The probe has a method, and its input is valid.
	for i := range sets {
		o, base := fromMethodOptionsAt(i), json.DefaultOptionsV1()
		if o.UseNumber {
			base = numbers.seen
		}
		sets[i] = jsonv2.JoinOptions(base, jsonv2.StringifyNumbers(o.Quoted), jsonv2.RejectUnknownMembers(o.DisallowUnknownFields))
	}
	return sets
})

func fromMethodOptionsAt(index int) FromMethodOptions {
	return FromMethodOptions{Quoted: index&1 != 0, UseNumber: index&2 != 0, DisallowUnknownFields: index&4 != 0}
}

func (o FromMethodOptions) index() (index int) {
	for bit, on := range [...]bool{o.Quoted, o.UseNumber, o.DisallowUnknownFields} {
		if on {
			index |= 1 << bit
		}
	}
	return index
}

// A decodingProbe keeps the options that it is decoded with.
type decodingProbe struct{ seen jsonv2.Options }

func (p *decodingProbe) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	// The options also say that a method is running, which would forbid Reset, until a nested method returns.
	_ = jsonv2.UnmarshalDecode(dec, &misbehaving{declinesLate: true})
	p.seen = jsonv2.JoinOptions(dec.Options())
	return nil
}
