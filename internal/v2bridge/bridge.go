// Package v2bridge has all that leans on the inner workings of encoding/json/v2 and jsontext.
//
// The engine reads and writes a text itself, and leaves single values to a method that takes a coder, to a function
// of the call's options, or to json/v2. Those can ask the coder where it is, and errors name their place. So the
// coder is first seated: its private stack and offsets are set to what they would be had it processed the text
// before the value (stack.go). The private fields are found by name and type, and tried before their first
// use (private.go). docs/dev/v2bridge.md lists what to check for each Go release.
//
// This file has what the engine names on every toolchain. Without json/v2, absent.go stands in for the others.
package v2bridge

import (
	"reflect"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/path"
)

// A Decoder is a jsontext.Decoder for the values of one input after another. Within an input the values come in
// ascending order, so their places cost one pass.
type Decoder interface {
	// Begin starts an input that is known to be accepted.
	Begin(input []byte, call *DecodingCall)
	// End drops the references to the input.
	End()
	// Decode has json/v2 decode a value into what target points to.
	Decode(at InputPlace, target any) (end int, err error)
	// CallMethod runs the UnmarshalJSONFrom method of v, and judges its conduct as encoding/json does. If the method
	// asks, before reading anything, for the usual way to decode its type, end is 0 and there is no error.
	CallMethod(at InputPlace, v any) (end int, err error)
	// Seat puts the coder before a value or a name, for Offer or Open. An index at the end of a value will do for
	// MoveToChild and Close.
	Seat(at InputPlace)
	// Offer runs the call's functions with the given indexes for the addressable target, until one does not decline.
	// If they all do, end is 0 and there is no error.
	Offer(takers []int, target reflect.Value) (end int, err error)
	// Open enters the container that the coder stands before, and Close leaves it.
	Open(isObject bool)
	Close()
	// MoveToChild puts the coder before the value of child n in the open container. A member starts at its name.
	MoveToChild(n, start, value int)
	// Pass says that the value between the two indexes has been decoded, which may spare reading it.
	Pass(start, end int)
	// PassObject says that the object between the two indexes has been decoded, which spares reading the rest of it.
	PassObject(start, end int)
	// Error returns json/v2's error for f. No user's function runs for it.
	Error(f *fault.Fault) error
}

// A DecodingCall is what a Decoder's options are made from.
type DecodingCall struct {
	Options                          Options
	UseNumber, DisallowUnknownFields bool
	// Nested, unless it is nil, gets the values that methods pass on. It is the same in all calls of one Decoder.
	Nested NestedDecoder
	// Around, unless it is nil, holds the call's value, which starts at the index Start.
	Around Surroundings
	Start  int
}

// An InputPlace is where a value or a name starts.
type InputPlace struct {
	Index  int
	Object int  // the index of the object that the value is a member of, or -1 if that is not known
	Quoted bool // its field has the option "string"
}

// An Encoder is a jsontext.Encoder for the values of one output after another. The text of a result starts with
// the value's comma or colon and the blanks around that, and is valid until the next call.
type Encoder interface {
	// Begin starts an output.
	Begin(call *EncodingCall)
	// End wipes what has been written, so that no method of a later call can see it.
	End()
	// Encode has json/v2 encode what pointer points to.
	Encode(at *OutputPlace, pointer any) (text []byte, err error)
	// CallMethod runs the MarshalJSONTo method of the pointer v, and judges its conduct as encoding/json does. If the
	// method asks, before writing anything, for the usual way to encode its type, there is no text and no error.
	CallMethod(at *OutputPlace, v any) (text []byte, err error)
	// Restate is Encode for a stand-in, which may also take the place of a name. No user's function runs for it,
	// and its error names the type blamed.
	Restate(at *OutputPlace, standIn any, blamed reflect.Type) (text []byte, err error)
	// Forget says that the containers inside the first levels, as many as depth, are no longer part of the output.
	Forget(depth int)
}

// An EncodingCall is what an Encoder's options are made from.
type EncodingCall struct {
	Options    Options
	EscapeHTML bool
	Around     Surroundings // of the call's value; may be nil
}

// An OutputPlace is where a value or a name is due.
type OutputPlace struct {
	Tracker path.Tracker // has been fed all that comes before
	Offset  int64        // of the end of the last token
	Quoted  bool         // the value's field has the option "string"
}

// A NestedCoder is the engine's side of the values that a method passes on to MarshalEncode or UnmarshalDecode.
// The method may keep its options and use them elsewhere, so a NestedCoder must be safe for concurrent use.
type NestedCoder interface {
	// Accepts returns nil if the engine takes a value of type t, errors.ErrUnsupported if json/v2 may process it
	// and offer its parts, or else why neither can.
	Accepts(t reflect.Type, v NestedValue) error
}

// A NestedDecoder decodes the values that it has accepted.
type NestedDecoder interface {
	NestedCoder
	DecodeNested(target any, in NestedInput) error
}

// A NestedEncoder encodes the values that it has accepted.
type NestedEncoder interface {
	NestedCoder
	EncodeNested(v any, out NestedOutput) error
}

// A NestedValue says how a method has passed a value on.
type NestedValue struct {
	IsName          bool
	HasOtherOptions bool // they differ from the coder's in a way that the engine does not follow
}

// A NestedInput is the text of a nested value. If the method has passed its own coder on, Around is set, and Text is
// the input of the call up to the value's end.
type NestedInput struct {
	Text                             []byte
	Start                            int // of the value
	Around                           Surroundings
	UseNumber, DisallowUnknownFields bool
}

// A NestedOutput is where the text of a nested value goes.
type NestedOutput struct {
	Write      func(text []byte) error
	Around     Surroundings // may be nil
	EscapeHTML bool
}

// Surroundings are the containers around a nested value. They are valid while that is processed.
type Surroundings interface {
	// Steps returns the path of a value that is being decoded.
	Steps() []string
}

// These stand-ins serve only Encoder.Restate. Package std has the others.
type (
	// A Cycle is a reference that is being followed already.
	Cycle struct{}
	// A DuplicateKey is a map's key whose text method has given the name of an earlier one.
	DuplicateKey struct {
		Name   string
		Sorted bool
	}
)
