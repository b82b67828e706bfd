package edit

import (
	"github.com/briskjson/json/internal/path"
)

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

// find returns the place to which the first n steps lead.
func (d *Doc) find(r route, n int) (place, error) {
	at := d.rootPlace()
	for level, s := range r.steps[:n] {
		c := d.open(at)
		found := d.children(c, s)
		if len(found) == 0 {
			return at, r.notFound(level)
		}
		at = d.child(c, found[len(found)-1])
	}
	return at, nil
}
