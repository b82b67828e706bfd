package edit

import "slices"

// The operations here follow a route and make their changes through those in change.go.
// After an error they leave it to Doc.finish to take back what they have done.

// set puts c where the steps from level on lead from at, and builds the way there.
func (d *Doc) set(at place, r route, level int, c *content) error {
	if level == len(r.steps) {
		return d.replace(at, c)
	}
	s := r.steps[level]
	if at.entry.value.first() == 'n' {
		if err := d.replace(at, emptyContainer(s.makesArray)); err != nil {
			return err
		}
	}
	parent := d.open(at)
	found := d.children(parent, s)
	for _, i := range found {
		if err := d.set(d.child(parent, i), r, level+1, c); err != nil {
			return err
		}
	}
	switch {
	case len(found) > 0:
		return nil
	case parent == nil || !parent.isObject() && !s.appends && s.Index != parent.len():
		return r.notFound(level)
	case level+1 == len(r.steps):
		return d.insert(parent, parent.len(), s.Name, c)
	}
	if err := d.insert(parent, parent.len(), s.Name, emptyContainer(r.steps[level+1].makesArray)); err != nil {
		return err
	}
	return d.set(d.child(parent, parent.len()-1), r, level+1, c)
}

// add inserts c into an existing array, or if that is allowed sets it in an existing object.
func (d *Doc) add(r route, c *content, intoObjects bool) error {
	if len(r.steps) == 0 {
		return d.replace(d.rootPlace(), c)
	}
	last := len(r.steps) - 1
	parents, err := d.all(r, last)
	for i := 0; err == nil && i < len(parents); i++ {
		switch parent, s := d.open(parents[i]), r.steps[last]; {
		case parent == nil || parent.isObject() && !intoObjects:
			err = r.notFound(last)
		case parent.isObject():
			err = d.set(parents[i], r, last, c)
		case s.appends:
			err = d.insert(parent, parent.len(), "", c)
		case 0 <= s.Index && s.Index <= parent.len():
			err = d.insert(parent, s.Index, "", c)
		default:
			err = r.notFound(last)
		}
	}
	return err
}

// delete removes all that r leads to. If the value of one of those entries moves elsewhere, that is given as moved.
func (d *Doc) delete(r route, moved *entry) error {
	if len(r.steps) == 0 {
		return badPath(r.path, wholeValueStays)
	}
	last, deleted := len(r.steps)-1, false
	parents, err := d.all(r, last)
	for _, at := range parents {
		parent := d.open(at)
		found := d.children(parent, r.steps[last])
		d.removeAll(parent, found, moved)
		deleted = deleted || len(found) > 0
	}
	if err == nil && !deleted {
		return r.notFound(last)
	}
	return err
}

const wholeValueStays = "the whole value cannot be deleted"

// removeAll removes the children at ascending positions. A value that is moved still counts in the document's size.
func (d *Doc) removeAll(parent *container, positions []int, moved *entry) {
	for _, i := range slices.Backward(positions) {
		if e := d.remove(parent, i); e != moved {
			d.grow(-e.value.size())
		}
	}
}
