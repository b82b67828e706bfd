//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package json

import "encoding/json/v2"

// The types are those of the standard package, so values pass between the two, and errors.As finds the errors.
type (
	// Marshaler is [encoding/json/v2.Marshaler].
	Marshaler = json.Marshaler
	// MarshalerTo is [encoding/json/v2.MarshalerTo].
	MarshalerTo = json.MarshalerTo
	// Unmarshaler is [encoding/json/v2.Unmarshaler].
	Unmarshaler = json.Unmarshaler
	// UnmarshalerFrom is [encoding/json/v2.UnmarshalerFrom].
	UnmarshalerFrom = json.UnmarshalerFrom
	// Marshalers is [encoding/json/v2.Marshalers].
	Marshalers = json.Marshalers
	// Unmarshalers is [encoding/json/v2.Unmarshalers].
	Unmarshalers = json.Unmarshalers
	// Options is [encoding/json/v2.Options].
	Options = json.Options
	// SemanticError is [encoding/json/v2.SemanticError].
	SemanticError = json.SemanticError
)

// ErrUnknownName is [encoding/json/v2.ErrUnknownName].
var ErrUnknownName = json.ErrUnknownName
