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

var encoders = newVariants(func(v v2bridge.Variant) *encode.Settings {
	delegate := &division{marshaling, v}
	if delegate.takesEveryCall() {
		return nil
	}
	s := new(encode.Settings)
	s.ConfigureV2(options.With(v.Flags), delegate)
	return s
})

// encoderFor returns the settings for encoding in with the options, or nil if the engine cannot run them or
// would be slower. If there are options, it fills in room and returns that as the call.
func encoderFor(in any, opts []jsonv2.Options, room *encode.Call) (s *encode.Settings, call *encode.Call) {
	if encoders == nil {
		return nil, nil
	}
	if s = encoders.usual; len(opts) > 0 {
		var set v2bridge.OptionSet
		set.Add(opts...)
		s, call = encoders.get(set.Encoding()), room
		call.Style.Prefix, call.Style.Indent, call.Multiline = set.Layout()
	}
	if s == nil || !s.Suits(in) {
		return nil, nil
	}
	if call != nil {
		call.Options = v2bridge.Joined(opts)
	}
	return s, call
}

// Marshal tries json/v2's function of that name.
func Marshal(in any, opts []jsonv2.Options) (out []byte, done bool, err error) {
	s, call := encoderFor(in, opts, new(encode.Call))
	if s == nil {
		return nil, false, nil
	}
	out, err = s.MarshalV2(in, call)
	return out, true, err
}

// MarshalWrite tries json/v2's function of that name.
func MarshalWrite(out io.Writer, in any, opts []jsonv2.Options) (done bool, err error) {
	s, call := encoderFor(in, opts, new(encode.Call))
	if buffer, ok := out.(*bytes.Buffer); s == nil || out == nil || ok && buffer == nil {
		return false, nil
	}
	return true, s.WriteV2(out, in, call)
}
