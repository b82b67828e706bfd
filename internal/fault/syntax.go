// Package fault describes bad input. It is the cold path: fast code reports only that it failed.
package fault

import (
	"encoding/json"
	"errors"
)

// ErrDisagreement stands in for encoding/json's error where that package accepts what we refused,
// as it can if the input changes during a call.
var ErrDisagreement = errors.New("json: invalid input; did it change while it was read?")

// Syntax returns the error that encoding/json gives for the invalid document data. A SyntaxError's
// text is private and differs by release, so only that package can make one.
func Syntax(data []byte) error {
	if err := json.Unmarshal(data, new(Ignored)); err != nil {
		return err
	}
	return ErrDisagreement
}

// Ignored is a target that takes any value and keeps nothing.
type Ignored struct{}

// UnmarshalJSON does nothing.
func (*Ignored) UnmarshalJSON([]byte) error { return nil }
