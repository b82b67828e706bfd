//go:build !(go1.27 && goexperiment.jsonv2)

package std

import (
	"encoding/json"
	"errors"
	"reflect"
)

// HasMarshalTo reports whether t has a MarshalJSONTo method that encoding/json calls.
func HasMarshalTo(reflect.Type) bool { return false }

// HasUnmarshalFrom reports whether t has an UnmarshalJSONFrom method that encoding/json calls.
func HasUnmarshalFrom(reflect.Type) bool { return false }

// SetCause sets the Err field of e, where it has one.
func SetCause(*json.UnmarshalTypeError, error) {}

// UnmarshalFrom is needed only where HasUnmarshalFrom can hold.
func UnmarshalFrom(_ []byte, _ any, _, _, _ bool) error { return errors.ErrUnsupported }
