//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package json

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
)

// MarshalFunc is [encoding/json/v2.MarshalFunc].
func MarshalFunc[T any](fn func(T) ([]byte, error)) *Marshalers {
	return json.MarshalFunc(fn)
}

// MarshalToFunc is [encoding/json/v2.MarshalToFunc].
func MarshalToFunc[T any](fn func(*jsontext.Encoder, T) error) *Marshalers {
	return json.MarshalToFunc(fn)
}

// JoinMarshalers is [encoding/json/v2.JoinMarshalers].
func JoinMarshalers(ms ...*Marshalers) *Marshalers {
	return json.JoinMarshalers(ms...)
}

// UnmarshalFunc is [encoding/json/v2.UnmarshalFunc].
func UnmarshalFunc[T any](fn func([]byte, T) error) *Unmarshalers {
	return json.UnmarshalFunc(fn)
}

// UnmarshalFromFunc is [encoding/json/v2.UnmarshalFromFunc].
func UnmarshalFromFunc[T any](fn func(*jsontext.Decoder, T) error) *Unmarshalers {
	return json.UnmarshalFromFunc(fn)
}

// JoinUnmarshalers is [encoding/json/v2.JoinUnmarshalers].
func JoinUnmarshalers(us ...*Unmarshalers) *Unmarshalers {
	return json.JoinUnmarshalers(us...)
}
