// Package query reads and edits JSON by path, straight from its bytes, with nothing built. It checks what
// it returns, and passes the rest by strings and brackets alone: a fault elsewhere in the input can go
// unnoticed. Call [json.Valid] first, or use [json.Parse], where all of the input must be right.
//
// A path is written ".users.0.name". The leading dot is optional, [0] and ["odd.key"] work too, and "" and "."
// are the whole value. A number is an index in an array and a name in an object. A path that starts with "/"
// is a JSON Pointer (RFC 6901). Names match exactly, after unescaping. Of duplicate names a lookup takes
// the first, while [Set] and [Delete] act on all.
//
// An error wraps [json.ErrNotFound] if the path leads to no value, and [json.ErrBadPath] if it is ill-formed.
// A fault that is noticed gives the [json.SyntaxError] for the input's first one. The input is never changed.
package query

import (
	"reflect"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/decode"
	"github.com/briskjson/json/internal/options"
	paths "github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/std"
)

// Raw returns the JSON text of the value at path: a part of data, without spare capacity.
func Raw(data []byte, path string) ([]byte, error) {
	at, err := locate(data, path)
	if err != nil {
		return nil, err
	}
	return at.raw(data)
}

// Get returns the value at path as a T: Get[int](body, "items.0.id").
//
// It converts as [json.Unmarshal] does, except that null is an error where T is a boolean, numeric or string
// type that would silently stay zero. Ask for a pointer where null is expected.
func Get[T any](data []byte, path string) (T, error) {
	var zero T
	at, err := locate(data, path)
	if err != nil {
		return zero, err
	}
	if result, size := decode.Predeclared[T](data[at.start:]); size > 0 && at.endsAt(data, at.start+size) {
		return result, nil
	}
	raw, err := at.raw(data)
	if err != nil {
		return zero, err
	}
	if raw[0] == 'n' {
		if err := decode.RefuseNull(reflect.TypeFor[T]()); err != nil {
			return zero, paths.Annotate(path, err)
		}
	}
	result := new(T)
	if err := json.Unmarshal(raw, result); err != nil {
		return *result, paths.Annotate(path, err)
	}
	return *result, nil
}

// Each calls f with the JSON text of each element of the array at path, as [Raw] would return it.
// It stops at the first error, and returns one from f as it is. Null counts as an empty array, and any other
// kind is a [json.UnmarshalTypeError].
func Each(data []byte, path string, f func(element []byte) error) error {
	array, err := locate(data, path)
	if err != nil {
		return err
	}
	if scan.Peek(data, array.start) != '[' {
		raw, err := array.raw(data)
		if err != nil || raw[0] == 'n' {
			return err
		}
		return paths.Annotate(path, decode.CannotHold(raw, reflect.TypeFor[[]json.RawMessage]()))
	}
	c := scan.Children(data, array.start)
	for c.More() {
		start, end := c.Value, scan.Value(data, c.Value, options.StandardDepth)
		if c.Next(end); c.End() < 0 {
			break
		}
		if err := f(data[start:end:end]); err != nil {
			return err
		}
	}
	if !array.endsAt(data, c.End()) {
		return std.Syntax(data)
	}
	return nil
}
