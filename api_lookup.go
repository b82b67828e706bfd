package json

import "github.com/briskjson/json/internal/options"

func init() {
	options.MaxValueSizeOf = func(api any) int { return api.(*API).decoding.MaxValueSize }
	options.Of = func(api any) options.Options { return api.(*API).decoding.Options }
}
