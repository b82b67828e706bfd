//go:build !goexperiment.jsonv2 && !go1.28

package v2bridge

import (
	"reflect"

	"github.com/briskjson/json/internal/options"
)

// Exists says whether this build has json/v2.
const Exists = false

// Works reports false, since there is no coder to seat.
func Works() bool { return false }

// Options has no values in this build.
type Options interface{ absent() }

// HasMarshalTo reports false, since this encoding/json calls no such method.
func HasMarshalTo(reflect.Type) bool { return false }

// HasUnmarshalFrom reports false, since this encoding/json calls no such method.
func HasUnmarshalFrom(reflect.Type) bool { return false }

// MethodOptions is needed only with json/v2.
func MethodOptions(options.Flags) Options { return nil }

// NewDecoder is needed only with json/v2.
func NewDecoder() Decoder { return nil }

// NewEncoder is needed only with json/v2.
func NewEncoder() Encoder { return nil }

// NilReceiver is needed only with json/v2.
func NilReceiver(any) any { return nil }

// WithNestedEncoding is needed only with json/v2.
func WithNestedEncoding(Options, NestedEncoder) Options { return nil }

// WriteError is needed only with json/v2.
func WriteError(err error, _ Options) error { return err }
