//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package dispatch

import (
	"bytes"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"

	"github.com/briskjson/json/internal/decode"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/std"
)

var decoders = newVariants(func(v std.Variant) *decode.Settings {
	delegate := &decodingDelegate{division{unmarshaling, v.Bits.Flags(), v.Funcs}}
	if delegate.takesEverything() {
		return nil
	}
	s := &decode.Settings{Delegate: delegate}
	s.Options = options.With(delegate.flags)
	s.Dialect = s.Options
	return s
})

// decodingDelegate is a decode.Delegate.
type decodingDelegate struct{ division }

func (*decodingDelegate) NewDecoder(input []byte, callOptions any) decode.ValueDecoder {
	return std.NewValueDecoder(input, callOptions)
}

// decoderFor returns the settings for the options of a call, or nil if the engine cannot run them.
func decoderFor(opts []jsonv2.Options) *decode.Settings {
	if len(opts) == 0 {
		return decoders.usual
	}
	var set std.OptionSet
	set.Add(opts...)
	return decoders.get(set.Decoding())
}

// Unmarshal tries json/v2's function of that name.
func Unmarshal(in []byte, out any, opts []jsonv2.Options) (done bool, err error) {
	s := decoderFor(opts)
	if s == nil || len(opts) > 1 && !s.Suits(out) { // spares joining them
		return false, nil
	}
	return s.TryUnmarshal(in, out, std.Joined(opts))
}

// UnmarshalDecode tries json/v2's function of that name. It decodes an array or an object that lies whole in the
// Decoder's buffer, and only then has the Decoder pass it, so that a fault finds the Decoder where it was.
func UnmarshalDecode(in *jsontext.Decoder, out any, opts []jsonv2.Options) (done bool, err error) {
	if !decoders.usual.SuitsPrefix(out) && len(opts) == 0 || !scan.IsOpener(byte(in.PeekKind())) {
		return false, nil
	}
	depth := in.StackDepth()
	if kind, length := in.StackIndex(depth); kind == '{' && length%2 == 0 {
		return false, nil
	}
	var set std.OptionSet
	set.Add(in.Options())
	set.Add(opts...)
	s, unread := decoders.get(set.DecodingInside()), bytes.TrimLeft(in.UnreadBuffer(), ",: \t\r\n")
	if s == nil || !s.TryPrefix(unread, out, depth) {
		return false, nil
	}
	return true, std.PassChecked(in)
}
