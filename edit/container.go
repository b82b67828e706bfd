package edit

import (
	"iter"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/spacing"
)

// A container is an array or object that a path has led into. Its text is
//
//	opener  gap label value  gap label value  …  tail  closer
//
// Children that no path has reached stay together in runs of about smallSize bytes, so opening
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

// A span is where a child lies in its source.
type span struct {
	gap, label, value, end int // The first three are where those parts start.
}

// A reader moves over children in a source.
type reader struct {
	span
	source   *source
	isObject bool
}

// next moves to the child after the gap at r.end, and reports whether there is one before the closing bracket.
func (r *reader) next() bool {
	plain := r.source.plain
	i := scan.Blanks(plain, r.end)
	if plain[i] == ',' {
		i = scan.Blanks(plain, i+1)
	}
	if plain[i]|0x20 == '}' {
		return false
	}
	r.gap, r.label, r.value = r.end, i, i
	if r.isObject {
		_, r.value = scan.Name(plain, i)
	}
	r.end = r.source.end(r.value)
	return true
}

// cost returns how many bytes next has read. The end of a large container is looked up; see source.end.
func (r *reader) cost() int {
	if r.end-r.value > smallSize && scan.IsOpener(r.source.plain[r.value]) {
		return r.value - r.gap
	}
	return r.end - r.gap
}

func (r *reader) text(start, end int) string { return layout.String(r.source.text[start:end]) }

// reader returns a reader that stands before the first child of v, which is a container that is not open.
func (v value) reader() reader { return reader{span{end: v.start + 1}, v.source, v.first() == '{'} }

// A childKey is the name of a member, or else the index of an element.
type childKey struct {
	name  string
	index int
}

// children yields the children of v, which is a container that is not open.
func (v value) children() iter.Seq2[childKey, span] {
	return func(yield func(childKey, span) bool) {
		for r, i := v.reader(), 0; r.next(); i++ {
			key := childKey{index: i}
			if r.isObject {
				key = childKey{name: nameIn(v.source.label(r.span))}
			}
			if !yield(key, r.span) {
				return
			}
		}
	}
}

// readRun returns a reader that stands before the first child of a run.
func (c *container) readRun(run *entry) reader {
	return reader{span{end: run.value.start}, run.value.source, c.isObject()}
}

// newEntry returns the entry for count children of r's source, which start with first and end before end.
func (d *Doc) newEntry(r *reader, first span, end, count, serial int) *entry {
	e := &entry{gap: d.gaps.parse(r.text(first.gap, first.label)), count: count, serial: serial}
	e.value = value{source: r.source, start: first.label, end: end}
	if count == 1 {
		e.label, e.value.start = r.text(first.label, first.value), first.value
	}
	return e
}

// readContainer divides v into runs. What its own text does not say of its style comes from outer.
func (d *Doc) readContainer(v value, outer spacing.Style) *container {
	c := &container{opener: v.first()}
	r := v.reader()
	var first span // This child starts the run, which has count children so far.
	count := 0
	closeRun := func(end int) {
		if count > 0 {
			c.children = concat(c.children, leaf(d.newEntry(&r, first, end, count, c.serials)))
			c.serials, count = c.serials+count, 0
		}
	}
	for r.next() {
		d.spend(r.cost())
		c.labelBytes += r.value - r.label
		if r.end-r.gap > smallSize || r.gap-first.gap > smallSize {
			closeRun(r.gap)
		}
		count++
		if count == 1 {
			first = r.span
		}
	}
	closeRun(r.end)
	d.spend(v.end - r.end)
	c.tail, c.style = d.gaps.parse(r.text(r.end, v.end-1)), outer
	var firstGap, lastGap *spacing.Gap
	if c.len() > 0 {
		e, _ := c.children.find(0)
		firstGap, lastGap = e.gap, d.gaps.parse(r.text(r.gap, r.label))
	}
	c.style.Learn(firstGap, lastGap, c.tail, r.text(r.label, r.value))
	return c
}

// child returns the child of c at position i, which it takes out of its run.
func (d *Doc) child(c *container, i int) place {
	e, before := c.children.find(i)
	if e.count == 1 {
		return place{c, e}
	}
	r := c.readRun(e)
	r.next()
	first := r.span
	for range before {
		r.next()
	}
	own := d.newEntry(&r, r.span, r.end, 1, e.serial+before)
	parts := leaf(own)
	if before == 0 {
		own.gap = e.gap
	} else {
		front := d.newEntry(&r, first, r.gap, before, e.serial)
		front.gap, parts = e.gap, concat(leaf(front), parts)
	}
	if after := e.count - before - 1; after > 0 {
		r.next()
		parts = concat(parts, leaf(d.newEntry(&r, r.span, e.value.end, after, own.serial+1)))
	}
	c.children = c.children.splice(i-before, e.count, parts)
	return place{c, own}
}

// link makes e the child at position i, which must not lie inside a run. A member must be the first of its name.
func (c *container) link(i int, e *entry) {
	c.children = c.children.splice(i, 0, leaf(e))
	c.labelBytes += len(e.label)
	if c.index != nil {
		name := nameIn(e.label)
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
	name := nameIn(e.label)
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

func (r *recentGaps) parse(text string) *spacing.Gap { return r.share(spacing.ParseGap(text)) }
