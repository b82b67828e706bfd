package edit

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/briskjson/json"
)

// ErrTestFailed says that the operation "test" of a JSON Patch found another value, or none.
var ErrTestFailed = errors.New("json: test failed")

// Patch returns data with a JSON Patch applied. See [Doc.Patch].
func Patch(data, patch []byte) ([]byte, error) { return edited(data, patch, (*Doc).Patch) }

func edited(data, patch []byte, apply func(*Doc, []byte) error) ([]byte, error) {
	d, err := Open(data)
	if err == nil {
		err = apply(d, patch)
	}
	if err != nil {
		return nil, err
	}
	return d.Bytes(), nil
}

// Patch applies a JSON Patch (RFC 6902): all of its operations, or none. An error names the operation, by its
// index from 0 and its path. Numbers and strings keep the spelling that they have in the patch.
//
// A patch may grow the document by 64 MiB or tenfold, whichever is more, and may copy, compare and search
// four times that largest size on the way. Past either limit, or that of nesting, the error wraps [json.ErrLimit].
func (d *Doc) Patch(patch []byte) error { return d.withPatch(patch, d.performAll) }

func (d *Doc) performAll(p patchText) error {
	if p.root.Kind() != json.KindArray {
		return fmt.Errorf("json: a JSON Patch is an array of operations, not this %v", p.root.Kind())
	}
	for i, object := range p.root.Elements() {
		op, err := readOperation(object)
		if err == nil {
			err = d.perform(p, &op)
		}
		if err == nil {
			err = d.checkLimits()
		}
		if err != nil {
			return fmt.Errorf("patch operation %d%s: %w", i, op.describe(), err)
		}
	}
	return nil
}

// A patchText is a copy of a patch of either sort.
type patchText struct {
	whole value
	root  json.Value
}

// withPatch reads a patch, and applies it as one call under the limits of a patch.
func (d *Doc) withPatch(patch []byte, apply func(patchText) error) (err error) {
	var p patchText
	p.whole, err = d.checkNew(bytes.Clone(patch))
	if err == nil {
		p.root, err = d.index(p.whole)
	}
	if err != nil {
		return fmt.Errorf("in the patch: %w", err)
	}
	d.startPatch(p)
	return d.finish(apply(p))
}

// contentIn returns the content for a value of the patch that will lie inside so many containers.
func (d *Doc) contentIn(p patchText, v json.Value, level int) (*content, error) {
	start := p.whole.start + int(v.Offset())
	c := &content{value: value{source: p.whole.source, start: start, end: start + len(v.Raw())}}
	return c, d.deepen(level + c.value.height())
}

// An operation is the members of an element of a JSON Patch. Those that it lacks are missing.
type operation struct{ op, path, from, value json.Value }

func readOperation(object json.Value) (op operation, err error) {
	if object.Kind() != json.KindObject {
		return op, fmt.Errorf("an operation is an object, not this %v", object.Kind())
	}
	for name, member := range object.Members() {
		var field *json.Value
		switch string(name) {
		case "op":
			field = &op.op
		case "path":
			field = &op.path
		case "from":
			field = &op.from
		case "value":
			field = &op.value
		default:
			continue
		}
		if field.Kind() != json.KindMissing {
			err = fmt.Errorf("%w %q", json.ErrDuplicateName, name)
		}
		*field = member
	}
	return op, err
}

// describe returns what op has of its name and path, for an error.
func (op *operation) describe() string {
	var parts []string
	if name, err := op.op.Text(); err == nil {
		parts = append(parts, fmt.Sprintf("%.20q", name))
	}
	if path, err := op.path.Text(); err == nil {
		parts = append(parts, fmt.Sprintf("at %.200q", path))
	}
	if len(parts) == 0 {
		return ""
	}
	return " (" + strings.Join(parts, " ") + ")"
}

// pointerIn returns the route in the member of an operation that has the given name.
func pointerIn(member json.Value, name string) (route, error) {
	pointer, err := member.Text()
	switch {
	case err != nil:
		return route{}, fmt.Errorf("it needs a string %q", name)
	case pointer != "" && pointer[0] != '/':
		return route{}, badPath(pointer, `a JSON Pointer starts with "/"`)
	}
	return parseRoute(pointer)
}

func (d *Doc) perform(p patchText, op *operation) error {
	r, err := pointerIn(op.path, "path")
	if err != nil {
		return err
	}
	name, _ := op.op.Text()
	switch name {
	case "remove":
		return d.delete(r, false)
	case "move", "copy":
		from, err := pointerIn(op.from, "from")
		if err != nil {
			return err
		}
		return d.transfer(from, r, name == "move")
	case "add", "replace", "test":
		if op.value.Kind() == json.KindMissing {
			return errors.New(`it needs a "value"`)
		}
	default:
		return errors.New(`it needs an "op" that is add, remove, replace, move, copy or test`)
	}
	if name == "test" {
		return d.test(r, op.value)
	}
	c, err := d.contentIn(p, op.value, len(r.steps))
	if err != nil {
		return err
	}
	if name == "add" {
		return d.add(r, c, true)
	}
	if _, err := d.find(r, len(r.steps)); err != nil {
		return err
	}
	return d.set(r, c)
}

func (d *Doc) test(r route, want json.Value) error {
	at, err := d.find(r, len(r.steps))
	if err != nil {
		return fmt.Errorf("%w: %w", ErrTestFailed, err)
	}
	got, err := d.index(at.entry.value)
	if err == nil && !equal(got, want) {
		return ErrTestFailed
	}
	// The patch has paid for comparing as much as want has. What got has besides may all be hidden members.
	d.spend(len(got.Raw()) + stepWork*max(len(got.Raw())-len(want.Raw()), 0))
	return err
}

// transfer moves or copies a value.
func (d *Doc) transfer(from, to route, moves bool) error {
	at, err := d.find(from, len(from.steps))
	if err != nil || moves && from.path == to.path {
		return err
	}
	v := at.entry.value
	c := &content{value: v, treatment: shifted, margin: at.parent.style.Behind(at.entry.gap).Margin(), moves: moves}
	d.spend(len(c.margin))
	if moves {
		if strings.HasPrefix(to.path, from.path+"/") {
			return fmt.Errorf("the value at %.200q cannot move into itself", from.path)
		}
		err = d.delete(from, true)
	} else {
		c.value = d.closed(v) // Adding may change the value, if that is where the copy goes.
	}
	if err == nil {
		err = d.add(to, c, true)
	}
	if err != nil {
		return err
	}
	return d.checkSunk(v, len(from.steps), len(to.steps))
}
