package edit

import (
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/text"
)

// An object gets an index of its names once it has been searched more often than this, if it has more members.
const (
	mostSearches        = 16
	mostMembersSearched = 16
)

// members returns the positions of the members that have a name, in ascending order.
func (d *Doc) members(c *container, name string) (positions []int) {
	if c.searches++; c.index == nil && c.len() > mostMembersSearched {
		if d.spend(c.len() * memberWork); c.searches > mostSearches {
			c.buildIndex()
		}
	}
	if c.index != nil {
		for _, serial := range c.index[name] {
			positions = append(positions, c.children.positionOf(serial))
		}
	} else {
		i := 0
		c.eachLabel(func(label string, _ int) {
			if text.Spells(quotedIn(label), name) {
				positions = append(positions, i)
			}
			i++
		})
	}
	d.spend(len(name) + max(len(positions)-1, 0)*duplicateWork)
	return positions
}

func (c *container) buildIndex() {
	c.index = make(map[string][]int, c.len())
	serials := make([]int, 0, c.len()) // Most names have one, and need no allocation of their own.
	c.eachLabel(func(label string, serial int) {
		name := nameIn(label)
		if earlier, ok := c.index[name]; ok {
			c.index[name] = append(earlier, serial)
			return
		}
		serials = append(serials, serial)
		c.index[name] = serials[len(serials)-1 : len(serials) : len(serials)]
	})
}

// eachLabel visits the members of an object in order.
func (c *container) eachLabel(visit func(label string, serial int)) {
	c.children.each(func(e *entry) {
		if e.count == 1 {
			visit(e.label, e.serial)
			return
		}
		r := c.readRun(e)
		for i := range e.count {
			r.next()
			visit(r.text(r.label, r.value), e.serial+i)
		}
	})
}

// quotedIn returns the name that starts a label, with its quotes.
func quotedIn(label string) []byte {
	b := layout.Bytes(label)
	return b[:text.End(b, 1)]
}

// nameIn returns the unescaped name that starts a label.
func nameIn(label string) string {
	quoted := quotedIn(label)
	name, _ := text.Content(quoted, len(quoted))
	return layout.String(name)
}
