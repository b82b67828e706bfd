//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package v2bridge

import (
	"bytes"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"io"
	"reflect"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/std"
)

// An encoder is an Encoder whose coder has no writer, as in json/v2's Marshal. Its buffer holds one value at a time.
type encoder struct {
	coder jsontext.Encoder
	stack
	buffer    *[]byte
	available *[]byte // what AvailableBuffer returns
	base      *int64  // the offset of the buffer
	writer    *io.Writer
	longest   int // of the texts that the buffer has held since Begin

	// A nested value starts at this offset, with a comma or a colon of this length.
	start, delimiter int64
}

// NewEncoder returns an Encoder that is ready for Begin.
func NewEncoder() Encoder {
	if !Works() {
		return new(unseatedEncoder)
	}
	return newEncoder()
}

func newEncoder() *encoder {
	e := new(encoder)
	p := layout.Pointer(&e.coder)
	e.attach(&e.coder, p, &private.encoder)
	e.buffer, e.available, e.base, e.writer = private.output.in(p), private.available.in(p), private.outputBase.in(p), private.writer.in(p)
	return e
}

// reset starts a text for w, or for no writer if w is nil.
func (e *encoder) reset(w io.Writer, opts ...Options) {
	if !e.restart(opts...) {
		e.coder.Reset(io.Discard, opts...)
	}
	*e.writer, *e.base = w, 0
	e.flags.turnOn(unnamed.noNewline, true)
}

func (e *encoder) Begin(call *EncodingCall) {
	e.reset(nil, call.Options)
	e.flags.turnOn(escapesHTMLBit, call.EscapeHTML)
	e.begin(call.Around)
	e.start, e.delimiter = 0, 0
	if around, ok := call.Around.(*surroundings); ok {
		e.start = around.offset
		if len(*e.outer) > 0 && *e.innermost&^(objectBit|uncheckedBit|invalidBit) > 0 {
			e.delimiter = 1
		}
	}
}

// End keeps this call's text from later methods, which reach the spare capacity of the buffer through AppendText,
// and that of another through AvailableBuffer.
func (e *encoder) End() {
	used, whole := max(e.longest, len(*e.buffer)), (*e.buffer)[:cap(*e.buffer)]
	if len(whole) > mostKept && used < len(whole)/8 {
		whole, used = nil, 0
	}
	// A write that has failed or has been taken back lies behind the text, and JSON has no zero bytes.
	if used < len(whole) && whole[used] != 0 {
		rest, _, _ := bytes.Cut(whole[used:], []byte{0})
		used += len(rest)
	}
	clear(whole[:min(used, len(whole))])
	*e.buffer, *e.available, *e.writer, e.longest = whole[:0], nil, nil, 0
	e.giveBack()
	if cap(e.levels) > mostKeptLevels || cap(*e.names) > mostKept {
		e.levels, *e.names = nil, nil
	}
}

const mostKeptLevels = 1 << 10

// seatAt puts the coder before a value or a name.
func (e *encoder) seatAt(at *OutputPlace) {
	e.seat(&at.Tracker, at.Quoted)
	e.longest = max(e.longest, len(*e.buffer))
	*e.buffer = (*e.buffer)[:0]
	*e.base = e.start + min(at.Offset, e.delimiter) + at.Offset
}

func (e *encoder) Forget(depth int) { e.levels = e.levels[:min(len(e.levels), depth)] }

func (e *encoder) Encode(at *OutputPlace, pointer any) (text []byte, err error) {
	e.seatAt(at)
	err = jsonv2.MarshalEncode(&e.coder, pointer)
	return *e.buffer, err
}

func (e *encoder) CallMethod(at *OutputPlace, v any) (text []byte, err error) {
	e.seatAt(at)
	e.flags.turnOn(unnamed.inMethod, true)
	before := e.here()
	err = v.(jsonv2.MarshalerTo).MarshalJSONTo(&e.coder)
	if did := e.conductSince(before); did != didOneValue || err != nil {
		return nil, marshalToError(did, err, v)
	}
	return *e.buffer, nil
}

// marshalToError returns what encoding/json makes of v's MarshalJSONTo method if that has not simply written one
// value. That is nil if the method declines.
func marshalToError(did conduct, err error, v any) error {
	if did == didNothing && errors.Is(err, errors.ErrUnsupported) {
		return nil
	}
	return std.MarshalError(nil, failedMarshalTo{err}, reflect.TypeOf(v))
}

// failedMarshalTo stands in for a MarshalJSONTo method that has returned err, or that has returned nil
// without writing exactly one value.
type failedMarshalTo struct{ err error }

func (f failedMarshalTo) MarshalJSONTo(enc *jsontext.Encoder) error {
	_ = enc.WriteToken(jsontext.BeginArray) // this makes nil and ErrUnsupported errors too
	return f.err
}
