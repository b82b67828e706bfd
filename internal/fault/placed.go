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
