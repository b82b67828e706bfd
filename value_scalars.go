package json

import (
	"reflect"

	"github.com/briskjson/json/internal/decode"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/options"
	paths "github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/text"
)

// Bool returns the value of true or false.
func (v Value) Bool() (bool, error) {
	if v.Kind() != KindBool {
		return false, refusal[bool](v)
	}
	return v.text[0] == 't', nil
}

// Int64 returns a number that is written as an integer. As for [Unmarshal], 1.0 and 1e2 are not.
func (v Value) Int64() (int64, error) {
	if v.Kind() == KindNumber {
		if n, end := number.LeadingInt(v.window()); end > 0 {
			return n, nil
		}
	}
	return 0, refusal[int64](v)
}

// Uint64 is [Value.Int64] for a number without a sign.
func (v Value) Uint64() (uint64, error) {
	if v.Kind() == KindNumber {
		if n, end := number.Uint(v.window(), 0); end > 0 {
			return n, nil
		}
	}
	return 0, refusal[uint64](v)
}

// Float64 returns the float64 that is nearest to a number.
func (v Value) Float64() (float64, error) {
	if v.Kind() == KindNumber {
		if f, end := number.Float64(v.window(), 0); end > 0 {
			return f, nil
		}
	}
	return 0, refusal[float64](v)
}

// Text returns the content of a string, unescaped, with U+FFFD in place of invalid UTF-8.
// It is a copy, unless the Document holds the caller's bytes under [StringsBorrowed].
func (v Value) Text() (string, error) {
	if v.Kind() != KindString {
		return "", refusal[string](v)
	}
	if v.isLoose() || !v.document().borrows {
		return text.Copy(v.window(), v.extent()), nil
	}
	content, _ := text.Content(v.window(), v.extent())
	return layout.String(content), nil
}

// TextBytes is [Value.Text] without a copy, unless the string has an escape or invalid UTF-8.
// The caller must not change the result, which lives until the Document's next Reset.
func (v Value) TextBytes() ([]byte, error) {
	if v.Kind() != KindString {
		return nil, refusal[string](v)
	}
	var arena *text.Arena
	if !v.isLoose() {
		arena = &v.document().unescaped
	}
	content, _ := arena.Content(v.window(), v.extent())
	return content, nil
}

// refusal returns why v is no T.
//
//go:noinline
func refusal[T any](v Value) error {
	if v.Kind() == KindMissing {
		return v.whyMissing()
	}
	err := decode.CannotHold(v.Raw(), reflect.TypeFor[T]())
	if v.isInCodec() {
		return v.mismatch(err)
	}
	// Programs try one kind after another, in any order, so a place here could cost a pass for each value.
	return err
}

// Get returns the value at path inside v as a T: Get[string](doc.Root(), ".hello.world.0").
// See [Value.At] for paths.
//
// It converts as [Value.Decode] does, except that null is an error where T is a boolean, numeric or string
// type that would silently stay zero. Ask for a pointer where null is expected.
func Get[T any](v Value, path string) (T, error) {
	var zero T
	if v = v.At(path); v.Kind() == KindMissing {
		return zero, v.whyMissing()
	}
	if s := &v.api().decoding; s.Codecs == nil || !s.HasFunctions(reflect.TypeFor[T]()) {
		if s, ok := any(&zero).(*string); ok && v.Kind() == KindString {
			*s, _ = v.Text()
			return zero, nil
		}
		if result, end := decode.Predeclared[T](v.window()); end > 0 {
			return result, nil
		}
		if v.Kind() == KindNull {
			if err := decode.RefuseNull(reflect.TypeFor[T]()); err != nil {
				return zero, v.annotate(path, v.mismatch(err))
			}
		}
	}
	result := new(T)
	if err := v.Decode(result); err != nil {
		return *result, v.annotate(path, err)
	}
	return *result, nil
}

// annotate adds the path that has led to v to its error, unless that is placed and so has a path of its own.
func (v Value) annotate(path string, err error) error {
	if v.api().decoding.Errors != options.ErrorsStandard {
		return err
	}
	return paths.Annotate(path, err)
}
