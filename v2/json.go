//go:build (go1.27 && goexperiment.jsonv2) || go1.28

// Package json is a faster drop-in for [encoding/json/v2]. It has the same names, the standard types, and gives
// the same bytes, values and errors. It works with the standard [encoding/json/jsontext].
//
// The calls that brisk's engine cannot run exactly go to the standard package. Those calls, and the few known
// differences, are listed at https://github.com/briskjson/json/blob/main/docs/v2.md.
//
// The package is a folder of the module github.com/briskjson/json, not a major version of it, and needs Go 1.27.
package json

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"

	"github.com/briskjson/json/internal/dispatch"
	"github.com/briskjson/json/internal/v2bridge"
)

// Marshal returns the JSON text of in, as [encoding/json/v2.Marshal] does. With an error it returns the text so far.
func Marshal(in any, opts ...Options) (out []byte, err error) {
	if out, done, err := dispatch.Marshal(in, opts); done {
		return out, err
	}
	return v2bridge.Marshal(in, opts)
}

// MarshalWrite writes the JSON text of in to out, as [encoding/json/v2.MarshalWrite] does. A long text is written in
// parts, so some of it may have been written before an error.
func MarshalWrite(out io.Writer, in any, opts ...Options) (err error) {
	if done, err := dispatch.MarshalWrite(out, in, opts); done {
		return err
	}
	return v2bridge.MarshalWrite(out, in, opts)
}

// MarshalEncode is [encoding/json/v2.MarshalEncode].
func MarshalEncode(out *jsontext.Encoder, in any, opts ...Options) (err error) {
	return json.MarshalEncode(out, in, opts...)
}

// Unmarshal decodes the JSON text in into what out points to, as [encoding/json/v2.Unmarshal] does.
func Unmarshal(in []byte, out any, opts ...Options) (err error) {
	if done, err := dispatch.Unmarshal(in, out, opts); done {
		return err
	}
	return json.Unmarshal(in, out, opts...)
}

// UnmarshalRead decodes all of in, which is one JSON value, into what out points to, as
// [encoding/json/v2.UnmarshalRead] does. It reads up to about 1 MiB before it decodes any.
func UnmarshalRead(in io.Reader, out any, opts ...Options) (err error) {
	_, err = dispatch.UnmarshalRead(in, out, opts)
	return err
}

// UnmarshalDecode decodes the next value of in into what out points to, as [encoding/json/v2.UnmarshalDecode] does.
func UnmarshalDecode(in *jsontext.Decoder, out any, opts ...Options) (err error) {
	if dispatch.UnmarshalDecode(in, out, opts) {
		return nil
	}
	return json.UnmarshalDecode(in, out, opts...)
}
