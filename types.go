package json

import "encoding/json"

// These are the standard library's own types, so type switches and errors.As in code that imports
// encoding/json keep working.
type (
	// Marshaler is a type that encodes itself as JSON.
	Marshaler = json.Marshaler
	// Unmarshaler is a type that decodes itself from JSON. It must copy the bytes if it keeps them.
	Unmarshaler = json.Unmarshaler
	// RawMessage is JSON text that is kept as it is.
	RawMessage = json.RawMessage
	// Number is the text of a JSON number.
	Number = json.Number
	// Token is a [Delim], a bool, a float64, a [Number], a string or nil.
	Token = json.Token
	// Delim is one of the brackets [, ], { and }.
	Delim = json.Delim

	// SyntaxError says that the input is not JSON. [Explain] adds the line and the column.
	SyntaxError = json.SyntaxError
	// UnmarshalTypeError says that a JSON value does not suit the Go type that it was meant for.
	UnmarshalTypeError = json.UnmarshalTypeError
	// InvalidUnmarshalError says that the target of decoding is no pointer, or a nil one.
	InvalidUnmarshalError = json.InvalidUnmarshalError
	// MarshalerError wraps the error of a type's own marshal method.
	MarshalerError = json.MarshalerError
	// UnsupportedTypeError says that a type, such as a channel, has no JSON form.
	UnsupportedTypeError = json.UnsupportedTypeError
	// UnsupportedValueError says that a value, such as NaN or a cycle, has no JSON form.
	UnsupportedValueError = json.UnsupportedValueError

	// InvalidUTF8Error is never returned.
	//
	// Deprecated: It exists because it does in encoding/json.
	InvalidUTF8Error = json.InvalidUTF8Error //nolint:staticcheck // the drop-in has every name
	// UnmarshalFieldError is never returned.
	//
	// Deprecated: It exists because it does in encoding/json.
	UnmarshalFieldError = json.UnmarshalFieldError //nolint:staticcheck // the drop-in has every name
)
