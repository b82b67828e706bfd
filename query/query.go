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
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scalar"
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
	if result, size := scalar.Read[T](data[at.start:]); size > 0 && at.endsAt(data, at.start+size) {
		return result, nil
	}
	raw, err := at.raw(data)
	if err != nil {
		return zero, err
	}
	if raw[0] == 'n' {
		if err := scalar.RefuseNull(reflect.TypeFor[T]()); err != nil {
			return zero, scalar.At(path, err)
		}
	}
	result := new(T)
	if err := json.Unmarshal(raw, result); err != nil {
		return *result, scalar.At(path, err)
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
	if peek(data, array.start) != '[' {
		raw, err := array.raw(data)
		if err != nil || raw[0] == 'n' {
			return err
		}
		return scalar.At(path, scalar.Mismatch(raw, reflect.TypeFor[[]json.RawMessage]()))
	}
	i := skipBlanks(data, array.start+1)
	for more := peek(data, i) != ']'; more; {
		end := scan.Value(data, i, options.StandardDepth)
		next := skipBlanks(data, end)
		if more = peek(data, next) == ','; !more && peek(data, next) != ']' {
			return std.Syntax(data)
		}
		if err := f(data[i:end:end]); err != nil {
			return err
		}
		if i = next; more {
			i = skipBlanks(data, next+1)
		}
	}
	if !array.endsAt(data, i+1) {
		return std.Syntax(data)
	}
	return nil
}
