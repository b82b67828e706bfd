//go:build !goexperiment.jsonv2 && !go1.28

package std

import "encoding/json"

// setCause sets the Err field of e, where it has one.
func setCause(*json.UnmarshalTypeError, error) {}

// IsFatal reports whether err, as the error of a method, ends decoding despite options.ContinueAfterErrors.
func IsFatal(error) bool { return false }

// isSemantic reports whether err is json/v2's SemanticError itself.
func isSemantic(error) bool { return false }

// marshalAfter encodes v for its error, which in this release does not depend on the output before it.
func marshalAfter(_ []byte, v any) error {
	_, err := json.Marshal(v)
	return err
}
