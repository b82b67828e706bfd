//go:build !goexperiment.jsonv2 && !go1.28

package std

import (
	"encoding/json"
	"reflect"
)

// HasMarshalTo reports whether t has a MarshalJSONTo method that encoding/json calls.
func HasMarshalTo(reflect.Type) bool { return false }

// HasUnmarshalFrom reports whether t has an UnmarshalJSONFrom method that encoding/json calls.
func HasUnmarshalFrom(reflect.Type) bool { return false }

// setCause sets the Err field of e, where it has one.
func setCause(*json.UnmarshalTypeError, error) {}

// IsFatal reports whether err, as the error of a method, ends decoding despite options.ContinueAfterErrors.
func IsFatal(error) bool { return false }

// isSemantic reports whether err is json/v2's SemanticError itself.
func isSemantic(error) bool { return false }

// A FromMethodCaller is needed only where HasUnmarshalFrom can hold.
type FromMethodCaller struct{}

// Call declines.
func (*FromMethodCaller) Call(any, []byte, FromMethodOptions) (length int, err error) {
	return 0, nil
}

// Forget does nothing.
func (*FromMethodCaller) Forget() {}
