// Package query reads and edits JSON by path, straight from its bytes, with nothing built. Each call but [Skim] checks
// all of its input, in the pass that finds the value.
//
// A path is written ".users.0.name". The leading dot is optional, [0] and ["odd.key"] work too, and "" and "."
// are the whole value. A number is an index in an array and a name in an object. A path that starts with "/"
// is a JSON Pointer (RFC 6901). Names match exactly, after unescaping. Of a repeated name the last member counts,
// as in decoding. JSONPath, which starts with "$." or "$[", is refused.
//
// An error wraps [json.ErrNotFound] if the path leads to no value, and [json.ErrBadPath] if it is ill-formed.
// Invalid input gives the [json.SyntaxError] that [json.Unmarshal] would. The input is never changed.
package query

import (
	"reflect"
	"slices"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/decode"
	paths "github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/std"
	"github.com/briskjson/json/internal/walk"
)

// Raw returns the JSON text of the value at path: a part of data, without spare capacity.
func Raw(data []byte, path string) ([]byte, error) {
	start, end, err := walk.Check(data, path, nil)
	if err != nil {
		return nil, err
	}
	return data[start:end:end], nil
}

// Skim is [Raw] for text that the caller trusts to be valid and to repeat no name. It is several times as fast, since
// it follows only strings and brackets, stops at the first match, and checks only that value and the byte after it.
// From other text it can return a value that decoding would not.
func Skim(data []byte, path string) ([]byte, error) {
	start, end, err := walk.Skim(data, path)
	if err != nil {
		return nil, err
	}
	return data[start:end:end], nil
}

// Get returns the value at path as a T: Get[int](body, "items.0.id").
//
// It converts as [json.Unmarshal] does, except that null is an error where T is a boolean, numeric or string
// type that would silently stay zero. Ask for a pointer where null is expected.
func Get[T any](data []byte, path string) (T, error) {
	var zero T
	start, end, err := walk.Check(data, path, nil)
	if err != nil {
		return zero, err
	}
	if result, size := decode.Predeclared[T](data[start:]); size == end-start {
		return result, nil
	}
	if data[start] == 'n' {
		if err := decode.RefuseNull(reflect.TypeFor[T]()); err != nil {
			return zero, paths.Annotate(path, err)
		}
	}
	result := new(T)
	if err := json.Unmarshal(data[start:end:end], result); err != nil {
		return *result, paths.Annotate(path, err)
	}
	return *result, nil
}

// Many is [Raw] for several paths in one pass. The results are in the order of the paths, and nil where a value is missing.
func Many(data []byte, paths ...string) ([][]byte, error) {
	w := newWorkspace()
	defer w.release()
	if err := w.parse(paths...); err != nil {
		return nil, err
	}
	picker := &w.splice.Picker
	picker.Reset(w.paths)
	if scan.Blanks(data, picker.Check(data, scan.Blanks(data, 0))) != len(data) {
		return nil, std.Syntax(data)
	}
	return slices.Clone(picker.Values), nil
}

// Each calls f with the JSON text of each element of the array at path, as [Raw] would return it. All of data is
// checked before the first call. It stops at an error from f, and returns that as it is. Null counts as an empty
// array, and any other kind is a [json.UnmarshalTypeError].
func Each(data []byte, path string, f func(element []byte) error) error {
	var list scan.ElementList
	start, end, err := walk.Check(data, path, &list)
	switch {
	case err != nil || data[start] == 'n':
		return err
	case data[start] != '[':
		return paths.Annotate(path, decode.CannotHold(data[start:end], reflect.TypeFor[[]json.RawMessage]()))
	}
	for i := range list.Count {
		at := &list.Bounds[i]
		if err := f(data[at.Start:at.End:at.End]); err != nil {
			return err
		}
	}
	for start, more := list.Rest, list.Rest > 0; more; {
		end := scan.SkimValue(data, start)
		if end < 0 {
			return std.Syntax(data) // f has changed the input.
		}
		if err := f(data[start:end:end]); err != nil {
			return err
		}
		next := scan.Blanks(data, end)
		start, more = scan.Blanks(data, next+1), scan.Peek(data, next) == ','
	}
	return nil
}
