package edit

import (
	"strings"
	"unicode/utf8"

	"github.com/briskjson/json/internal/path"
)

// A route is a parsed path that is not JSONPath.
type route struct {
	path  string
	steps []step
}

type step struct {
	path.Step
	appends    bool // It is "-", which stands for the place after an array's last element.
	makesArray bool // It is "-" or [0].
}

const dollarNameHint = `a name that starts with "$" is written ".$name"`

func isJSONPath(where string) bool { return strings.HasPrefix(where, "$") }

func parseRoute(where string) (route, error) {
	r := route{path: where}
	if isJSONPath(where) {
		return r, badPath(where, "only Set and Delete take JSONPath; "+dollarNameHint)
	}
	for i := path.Start(where); i < len(where); {
		s, err := path.Next(where, i)
		if err != nil {
			return r, err
		}
		isPointer := where[0] == '/'
		inBrackets := !isPointer && strings.HasPrefix(strings.TrimPrefix(where[i:], "."), "[")
		if !isPointer && !inBrackets && isPattern(s.Name) {
			return r, badPath(where, `a pattern needs JSONPath, as in $.a[*].b, and an odd name needs brackets, as in a["*"]`)
		}
		if !utf8.ValidString(s.Name) { // It has to find the member that it adds, whose name is written with U+FFFD.
			s.Name = string([]rune(s.Name))
		}
		appends := s.Name == "-" && !inBrackets
		r.steps, i = append(r.steps, step{s, appends, appends || inBrackets && s.Index == 0}), s.End
	}
	return r, nil
}

// isPattern reports whether gjson, sjson or jq would read a step as something other than this name.
func isPattern(name string) bool {
	return strings.ContainsAny(name, `*\`) || strings.ContainsAny(name[:1], `#"'`)
}

func (r route) notFound(level int) error { return path.NotFound(r.path, r.steps[level].Step) }

// A place is a value of the document, and the container that it lies in.
type place struct {
	parent *container
	entry  *entry
}

func (d *Doc) rootPlace() place { return place{&d.top, &d.root} }

// children returns the positions in c to which a step leads, in ascending order. A nil c has none.
func (d *Doc) children(c *container, s step) []int {
	switch {
	case c == nil:
	case c.isObject():
		return d.members(c, s.Name)
	case 0 <= s.Index && s.Index < c.len():
		return []int{s.Index}
	}
	return nil
}

// first returns the place that a read finds: that of the first member, wherever a name has several.
func (d *Doc) first(r route) (place, error) {
	at := d.rootPlace()
	for level, s := range r.steps {
		c := d.open(at)
		found := d.children(c, s)
		if len(found) == 0 {
			return at, r.notFound(level)
		}
		at = d.child(c, found[0])
	}
	return at, nil
}

// all returns the places to which the first n steps lead. There are several only where names have duplicates.
func (d *Doc) all(r route, n int) ([]place, error) {
	places := []place{d.rootPlace()}
	for level, s := range r.steps[:n] {
		var next []place
		for _, at := range places {
			c := d.open(at)
			for _, i := range d.children(c, s) {
				next = append(next, d.child(c, i))
			}
		}
		if places = next; len(places) == 0 {
			return nil, r.notFound(level)
		}
	}
	return places, nil
}
