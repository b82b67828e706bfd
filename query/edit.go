package query

import (
	"fmt"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/std"
	"github.com/briskjson/json/internal/text"
)

// Set returns a copy of data with the encoding of v at path. All other bytes stay as they were. It checks
// all of data. To set JSON text, pass a [json.RawMessage].
//
// A missing member is added at the end of its object, and so are the objects that lead to it, also in place of
// null. The index that is an array's length, or "-", adds an element. A larger index, or a step into a
// boolean, number or string, gives an error that wraps [json.ErrNotFound].
//
// For several changes, indented text or comments, use [github.com/briskjson/json/edit].
func Set(data []byte, path string, v any) ([]byte, error) {
	e, steps, err := newEditor(data, path)
	if err != nil {
		return nil, err
	}
	if e.value, err = json.Marshal(v); err != nil {
		return nil, err
	}
	e.out = make([]byte, 0, len(data)+len(e.value)+4*len(steps)+len(path)+1)
	e.set(scan.Blanks(data, 0), steps)
	return e.finish(path, e.failed == nil)
}

// Delete returns a copy of data without the member or element at path, and without one comma and the blanks
// around that. All other bytes stay as they were. It checks all of data.
//
// If there is nothing to delete, the error wraps [json.ErrNotFound]. The whole value cannot be deleted.
//
// For several changes, indented text or comments, use [github.com/briskjson/json/edit].
func Delete(data []byte, path string) ([]byte, error) {
	e, steps, err := newEditor(data, path)
	if err != nil {
		return nil, err
	}
	if len(steps) == 0 {
		return nil, fmt.Errorf("%w %q: the whole value cannot be deleted", json.ErrBadPath, path)
	}
	e.out = make([]byte, 0, len(data))
	e.delete(scan.Blanks(data, 0), steps)
	return e.finish(path, e.copied > 0)
}

// An editor copies a valid document from front to back and changes parts of it on the way.
// Its methods get the start of a value and the steps that are left there, and return the value's end.
type editor struct {
	data, out []byte
	copied    int        // This much of data is in out, or has been left out.
	value     []byte     // Set puts this in.
	failed    *path.Step // This is the first step that could not be taken.
}

func newEditor(data []byte, where string) (e editor, steps []path.Step, err error) {
	if steps, err = path.Parse(nil, where); err == nil && !scan.Valid(data) {
		err = std.Syntax(data)
	}
	return editor{data: data}, steps, err
}

func (e *editor) finish(where string, ok bool) ([]byte, error) {
	if !ok {
		return nil, path.NotFound(where, *e.failed)
	}
	return append(e.out, e.data[e.copied:]...), nil
}

func (e *editor) fail(step *path.Step) {
	if e.failed == nil {
		e.failed = step
	}
}

// cut leaves out data[start:end]. What is appended to out next takes its place.
func (e *editor) cut(start, end int) {
	e.out, e.copied = append(e.out, e.data[e.copied:start]...), end
}

func (e *editor) skip(i int) (end int) { return scan.Value(e.data, i, options.StandardDepth) }

// selects reports whether step leads to the child at c, which has so many children before it.
func selects(step *path.Step, c *scan.Cursor, before int) bool {
	if c.Start == c.Value {
		return before == step.Index
	}
	return text.Spells(c.Name(), step.Name)
}

func (e *editor) set(i int, steps []path.Step) (end int) {
	opener := e.data[i]
	switch {
	case len(steps) == 0 || opener == 'n':
		end = e.skip(i)
		e.cut(i, end)
		e.create(steps)
		return end
	case !scan.IsOpener(opener):
		e.fail(&steps[0])
		return e.skip(i)
	}
	step, found, count := &steps[0], false, 0
	c, last := scan.Children(e.data, i), i+1 // last is the end of the previous child, or of the opener.
	for ; c.More(); count++ {
		if selects(step, &c, count) {
			found, last = true, e.set(c.Value, steps[1:])
		} else {
			last = e.skip(c.Value)
		}
		c.Next(last)
	}
	switch {
	case found:
	case opener == '[' && step.Index != count && step.Name != "-":
		e.fail(step)
	default:
		if e.cut(last, last); count > 0 {
			e.out = append(e.out, ',')
		}
		if opener == '{' {
			e.writeName(step.Name)
		}
		e.create(steps[1:])
	}
	return c.End()
}

// create writes the value inside an object for each step.
func (e *editor) create(steps []path.Step) {
	for _, step := range steps {
		e.out = append(e.out, '{')
		e.writeName(step.Name)
	}
	e.out = append(e.out, e.value...)
	for range steps {
		e.out = append(e.out, '}')
	}
}

// writeName quotes apart from out, which would double for the room that quoting wants.
func (e *editor) writeName(name string) {
	var room [256]byte
	e.out = append(append(e.out, text.AppendQuoted(room[:0], name, true)...), ':')
}

func (e *editor) delete(i int, steps []path.Step) (end int) {
	if !scan.IsOpener(e.data[i]) {
		e.fail(&steps[0])
		return e.skip(i)
	}
	found, kept := false, false
	c := scan.Children(e.data, i)
	for count := 0; c.More(); count++ {
		start, previousEnd, selected := c.Start, end, selects(&steps[0], &c, count)
		found = found || selected
		if selected && len(steps) > 1 {
			c.Next(e.delete(c.Value, steps[1:]))
			continue
		}
		end = e.skip(c.Value)
		switch c.Next(end); {
		case !selected:
			kept = true
		case kept:
			e.cut(previousEnd, end)
		case c.More():
			e.cut(start, c.Start)
		default: // No comma is left.
			e.cut(start, end)
		}
	}
	if !found {
		e.fail(&steps[0])
	}
	return c.End()
}
