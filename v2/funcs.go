//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package json

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"reflect"

	"github.com/briskjson/json/internal/std"
)

// These functions return the standard values, which work with both packages. They also note which types those are
// for, since the engine cannot look inside them.

// MarshalFunc is [encoding/json/v2.MarshalFunc].
func MarshalFunc[T any](fn func(T) ([]byte, error)) *Marshalers {
	return std.NoteFunc(json.MarshalFunc(fn), reflect.TypeFor[T]())
}

// MarshalToFunc is [encoding/json/v2.MarshalToFunc].
func MarshalToFunc[T any](fn func(*jsontext.Encoder, T) error) *Marshalers {
	return std.NoteFunc(json.MarshalToFunc(fn), reflect.TypeFor[T]())
}

// JoinMarshalers is [encoding/json/v2.JoinMarshalers].
func JoinMarshalers(ms ...*Marshalers) *Marshalers {
	return std.NoteJoined(json.JoinMarshalers(ms...), ms)
}

// UnmarshalFunc is [encoding/json/v2.UnmarshalFunc].
func UnmarshalFunc[T any](fn func([]byte, T) error) *Unmarshalers {
	return std.NoteFunc(json.UnmarshalFunc(fn), reflect.TypeFor[T]())
}

// UnmarshalFromFunc is [encoding/json/v2.UnmarshalFromFunc].
func UnmarshalFromFunc[T any](fn func(*jsontext.Decoder, T) error) *Unmarshalers {
	return std.NoteFunc(json.UnmarshalFromFunc(fn), reflect.TypeFor[T]())
}

// JoinUnmarshalers is [encoding/json/v2.JoinUnmarshalers].
func JoinUnmarshalers(us ...*Unmarshalers) *Unmarshalers {
	return std.NoteJoined(json.JoinUnmarshalers(us...), us)
}
