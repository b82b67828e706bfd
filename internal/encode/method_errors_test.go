package encode

import (
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"testing"
)

// The failing types return the error that their function makes. It makes a new one each time, because
// encoding/json changes some errors in place.
type (
	errorSource   struct{ newError *func() error }
	failsInJSON   errorSource
	failsInText   errorSource
	failsInAppend errorSource
)

func (f failsInJSON) MarshalJSON() ([]byte, error)          { return nil, (*f.newError)() }
func (f failsInText) MarshalText() ([]byte, error)          { return nil, (*f.newError)() }
func (f failsInAppend) AppendText(b []byte) ([]byte, error) { return b, (*f.newError)() }

// everywhere returns values that hold v in each kind of place, after some other output.
func everywhere[T comparable](v T) []any {
	type quoted struct {
		A int
		V T  `json:",string"` //nolint:staticcheck // The misplaced option is what is tested.
		P *T `json:",string"`
	}
	values := []any{
		v, &v, []T{v}, [1]T{v}, []any{1, &v}, map[string]T{"a": v}, map[string]any{"a": 1, "b": v}, quoted{V: v},
		&struct{ A, V any }{1, v}, []any{1, map[T]int{v: 1}}, map[*T]int{&v: 1}, map[any]int{v: 1},
	}
	if m, ok := any(v).(json.Marshaler); ok {
		values = append(values, []json.Marshaler{m})
	}
	if m, ok := any(v).(encoding.TextMarshaler); ok {
		values = append(values, []encoding.TextMarshaler{m}, map[encoding.TextMarshaler]int{m: 1})
	}
	return values
}

// agreeOnFailures compares the errors of values whose MarshalJSON, MarshalText or AppendText method fails.
func agreeOnFailures(t *testing.T, newError func() error) {
	t.Helper()
	for _, values := range [][]any{
		everywhere(failsInJSON{&newError}), everywhere(failsInText{&newError}), everywhere(failsInAppend{&newError}),
	} {
		for _, v := range values {
			agree(t, v)
		}
	}
}

func commonErrors() []func() error {
	return []func() error{
		func() error { return io.EOF },
		func() error { return io.ErrUnexpectedEOF },
		func() error { return errors.ErrUnsupported },
		func() error { return fmt.Errorf("wrapped: %w", errors.ErrUnsupported) },
		func() error { return json.Unmarshal([]byte("[1,x"), new(any)) },
		func() error { _, err := json.Marshal(json.RawMessage("[1,x")); return err },
		func() error { _, err := json.Marshal(func() {}); return err }, //nolint:staticcheck // Its error is wanted.
	}
}

func TestErrorsOfMethodsAreReportedAlike(t *testing.T) {
	for _, newError := range commonErrors() {
		agreeOnFailures(t, newError)
	}
}
