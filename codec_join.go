package json

import "github.com/briskjson/json/internal/encode"

// JoinCodecs returns one Codec that stands for all the given ones, for a package that covers a family of types.
func JoinCodecs(codecs ...Codec) Codec { return joined(append([]Codec(nil), codecs...)) }

type joined []Codec

func (codecs joined) register(a *API, encoders encode.Codecs) {
	for _, codec := range codecs {
		if codec != nil {
			codec.register(a, encoders)
		}
	}
}
