package std

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"

	"github.com/briskjson/json/internal/options"
)

// CompactError returns the error that encoding/json has for compacting src, or nil if src is valid.
// It passes on a copy, since an indirect call would move every caller's src to the heap.
func CompactError(src []byte) error {
	return json.Compact(new(bytes.Buffer), append([]byte(nil), src...))
}

// IndentError is CompactError for indenting.
func IndentError(src []byte) error {
	return json.Indent(new(bytes.Buffer), append([]byte(nil), src...), "", "")
}

// OutputTooDeep returns encoding/json's error for a bracket at offset that opens one level too many.
func OutputTooDeep(offset int64) error {
	err := CompactError(bytes.Repeat([]byte{'['}, options.StandardDepth+1))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		syntax.Offset = offset + 1
	}
	return err
}

// MarshalError returns the error that encoding/json has for v, when v follows the output before.
// V must not reach a method of the user's, which would run a second time: the stand-ins below take its place.
// If the error is a MarshalerError and blamed is not nil, it names that type.
func MarshalError(before []byte, v any, blamed reflect.Type) error {
	err := marshalAfter(before, v)
	if err == nil {
		return &json.UnsupportedValueError{Str: "a value that changed during encoding"}
	}
	if failure, ok := err.(*json.MarshalerError); ok && blamed != nil {
		failure.Type = blamed
	}
	return err
}

// These stand-ins fail in encoding/json as a user's value has failed with us.
type (
	// FailedMarshalJSON repeats what a MarshalJSON method has returned.
	FailedMarshalJSON struct {
		Output []byte
		Err    error
	}
	// FailedMarshalText repeats what a MarshalText method has returned.
	FailedMarshalText struct {
		Output []byte
		Err    error
	}
	// FailedAppendText repeats the error of an AppendText method.
	FailedAppendText struct{ Err error }
	// QuotedNumber holds an invalid Number that has the option "string".
	QuotedNumber struct {
		N json.Number `json:",string"`
	}
	// EmbeddedRaw holds a RawMessage that has the option "embed" and is no object.
	EmbeddedRaw struct {
		Members json.RawMessage `json:",embed"` //nolint:staticcheck // an option since Go 1.27
	}
)

// MarshalJSON returns the saved results.
func (f FailedMarshalJSON) MarshalJSON() ([]byte, error) { return f.Output, f.Err }

// MarshalText returns the saved results.
func (f FailedMarshalText) MarshalText() ([]byte, error) { return f.Output, f.Err }

// AppendText returns the saved error.
func (f FailedAppendText) AppendText(b []byte) ([]byte, error) { return b, f.Err }
