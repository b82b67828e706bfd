package query

import (
	"fmt"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/scalar"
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
	copied    int        // how much of data is in out, or has been left out
	value     []byte     // what Set puts in
	failed    *path.Step // the first that could not be taken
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

// A child is a member or an element.
type child struct {
	before       int // the end of the previous one, or of the opening bracket
	start, value int // they differ by a member's name
	selected     bool
}

// children calls visit, which returns the end of the value, for each child of the container that opens at
// data[i]. It returns their count, the end of the last, and that of the container.
func (e *editor) children(i int, step *path.Step, visit func(child) int) (count, last, end int) {
	data, opener := e.data, e.data[i]
	last = i + 1
	for i = scan.Blanks(data, last); data[i] != closerOf(opener); count++ {
		c := child{before: last, start: i, value: i, selected: count == step.Index}
		if opener == '{' {
			var spelling []byte
			spelling, c.value = readName(data, i)
			c.selected = scalar.Spells(spelling, step.Name)
		}
		last = visit(c)
		i = e.nextChild(last)
	}
	return count, last, i + 1
}

// nextChild returns the start of the child after the one that ends at i, or else the index of the closer.
func (e *editor) nextChild(i int) int {
	if i = scan.Blanks(e.data, i); e.data[i] == ',' {
		return scan.Blanks(e.data, i+1)
	}
	return i
}

func (e *editor) set(i int, steps []path.Step) (end int) {
	opener := e.data[i]
	switch {
	case len(steps) == 0 || opener == 'n':
		end = e.skip(i)
		e.cut(i, end)
		e.create(steps)
		return end
	case !isOpener(opener):
		e.fail(&steps[0])
		return e.skip(i)
	}
	step, found := &steps[0], false
	count, last, end := e.children(i, step, func(c child) int {
		if !c.selected {
			return e.skip(c.value)
		}
		found = true
		return e.set(c.value, steps[1:])
	})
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
	return end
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
	if !isOpener(e.data[i]) {
		e.fail(&steps[0])
		return e.skip(i)
	}
	found, kept := false, false
	_, _, end = e.children(i, &steps[0], func(c child) int {
		found = found || c.selected
		if c.selected && len(steps) > 1 {
			return e.delete(c.value, steps[1:])
		}
		end := e.skip(c.value)
		switch next := e.nextChild(end); {
		case !c.selected:
			kept = true
		case kept:
			e.cut(c.before, end)
		case next == scan.Blanks(e.data, end): // no comma is left
			e.cut(c.start, end)
		default:
			e.cut(c.start, next)
		}
		return end
	})
	if !found {
		e.fail(&steps[0])
	}
	return end
}
