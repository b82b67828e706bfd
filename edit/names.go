package edit

import (
	"slices"

	"github.com/briskjson/json/internal/text"
	"github.com/briskjson/json/internal/walk"
)

// An object gets an index of its names once it has been searched more often than mostSearches, unless it has
// few members with short names.
const (
	mostSearches        = 16
	mostMembersSearched = 16
)

// members returns the positions of the members that have a name, in ascending order.
func (d *Doc) members(c *container, name string) (positions []int) {
	c.searches++
	if c.index == nil && c.searches > mostSearches && (c.len() > mostMembersSearched || c.labelBytes > walk.SmallSize) {
		c.buildIndex()
	}
	if c.index != nil {
		for _, serial := range slices.Backward(c.index[name]) {
			positions = append(positions, c.children.positionOf(serial))
		}
	} else {
		i := 0
		c.eachLabel(func(label string, _ int) {
			if text.Spells(walk.QuotedIn(label), name) {
				positions = append(positions, i)
			}
			i++
		})
		if c.len() > mostMembersSearched || c.labelBytes > walk.SmallSize {
			d.spend(c.len()*memberWork + c.labelBytes)
		}
	}
	d.spend(len(name) + max(len(positions)-1, 0)*duplicateWork)
	return positions
}

// checkRepeated returns why a write must not go on to the children at the positions that one step has found:
// they are not really one name, or a patch has met too many such.
func (d *Doc) checkRepeated(c *container, positions []int) error {
	if err := d.checkLimits(); err != nil || len(positions) < 2 {
		return err
	}
	last := d.child(c, positions[len(positions)-1]).entry.label
	for _, i := range positions[:len(positions)-1] {
		label := d.child(c, i).entry.label
		d.spend(len(label) + len(last))
		if err := walk.CheckSameName(label, last); err != nil {
			return err
		}
	}
	return nil
}

func (c *container) buildIndex() {
	c.index = make(map[string][]int, c.len())
	serials := make([]int, 0, c.len()) // Most names have one, and need no allocation of their own.
	c.eachLabel(func(label string, serial int) {
		name := walk.NameIn(label)
		if earlier, ok := c.index[name]; ok {
			c.index[name] = append(earlier, serial)
			return
		}
		serials = append(serials, serial)
		c.index[name] = serials[len(serials)-1 : len(serials) : len(serials)]
	})
	if len(c.index) < c.len() {
		for _, ascending := range c.index {
			slices.Reverse(ascending)
		}
	}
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
			r.Next()
			visit(r.Source.Part(r.Label, r.Value), e.serial+i)
		}
	})
}
