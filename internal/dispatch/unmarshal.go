//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package dispatch

import (
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"

	"github.com/briskjson/json/internal/decode"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/v2bridge"
)

var decoders = variants[decode.Settings]{build: func(v v2bridge.Variant) *decode.Settings {
	delegate := &division{unmarshaling, v}
	if delegate.takesEveryCall() {
		return nil
	}
	s := &decode.Settings{Delegate: delegate}
	s.Options = options.With(v.Flags)
	s.Dialect = s.Options
	return s
}}

// decoderFor returns the settings for the options of a call, or nil if the engine cannot run them.
func decoderFor(opts []jsonv2.Options) *decode.Settings {
	if usual := decoders.usual(); usual == nil || len(opts) == 0 {
		return usual
	}
	var set v2bridge.OptionSet
	set.Add(opts...)
	return decoders.get(set.Decoding())
}

// Unmarshal tries json/v2's function of that name.
func Unmarshal(in []byte, out any, opts []jsonv2.Options) (done bool, err error) {
	s := decoderFor(opts)
	if s == nil || len(opts) > 1 && !s.Suits(out) { // spares joining them
		return false, nil
	}
	done, _, err = s.TryUnmarshal(in, out, v2bridge.Joined(opts))
	return done, err
}

// UnmarshalDecode tries json/v2's function of that name. It decodes an array or an object that lies whole in the
// Decoder's buffer, and only then has the Decoder pass it, so that a fault finds the Decoder where it was.
func UnmarshalDecode(in *jsontext.Decoder, out any, opts []jsonv2.Options) (done bool) {
	usual := decoders.usual()
	if usual == nil || in == nil || len(opts) == 0 && !usual.SuitsAttempt(out) || !scan.IsOpener(byte(in.PeekKind())) {
		return false
	}
	var set v2bridge.OptionSet
	set.Add(in.Options())
	set.Add(opts...)
	s := decoders.get(set.Decoding())
	if s == nil || !s.SuitsAttempt(out) {
		return false
	}
	unread := v2bridge.NextContainer(in)
	if unread == nil {
		return false
	}
	length := s.Attempt(unread, s.Depth()-in.StackDepth(), out, decode.Origin{Choices: s.Choices()})
	if length > 0 {
		v2bridge.PassContainer(in, length)
	}
	return length > 0
}
