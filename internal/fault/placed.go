// Package fault describes bad input. It is the cold path: fast code reports only that it failed.
package fault

import (
	"errors"
	"fmt"
)

// The errors of settings that refuse valid JSON. They are returned wrapped, with the details.
var (
	ErrLimit         = errors.New("json: limit exceeded")
	ErrDuplicateName = errors.New("json: duplicate name")
	ErrInvalidUTF8   = errors.New("json: invalid UTF-8")
)

// Placed is an error of our own with its place in the input.
type Placed struct {
	Offset int64  // from 0, of the token at fault
	Path   string // empty at the top level, and where it is not known
	Err    error
}

func (e *Placed) Error() string {
	if e.Path == "" {
		return fmt.Sprintf("%v, at offset %d", e.Err, e.Offset)
	}
	return fmt.Sprintf("%v, at %s (offset %d)", e.Err, e.Path, e.Offset)
}

func (e *Placed) Unwrap() error { return e.Err }

// ShiftedOwn returns err, which is about a value at the given offset of a stream, with its own offset
// counted from the stream's start if it is a Placed.
func ShiftedOwn(err error, offset int64) error {
	if placed, ok := err.(*Placed); ok { //nolint:errorlint // a wrapped one comes from a user's own call
		return &Placed{placed.Offset + offset, placed.Path, placed.Err}
	}
	return err
}

// KindName returns what encoding/json calls the kind of value that starts with first.
func KindName(first byte) string {
	switch first {
	case '{':
		return "object"
	case '[':
		return "array"
	case '"':
		return "string"
	case 't', 'f':
		return "bool"
	case 'n':
		return "null"
	}
	return "number"
}
