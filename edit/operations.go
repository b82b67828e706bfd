package edit

import (
	"cmp"

	"github.com/briskjson/json/internal/path"
)

// The operations here follow a route and make their changes through those in change.go.
// After an error they leave it to Doc.finish to take back what they have done.
//
// A write goes into the last member of a repeated name. From the hidden ones it erases what the route leads to,
// so no old value stays behind, and the new one is written once however many they are.

// set puts c where r leads, and builds the way there.
func (d *Doc) set(r route, c *content) error {
	at := d.rootPlace()
	way := make([]*container, 0, 8) // These are the containers that the steps have been taken in.
	for level, s := range r.steps {
		parent := d.open(at)
		way = append(way, parent)
		found := d.children(parent, s)
		if len(found) == 0 {
			return d.build(at, r, way, c)
		}
		if err := d.checkRepeated(parent, found); err != nil {
			return err
		}
		at = d.child(parent, found[len(found)-1])
		hidden, rest := found[:len(found)-1], r.steps[level+1:]
		if len(rest) == 0 { // The value is laid out before the gaps around it change.
			return cmp.Or(d.replace(at, c), d.erase(parent, hidden, nil, nil))
		}
		if err := d.erase(parent, hidden, rest, nil); err != nil {
			return err
		}
	}
	return d.replace(at, c)
}

// build is the rest of set from a place that lacks the next step. The last container of the way is the one there,
// or nil if the value is none.
func (d *Doc) build(at place, r route, way []*container, c *content) error {
	missing := len(way) - 1
	parent, isNull := way[missing], at.entry.value.first() == 'n'
	if !isNull && (parent == nil || !parent.isObject() && !r.steps[missing].Extends(parent.len())) {
		return r.notFound(missing)
	}
	err := path.CheckCreate(r.path, r.steps, missing, func(level int, name string) bool {
		return len(d.children(way[level], path.Member(name))) > 0
	})
	if err == nil && isNull {
		err = d.replace(at, emptyContainer(r.steps[missing].MakesArray()))
	}
	for level := missing; err == nil && level < len(r.steps); level++ {
		child := c
		if level+1 < len(r.steps) {
			child = emptyContainer(r.steps[level+1].MakesArray())
		}
		parent = d.open(at)
		at, err = d.insert(parent, parent.len(), r.steps[level].Name, child)
	}
	return err
}

// add inserts c into an existing array, or if that is allowed sets it in an existing object.
func (d *Doc) add(r route, c *content, intoObjects bool) error {
	if len(r.steps) == 0 {
		return d.set(r, c)
	}
	last := len(r.steps) - 1
	at, err := d.find(r, last)
	if err != nil {
		return err
	}
	switch parent, s := d.open(at), r.steps[last]; {
	case parent == nil || parent.isObject() && !intoObjects:
		err = r.notFound(last)
	case parent.isObject():
		err = d.set(r, c)
	case s.Appends():
		_, err = d.insert(parent, parent.len(), "", c)
	case 0 <= s.Index && s.Index <= parent.len():
		_, err = d.insert(parent, s.Index, "", c)
	default:
		err = r.notFound(last)
	}
	return err
}

const wholeValueStays = "the whole value cannot be deleted"

// delete removes what r leads to. If the value of that entry moves elsewhere, it is given as moved.
func (d *Doc) delete(r route, moved *entry) error {
	if len(r.steps) == 0 {
		return badPath(r.path, wholeValueStays)
	}
	at := d.rootPlace()
	for level, s := range r.steps {
		parent := d.open(at)
		found, rest := d.children(parent, s), r.steps[level+1:]
		if len(found) == 0 {
			return r.notFound(level)
		}
		if err := d.checkRepeated(parent, found); err != nil {
			return err
		}
		if len(rest) > 0 {
			at, found = d.child(parent, found[len(found)-1]), found[:len(found)-1]
		}
		if err := d.erase(parent, found, rest, moved); err != nil {
			return err
		}
	}
	return nil
}

// erase removes all that the steps lead to from the children at ascending positions, and without steps those
// children themselves. A value that is moved still counts in the document's size.
func (d *Doc) erase(parent *container, positions []int, steps []path.Step, moved *entry) error {
	for before, i := range positions {
		if len(steps) == 0 {
			if e := d.remove(parent, i-before); e != moved {
				d.grow(-e.value.size())
			}
			continue
		}
		inner := d.open(d.child(parent, i))
		found := d.children(inner, steps[0])
		if err := d.checkRepeated(inner, found); err != nil {
			return err
		}
		if err := d.erase(inner, found, steps[1:], nil); err != nil {
			return err
		}
	}
	return nil
}
