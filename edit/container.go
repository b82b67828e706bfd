package edit

import (
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/spacing"
	"github.com/briskjson/json/internal/walk"
)

// A container is an array or object that a path has led into. Its text is
//
//	opener  gap label value  gap label value  …  tail  closer
//
// Children that no path has reached stay together in runs of about walk.SmallSize bytes, so opening
// a container takes memory for about a tenth of its text, however small its children are.
type container struct {
	opener   byte
	children *entry // This is the root of a tree; see tree.go.
	tail     *spacing.Gap
	style    spacing.Style

	serials    int              // This is the serial of the next child that is added.
	searches   int              // So many names have been searched without an index.
	labelBytes int              // The labels of all members are this long, and a search reads them.
	index      map[string][]int // This has the serials of the members of each name, in descending order.
}

// An entry is one child of a container, or a run of children that have not been touched.
type entry struct {
	gap   *spacing.Gap // This comes before the first child.
	label string       // This is a member's text before its value. A run has none.
	value value        // For a run, this is all its text.

	count  int // This is the number of children. More than one make a run.
	serial int // It numbers the first child. In an object, serials ascend and never change.

	links
}

func (c *container) isObject() bool { return c.opener == '{' }

func (c *container) len() int { return c.children.len() }

// open returns the container at a place, or nil if the value there is none.
func (d *Doc) open(at place) *container {
	d.spend(stepWork)
	v := &at.entry.value
	if v.open == nil && scan.IsOpener(v.first()) {
		v.open = d.readContainer(*v, at.parent.style.Behind(at.entry.gap))
	}
	return v.open
}

// readingCost returns how many bytes r has read for its child. The end of a large container is looked up, not read.
func readingCost(r *walk.Reader) int {
	if r.End-r.Value > walk.SmallSize && scan.IsOpener(r.Source.Plain[r.Value]) {
		return r.Value - r.Gap
	}
	return r.End - r.Gap
}

// readRun returns a reader that stands before the first child of a run.
func (c *container) readRun(run *entry) walk.Reader {
	return run.value.source.ChildrenFrom(run.value.start, c.isObject())
}

// newEntry returns the entry for count children of r's source, which start with first and end before end.
func (d *Doc) newEntry(r *walk.Reader, first walk.Child, end, count, serial int) *entry {
	e := &entry{gap: d.gaps.share(r.Source.Gap(first.Gap, first.Label)), count: count, serial: serial}
	e.value = value{source: r.Source, start: first.Label, end: end}
	if count == 1 {
		e.label, e.value.start = r.Source.Part(first.Label, first.Value), first.Value
	}
	return e
}

// readContainer divides v into runs. What its own text does not say of its style comes from outer.
func (d *Doc) readContainer(v value, outer spacing.Style) *container {
	c := &container{opener: v.first()}
	r := v.source.Children(v.start)
	var first walk.Child // This child starts the run, which has count children so far.
	count := 0
	closeRun := func(end int) {
		if count > 0 {
			c.children = concat(c.children, leaf(d.newEntry(&r, first, end, count, c.serials)))
			c.serials, count = c.serials+count, 0
		}
	}
	for r.Next() {
		d.spend(readingCost(&r))
		c.labelBytes += r.Value - r.Label
		if r.End-r.Gap > walk.SmallSize || r.Gap-first.Gap > walk.SmallSize {
			closeRun(r.Gap)
		}
		count++
		if count == 1 {
			first = r.Child
		}
	}
	closeRun(r.End)
	d.spend(v.end - r.End)
	c.tail, c.style = d.gaps.share(v.source.Gap(r.End, v.end-1)), v.source.Style(outer, v.start, v.end, r.Child)
	return c
}

// child returns the child of c at position i, which it takes out of its run.
func (d *Doc) child(c *container, i int) place {
	e, before := c.children.find(i)
	if e.count == 1 {
		return place{c, e}
	}
	r := c.readRun(e)
	r.Next()
	first := r.Child
	for range before {
		r.Next()
	}
	own := d.newEntry(&r, r.Child, r.End, 1, e.serial+before)
	parts := leaf(own)
	if before == 0 {
		own.gap = e.gap
	} else {
		front := d.newEntry(&r, first, r.Gap, before, e.serial)
		front.gap, parts = e.gap, concat(leaf(front), parts)
	}
	if after := e.count - before - 1; after > 0 {
		r.Next()
		parts = concat(parts, leaf(d.newEntry(&r, r.Child, e.value.end, after, own.serial+1)))
	}
	c.children = c.children.splice(i-before, e.count, parts)
	return place{c, own}
}

// link makes e the child at position i, which must not lie inside a run. A member must be the first of its name.
func (c *container) link(i int, e *entry) {
	c.children = c.children.splice(i, 0, leaf(e))
	c.labelBytes += len(e.label)
	if c.index != nil {
		name := walk.NameIn(e.label)
		c.index[name] = append(c.index[name], e.serial)
	}
}

// unlink takes out e, which is the child at position i. A member must be the first of its name.
func (c *container) unlink(i int, e *entry) {
	c.children = c.children.splice(i, 1, nil)
	c.labelBytes -= len(e.label)
	if c.index == nil {
		return
	}
	name := walk.NameIn(e.label)
	if serials := c.index[name]; len(serials) > 1 {
		c.index[name] = serials[:len(serials)-1]
	} else {
		delete(c.index, name)
	}
}

// recentGaps lets equal gaps share their memory, as nearly all in a container are.
type recentGaps struct {
	gaps [4]*spacing.Gap
	next int
}

func (r *recentGaps) share(g spacing.Gap) *spacing.Gap {
	for _, known := range r.gaps {
		if known != nil && *known == g {
			return known
		}
	}
	r.next = (r.next + 1) % len(r.gaps)
	r.gaps[r.next] = new(g)
	return r.gaps[r.next]
}
