//go:build !goexperiment.jsonv2 && !go1.28

package std

import (
	"errors"
	"reflect"
)

// marshalAfter encodes v for its error, which in this release does not depend on the output before it.
func marshalAfter(_ []byte, v any) error {
	_, err := original().Marshal(v)
	return err
}

// NilReceiver is needed only with options.MethodOfHeldValue.
func NilReceiver(any) any { return nil }

// A MethodEncoder is needed only where HasMarshalTo can hold.
type MethodEncoder struct{}

// Append declines every value.
func (*MethodEncoder) Append(dst []byte, _ any, _ bool) (out []byte, declined bool, err error) {
	return dst, true, nil
}

// Size returns 0.
func (*MethodEncoder) Size() int { return 0 }

// QuotedMarshaler is needed only where HasMarshalTo can hold.
func QuotedMarshaler(reflect.Type) func(v reflect.Value, escapeHTML bool) ([]byte, error) {
	return func(reflect.Value, bool) ([]byte, error) { return nil, errors.ErrUnsupported }
}
