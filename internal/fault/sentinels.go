package fault

import "errors"

// The errors of settings that refuse valid JSON. They are returned wrapped, with the details.
var (
	ErrLimit         = errors.New("json: limit exceeded")
	ErrDuplicateName = errors.New("json: duplicate name")
	ErrInvalidUTF8   = errors.New("json: invalid UTF-8")
)
