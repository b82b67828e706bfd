package query

import (
	"cmp"
	"slices"
	"strings"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/std"
	"github.com/briskjson/json/internal/text"
)

// Many is [Raw] for several paths in one pass, which goes no further than the last of their values.
// The results are in the order of the paths, and nil where a value is missing.
func Many(data []byte, paths ...string) ([][]byte, error) {
	results := make([][]byte, len(paths))
	lookups := make([]lookup, len(paths))
	steps := make([]path.Step, 0, 4*len(paths))
	for i, where := range paths {
		var err error
		first := len(steps)
		if steps, err = path.Parse(steps, where); err != nil {
			return nil, err
		}
		lookups[i] = lookup{steps[first:], &results[i]}
	}
	if len(lookups) > 0 {
		if stop := visit(data, place{start: scan.Blanks(data, 0)}, lookups, 0); stop == broken {
			return nil, std.Syntax(data)
		}
	}
	return results, nil
}

// A lookup is one path of Many.
type lookup struct {
	steps  []path.Step
	result *[]byte // Once a member has had a name, this is nil in the first of the lookups for it.
}

// visit settles the lookups whose first level steps lead to the value at p. It reorders them.
// It ends as soon as they do; the way out of the value is skimmed only if another lookup needs that.
func visit(data []byte, p place, lookups []lookup, level int) position {
	opener := scan.Peek(data, p.start)
	slices.SortFunc(lookups, func(a, b lookup) int {
		switch {
		case len(a.steps) == level || len(b.steps) == level:
			return cmp.Compare(len(a.steps), len(b.steps))
		case opener == '[':
			return cmp.Compare(a.steps[level].Index, b.steps[level].Index)
		}
		return strings.Compare(a.steps[level].Name, b.steps[level].Name)
	})
	if len(lookups[0].steps) == level || !scan.IsOpener(opener) {
		raw, err := p.raw(data)
		if err != nil {
			return broken
		}
		for ; len(lookups) > 0 && len(lookups[0].steps) == level; lookups = lookups[1:] {
			*lookups[0].result = raw
		}
		if len(lookups) == 0 || !scan.IsOpener(opener) {
			return position{at: p.start + len(raw)}
		}
	}
	switch {
	case level == options.StandardDepth:
		return broken
	case opener == '[':
		return visitElements(data, p.start, lookups, level)
	}
	return visitMembers(data, p.start, lookups, level)
}

// visitChild is visit for a child, with a result that is relative to its container.
func visitChild(data []byte, p place, lookups []lookup, level int) position {
	stop := visit(data, p, lookups, level+1)
	if stop != broken {
		stop.depth++
	}
	return stop
}

func visitElements(data []byte, start int, lookups []lookup, level int) position {
	c, current := scan.Children(data, start), 0
	p := positionOf(&c)
	for len(lookups) > 0 && p.depth > 0 {
		index, n := lookups[0].steps[level].Index, 1
		for n < len(lookups) && lookups[n].steps[level].Index == index {
			n++
		}
		if index > current {
			c.Skim(p.at, p.depth, index-current)
			p, current = positionOf(&c), index
		}
		if index >= 0 && p.depth > 0 {
			p = visitChild(data, place{p.at, ']'}, lookups[:n], level)
		}
		lookups = lookups[n:]
	}
	return p
}

func visitMembers(data []byte, start int, lookups []lookup, level int) position {
	c := scan.Children(data, start)
	for pending := len(lookups); c.More(); {
		p := positionOf(&c)
		name, _ := text.Content(data[c.Start:], len(c.Name()))
		if named := withName(lookups, level, layout.String(name)); len(named) > 0 {
			p = visitChild(data, place{p.at, '}'}, named, level)
			named[0].result, pending = nil, pending-len(named)
		}
		if pending == 0 || p == broken {
			return p
		}
		c.Skim(p.at, p.depth, 1)
	}
	return positionOf(&c)
}

// positionOf returns the start of the value that c is at, or else the end of the container, or broken.
func positionOf(c *scan.Cursor) position {
	if c.More() {
		return position{c.Value, 1}
	}
	return position{at: c.End()}
}

// withName returns the lookups, of some that are sorted, whose step has the name and is yet to be taken.
func withName(lookups []lookup, level int, name string) []lookup {
	first, found := slices.BinarySearchFunc(lookups, name, func(l lookup, name string) int {
		return strings.Compare(l.steps[level].Name, name)
	})
	if !found || lookups[first].result == nil {
		return nil
	}
	end := first + 1
	for end < len(lookups) && lookups[end].steps[level].Name == name {
		end++
	}
	return lookups[first:end]
}
