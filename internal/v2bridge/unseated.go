//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package v2bridge

import (
	"bytes"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"slices"
)

// Where coders cannot be seated, each method gets a new one, which starts at the method's value. That takes only
// the public API. Package v2 does not use the engine then, so nothing but a method is ever called.

type unseatedDecoder struct {
	Decoder
	input []byte
	call  DecodingCall
}

func (d *unseatedDecoder) Begin(input []byte, call *DecodingCall) { d.input, d.call = input, *call }
func (d *unseatedDecoder) End()                                   { *d = unseatedDecoder{} }
func (d *unseatedDecoder) PassObject(int, int)                    {}

func (d *unseatedDecoder) CallMethod(at InputPlace, v any) (end int, err error) {
	if d.call.UseNumber {
		return 0, errUseNumber
	}
	var nested Options
	if d.call.Nested != nil {
		nested = nestedDecoding(&d.call, nil)
	}
	dec := jsontext.NewDecoder(bytes.NewBuffer(slices.Clip(d.input[at.Index:])), d.call.Options, nested,
		jsonv2.RejectUnknownMembers(d.call.DisallowUnknownFields), jsonv2.StringifyNumbers(at.Quoted))
	err = v.(jsonv2.UnmarshalerFrom).UnmarshalJSONFrom(dec)
	if did := conductAtTop(dec); did != didOneValue || err != nil {
		return 0, unmarshalFromError(did, err)
	}
	return at.Index + int(dec.InputOffset()), nil
}

var errUseNumber = errors.New("json: UseNumber cannot be passed to UnmarshalJSONFrom on this release of Go; update brisk")

type unseatedEncoder struct {
	Encoder
	call EncodingCall
}

func (e *unseatedEncoder) Begin(call *EncodingCall) { e.call = *call }
func (e *unseatedEncoder) End()                     { *e = unseatedEncoder{} }

func (e *unseatedEncoder) CallMethod(at *OutputPlace, v any) (text []byte, err error) {
	var output bytes.Buffer
	enc := jsontext.NewEncoder(&output, e.call.Options, jsontext.EscapeForHTML(e.call.EscapeHTML), jsonv2.StringifyNumbers(at.Quoted))
	err = v.(jsonv2.MarshalerTo).MarshalJSONTo(enc)
	if did := conductAtTop(enc); did != didOneValue || err != nil || output.Len() == 0 {
		return nil, marshalToError(did, err, v)
	}
	return bytes.TrimSuffix(output.Bytes(), []byte("\n")), nil
}

// conductAtTop tells what has been done with a new coder.
func conductAtTop(c coder) conduct {
	if _, values := c.StackIndex(0); values <= 1 && c.StackDepth() == 0 {
		return conduct(values)
	}
	return didOtherwise
}
