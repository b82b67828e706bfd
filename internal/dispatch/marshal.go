//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package dispatch

import (
	"bytes"
	jsonv2 "encoding/json/v2"
	"io"

	"github.com/briskjson/json/internal/encode"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/v2bridge"
)

var encoders = variants[encode.Settings]{build: func(v v2bridge.Variant) *encode.Settings {
	delegate := &division{marshaling, v}
	if delegate.takesEveryCall() {
		return nil
	}
	s := new(encode.Settings)
	s.ConfigureV2(options.With(v.Flags), delegate)
	return s
}}

// encoderFor returns the settings for the options, or nil if the engine cannot run them. If there are options,
// it fills in room and returns that as the call.
func encoderFor(opts []jsonv2.Options, room *encode.Call) (*encode.Settings, *encode.Call) {
	if usual := encoders.usual(); usual == nil || len(opts) == 0 {
		return usual, nil
	}
	var set v2bridge.OptionSet
	set.Add(opts...)
	s := encoders.get(set.Encoding())
	if s != nil {
		room.Options = v2bridge.Joined(opts)
		room.Style.Prefix, room.Style.Indent, room.Multiline = set.Layout()
	}
	return s, room
}

// Marshal tries json/v2's function of that name.
func Marshal(in any, opts []jsonv2.Options) (out []byte, done bool, err error) {
	if usual := encoders.usual(); usual != nil && len(opts) == 0 {
		return usual.MarshalV2(in, nil)
	}
	s, call := encoderFor(opts, new(encode.Call))
	if s == nil {
		return nil, false, nil
	}
	return s.MarshalV2(in, call)
}

// MarshalWrite tries json/v2's function of that name.
func MarshalWrite(out io.Writer, in any, opts []jsonv2.Options) (done bool, err error) {
	s, call := encoderFor(opts, new(encode.Call))
	if buffer, ok := out.(*bytes.Buffer); s == nil || !s.Suits(in) || out == nil || ok && buffer == nil {
		return false, nil
	}
	return true, s.WriteV2(out, in, call)
}
