package query

import (
	"bytes"
	"fmt"

	"github.com/briskjson/json"
	paths "github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/std"
)

// Set returns a copy of data with the encoding of v at path. It gives the bytes that [github.com/briskjson/json/edit]
// gives: new text is spaced like its neighbours and keeps its <, > and &, and all other bytes stay as they were.
// A [json.RawMessage] is checked and goes in as it is, without the blanks around it.
//
// A missing member is added at the end of its object, and so are the containers that lead to it, also in place of
// null: an array for the step [0] or "-", and otherwise an object. The index that is an array's length, or "-", adds
// an element. A larger index, or a step into a boolean, number or string, gives an error that wraps [json.ErrNotFound].
//
// It refuses with [json.ErrBadPath] to create a member whose name other tools read as a pattern, as in "users.*.id",
// or to build "a.b" beside a member of that name. Such names are written ["*"] and ["a.b"].
// Where a name is repeated, the last member gets the value, and the earlier ones lose theirs.
func Set(data []byte, path string, v any) ([]byte, error) {
	w := newWorkspace()
	defer w.release()
	if err := w.parse(path); err != nil {
		return nil, err
	}
	value, verbatim, err := encode(v)
	if err != nil {
		return nil, err
	}
	if err := w.splice.Set(path, w.paths[0], value, verbatim); err != nil {
		return nil, err
	}
	const roomPerStep = 16 // This is a guess at the brackets, quotes and blanks of the way.
	return w.apply(data, len(value)+len(path)+roomPerStep*len(w.steps))
}

var unescaped = json.New(json.Config{NoEscapeHTML: true})

// encode returns the valid text for v, and whether that is to keep its blanks.
func encode(v any) (text []byte, verbatim bool, err error) {
	if p, ok := v.(*json.RawMessage); ok && p != nil {
		v = *p
	}
	raw, ok := v.(json.RawMessage)
	switch {
	case !ok || raw == nil:
		text, err = unescaped.Marshal(v)
		return text, false, err
	case !scan.Valid(raw):
		return nil, false, std.Syntax(raw)
	}
	return bytes.TrimSpace(raw), true, nil
}

// Delete returns a copy of data without the member or element at path, and without one comma and the blanks
// around that. It gives the bytes that [github.com/briskjson/json/edit] gives. Where a name is repeated, it deletes
// in all those members.
//
// If there is nothing to delete, the error wraps [json.ErrNotFound]. The whole value cannot be deleted.
func Delete(data []byte, path string) ([]byte, error) {
	w := newWorkspace()
	defer w.release()
	if err := w.parse(path); err != nil {
		return nil, err
	}
	if len(w.steps) == 0 {
		return nil, fmt.Errorf("%w %q: the whole value cannot be deleted", json.ErrBadPath, path)
	}
	w.splice.Delete(w.paths)
	out, err := w.apply(data, 0)
	if err == nil && w.splice.Misses(0) {
		return nil, paths.NotFound(path, w.steps[w.splice.StepsTaken(0)])
	}
	return out, err
}

// apply returns data with the change of w's splice, which adds about so many bytes.
func (w *workspace) apply(data []byte, growth int) ([]byte, error) {
	out, err := w.splice.Apply(make([]byte, 0, len(data)+growth), data, data, nil)
	if err != nil {
		return nil, err
	}
	return out, nil
}
