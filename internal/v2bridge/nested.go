//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package v2bridge

import (
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"reflect"
	"slices"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/std"
)

// Json/v2 knows nothing of a Config. So where one matters, the options of a method's coder have a function for all
// types, which brings each value that the method passes on back to the engine.

// nestedValue describes a value for the coder c, which a method has got with the given options.
// HasOtherFuncs says that the method has added functions.
func nestedValue(c coder, given Options, hasOtherFuncs bool) NestedValue {
	kind, count := c.StackIndex(c.StackDepth())
	followed := unnamed.inMethod | unnamed.noNewline | unnamed.useNumber | rejectsUnknownBit | escapesHTMLBit |
		multilineBit | indentBit | prefixBit | spaceAfterColonBit | marshalersBit | unmarshalersBit
	changed := (flagsIn(c.Options()).Values ^ flagsIn(given).Values) &^ followed
	return NestedValue{IsName: kind == '{' && count%2 == 0, HasOtherOptions: changed != 0 || hasOtherFuncs}
}

// nestedDecoding returns the function for all types. Own is the coder that has the call's input, or nil.
func nestedDecoding(call *DecodingCall, own *jsontext.Decoder) Options {
	given, engine := call.Options, call.Nested
	var self *jsonv2.Unmarshalers
	self = jsonv2.UnmarshalFromFunc(func(dec *jsontext.Decoder, target any) error {
		all, _ := jsonv2.GetOption(dec.Options(), jsonv2.WithUnmarshalers)
		if err := engine.Accepts(reflect.TypeOf(target).Elem(), nestedValue(dec, given, all != self)); err != nil {
			return err
		}
		raw, err := dec.ReadValue()
		if err != nil {
			return err
		}
		in := NestedInput{Text: slices.Clip(raw), UseNumber: flagsIn(dec.Options()).Values&unnamed.useNumber != 0}
		in.DisallowUnknownFields, _ = jsonv2.GetOption(dec.Options(), jsonv2.RejectUnknownMembers)
		if dec == own {
			end := int(dec.InputOffset())
			in.Text, in.Start = (*cursorOf(dec).buffer)[:end:end], end-len(raw)
			in.Around = &surroundings{coder: dec, address: layout.Pointer(dec), fields: &private.decoder, passed: 1}
		}
		return engine.DecodeNested(target, in)
	})
	return jsonv2.WithUnmarshalers(self)
}

// WithNestedEncoding returns the given options of a method's coder, with a function for all types.
func WithNestedEncoding(given Options, engine NestedEncoder) Options {
	var self *jsonv2.Marshalers
	encode := func(enc *jsontext.Encoder, v addressableValue, _ layout.Pointer) error {
		all, _ := jsonv2.GetOption(enc.Options(), jsonv2.WithMarshalers)
		if err := engine.Accepts(v.Type(), nestedValue(enc, given, all != self)); err != nil {
			return err
		}
		if enc.StackDepth() > options.StandardDepth {
			return std.OutputTooDeep(enc.OutputOffset())
		}
		out := NestedOutput{Write: func(text []byte) error { return enc.WriteValue(text) }}
		out.EscapeHTML, _ = jsonv2.GetOption(enc.Options(), jsontext.EscapeForHTML)
		if Works() {
			out.Around = &surroundings{coder: enc, address: layout.Pointer(enc), fields: &private.encoder, offset: enc.OutputOffset()}
		}
		err := engine.EncodeNested(v.forEncoding(), out)
		if errors.Is(err, errors.ErrUnsupported) { // Json/v2 would go on to encode the value without its codec.
			return errors.New(err.Error())
		}
		return err
	}
	self = jsonv2.MarshalToFunc(func(enc *jsontext.Encoder, pointer any) error {
		return encode(enc, addressableValue{Value: reflect.ValueOf(pointer).Elem()}, nil)
	})
	if Works() { // The public form does not tell whether the value has an address of its own.
		(*private.marshalers.in(layout.Pointer(self)))[0].fnc = encode
	}
	return jsonv2.JoinOptions(given, jsonv2.WithMarshalers(self))
}

// forEncoding returns v in a form that has the methods of its pointer only if those count.
func (v addressableValue) forEncoding() any {
	if v.forcedAddr && v.Kind() != reflect.Interface {
		return v.Interface()
	}
	return v.Addr().Interface()
}

// surroundings are the containers that are open in a method's coder.
type surroundings struct {
	coder   coder
	address layout.Pointer // of coder
	fields  *stackFields
	passed  uint64 // 1 if the coder has passed the nested value, and 0 if it stands before it
	offset  int64  // of the end of the last token, in an output
}

func (a *surroundings) Steps() []string { return slices.Collect(a.coder.StackPointer().Tokens()) }

// borrow makes s stand before the nested value. It shares the memory of the other coder's stack, since that coder
// rests until giveBack, and s writes only behind what is in use.
func (s *stack) borrow(a *surroundings) {
	a.coder.StackPointer() // This copies the names that the coder knows only as indexes in its buffer.
	*s.outer, *s.innermost = *a.fields.outer.in(a.address), *a.fields.innermost.in(a.address)-a.passed
	*s.nameEnds, *s.names = *a.fields.nameEnds.in(a.address), (*a.fields.names.in(a.address))[:0]
	if open := len(*s.nameEnds); open > 0 {
		*s.names = (*s.names)[:(*s.nameEnds)[open-1]]
	}
	s.isBorrowed = true
}

// giveBack ends the sharing, if there is any.
func (s *stack) giveBack() {
	if s.isBorrowed {
		*s.outer, *s.nameEnds, *s.names, s.isBorrowed = nil, nil, nil, false
	}
}
