//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package v2bridge

import (
	"bytes"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"io"
	"strings"
	"sync"

	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/std"
)

// These functions have json/v2 run a whole call. Its own functions would take a coder from its pools, whose buffers
// show a method the text of earlier calls.

var wholeEncoders = sync.Pool{New: func() any { return newEncoder() }}

// Marshal is json/v2's function of that name.
func Marshal(in any, opts []Options) (out []byte, err error) {
	if !Works() {
		return jsonv2.Marshal(in, opts...)
	}
	e := wholeEncoders.Get().(*encoder)
	e.reset(nil, opts...)
	if err = jsonv2.MarshalEncode(&e.coder, in); err == nil || e.flags.Values&v1ErrorsBit == 0 {
		out = append([]byte{}, *e.buffer...)
	}
	e.End()
	wholeEncoders.Put(e)
	return out, err
}

// MarshalWrite is json/v2's function of that name.
func MarshalWrite(out io.Writer, in any, opts []Options) error {
	if _, isBuffer := out.(*bytes.Buffer); isBuffer && out == (*bytes.Buffer)(nil) || out == nil || !Works() {
		return jsonv2.MarshalWrite(out, in, opts...)
	}
	e := wholeEncoders.Get().(*encoder)
	e.reset(out, opts...)
	own := *e.buffer
	buffer, isBuffer := out.(*bytes.Buffer)
	if isBuffer { // A coder writes straight into such a writer's memory.
		*e.buffer = buffer.AvailableBuffer()
	}
	err := jsonv2.MarshalEncode(&e.coder, in)
	if isBuffer {
		*e.buffer = own
	}
	e.End()
	wholeEncoders.Put(e)
	return err
}

var wholeDecoders = sync.Pool{New: func() any { return newDecoder() }}

// UnmarshalRead is json/v2's function of that name. Where the options ask for the errors of encoding/json, in
// must not be one valid value.
func UnmarshalRead(in io.Reader, out any, opts []Options) error {
	d := wholeDecoders.Get().(*decoder)
	dec := &d.coder
	dec.Reset(in, opts...)
	if d.flags.Values&v1ErrorsBit != 0 {
		return jsonv2.UnmarshalRead(in, out, opts...) // It checks the input first, so no method runs.
	}
	*d.buffer = make([]byte, 0, 256) // A method may keep its argument, so no buffer serves twice.
	switch err := jsonv2.UnmarshalDecode(dec, out); {
	case err == io.EOF:
		return &jsontext.SyntacticError{ByteOffset: dec.InputOffset() + int64(len(dec.UnreadBuffer())), Err: io.ErrUnexpectedEOF}
	case err != nil:
		return err
	}
	if scan.Blanks(dec.UnreadBuffer(), 0) == len(dec.UnreadBuffer()) && dec.PeekKind() == 0 {
		switch err := *d.peekError; {
		case err == io.EOF:
			*d.buffer, *d.reader = nil, nil
			wholeDecoders.Put(d)
			return nil
		case !std.IsFatal(err): // It is the reader's.
			return err
		}
	}
	const standIn = `""` // for the value, before what follows it
	err := jsonv2.UnmarshalRead(io.MultiReader(strings.NewReader(standIn), bytes.NewReader(dec.UnreadBuffer()), in), new(string))
	if syntax, ok := err.(*jsontext.SyntacticError); ok {
		syntax.ByteOffset += dec.InputOffset() - int64(len(standIn))
	}
	return err
}
