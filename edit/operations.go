package edit

import "github.com/briskjson/json/internal/path"

// The operations here follow a route and make their changes through those in change.go.
// After an error they leave it to Doc.finish to take back what they have done.
//
// A write goes into the last member of a repeated name. From the hidden ones it erases what the route leads to,
// so no old value stays behind, and the new one is written once however many they are.

// A route is a parsed path that is not JSONPath.
type route struct {
	path  string
	steps []path.Step
}

func parseRoute(where string) (route, error) {
	steps, err := path.Parse(nil, where)
	return route{where, steps}, err
}

func (r route) notFound(level int) error { return path.NotFound(r.path, r.steps[level]) }

// A place is a value of the document, and the container that it lies in.
type place struct {
	parent *container
	entry  *entry
}

func (d *Doc) rootPlace() place { return place{&d.top, &d.root} }

// A trail is how far some steps lead.
type trail struct {
	place
	position     int  // This is that of the place in its parent.
	taken        int  // So many steps lead to the place.
	passesHidden bool // One of them has met a repeated name.
}

// children returns the positions in c to which a step leads, in ascending order. Of several, the last is the one
// that counts, and the others are hidden. A nil c has none.
func (d *Doc) children(c *container, s path.Step) []int {
	switch {
	case c == nil:
	case c.isObject():
		return d.members(c, s.Name)
	case 0 <= s.Index && s.Index < c.len():
		return []int{s.Index}
	}
	return nil
}

// follow takes the steps from the root, as far as they lead.
func (d *Doc) follow(steps []path.Step) trail {
	t := trail{place: d.rootPlace()}
	for _, s := range steps {
		c := d.open(t.place)
		found := d.children(c, s)
		if len(found) == 0 {
			break
		}
		last := found[len(found)-1]
		t = trail{d.child(c, last), last, t.taken + 1, t.passesHidden || len(found) > 1}
	}
	return t
}

// find is follow for the first n steps of r, all of which must lead somewhere.
func (d *Doc) find(r route, n int) (trail, error) {
	t := d.follow(r.steps[:n])
	if t.taken < n {
		return t, r.notFound(t.taken)
	}
	return t, nil
}

// set puts c where r leads, and builds the way there.
func (d *Doc) set(r route, c *content) (err error) {
	t := d.follow(r.steps)
	if t.taken == len(r.steps) {
		err = d.replace(t.place, c)
	} else {
		t.place, err = d.build(t.place, r, t.taken, c)
	}
	if err != nil || !t.passesHidden {
		return err
	}
	return d.erase(d.rootPlace(), r.steps, t.entry)
}

// build is the rest of set from a place that lacks the step at the level missing. It returns the place of c.
func (d *Doc) build(at place, r route, missing int, c *content) (place, error) {
	parent, isNull := d.open(at), at.entry.value.first() == 'n'
	if !isNull && (parent == nil || !parent.isObject() && !r.steps[missing].Extends(parent.len())) {
		return at, r.notFound(missing)
	}
	err := path.CheckCreate(r.path, r.steps, missing, func(level int, name string) bool {
		return len(d.children(d.open(d.follow(r.steps[:level]).place), path.Member(name))) > 0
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
	return at, err
}

// add inserts c into an existing array, or if that is allowed sets it in an existing object.
func (d *Doc) add(r route, c *content, intoObjects bool) error {
	if len(r.steps) == 0 {
		return d.set(r, c)
	}
	last := len(r.steps) - 1
	t, err := d.find(r, last)
	if err != nil {
		return err
	}
	switch parent, s := d.open(t.place), r.steps[last]; {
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

// delete removes what r leads to. A value that moves elsewhere still counts in the document's size.
func (d *Doc) delete(r route, moves bool) error {
	if len(r.steps) == 0 {
		return badPath(r.path, wholeValueStays)
	}
	t, err := d.find(r, len(r.steps))
	if err != nil {
		return err
	}
	fromEnd := t.parent.len() - t.position // The members that it hides come before it.
	if t.passesHidden {
		if err := d.erase(d.rootPlace(), r.steps, t.entry); err != nil {
			return err
		}
	}
	d.remove(t.parent, t.parent.len()-fromEnd)
	if !moves {
		d.grow(-t.entry.value.size())
	}
	return nil
}

// erase removes all that the steps lead to from a place, through hidden members too, but for the entry that is spared.
func (d *Doc) erase(at place, steps []path.Step, spared *entry) error {
	parent := d.open(at)
	found := d.children(parent, steps[0])
	if err := d.checkRepeated(parent, found); err != nil || len(found) == 0 {
		return err
	}
	if len(steps) == 1 {
		if last := len(found) - 1; d.child(parent, found[last]).entry == spared {
			found = found[:last]
		}
		d.removeAll(parent, found)
		return nil
	}
	for _, i := range found {
		if err := d.erase(d.child(parent, i), steps[1:], spared); err != nil {
			return err
		}
	}
	return nil
}

// removeAll removes the children of parent at ascending positions.
func (d *Doc) removeAll(parent *container, positions []int) {
	for before, i := range positions {
		d.grow(-d.remove(parent, i-before).value.size())
	}
}
