package walk

import (
	"bytes"
	"slices"

	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/spacing"
	"github.com/briskjson/json/internal/text"
)

// An outline is what a Set remembers of a large container, to lay out new text in it and to refuse mistakes.
type outline struct {
	outer, inner spacing.Style // These are the styles around the container, and around its current child.
	firstGap     spacing.Gap
	learnedGap   []byte // Inner has been learned behind this gap.

	lacksStep   bool     // No child has been selected, and the way is built if none is.
	first, last Text     // While it lacks the step, these are two of its children with their heads.
	dotted      []string // It has these of the names that the steps may have been meant as.
}

// standIn takes the place of a large value in an outline.
var standIn = plainText("0")

// noteHead adds the head of the next child to the outline of c.
func (e *Editor) noteHead(c *container, h *head) {
	if c.count == 0 {
		c.firstGap, c.first = h.gap.asGap(), Text{}.Append(h.gap).Append(h.label).Append(standIn)
	}
	if c.lacksStep {
		c.last = c.last.slice(0, 0).Append(h.gap).Append(h.label)
	}
	if bytes.ContainsAny(h.name, `.\`) && e.builds(c.level) {
		for _, name := range path.DottedNames(e.where, e.paths[0], c.level) {
			if text.Spells(h.name, name) && !slices.Contains(c.dotted, name) {
				c.dotted = append(c.dotted, name)
			}
		}
	}
}

// noteValue adds the value behind that head, which is empty if it is large.
func (o *outline) noteValue(small Text) {
	if small.size() == 0 {
		small = standIn
	}
	if o.lacksStep {
		o.last = o.last.Append(small)
	}
}

// learnStyle sets the inner style for the child behind a head. Most children follow the same gap as the one before.
func (o *outline) learnStyle(h *head) {
	if len(o.learnedGap) > 0 && bytes.Equal(o.learnedGap, h.gap.Written) {
		return
	}
	style, gap := o.outer, h.gap.asGap()
	style.Learn(&o.firstGap, &gap, new(spacing.Gap), string(h.label.Written))
	o.inner, o.learnedGap = style.Behind(&gap), append(o.learnedGap[:0], h.gap.Written...)
}

// addChild appends the end of c with a new last child, and reports whether it can. A Splice adds that child to
// a model of c, which has only its first and its last one.
func (e *Editor) addChild(c *container, tail, closer Text) bool {
	model, way := plainText(string(c.opener)), slices.Clone(e.paths[0][c.level:])
	if c.count > 1 {
		model = model.Append(c.first)
	}
	model = model.Append(c.last)
	unchanged := model.size()
	model = model.Append(tail).Append(closer)
	if c.opener == '[' && way[0].Index >= 0 {
		way[0].Index -= max(c.count-2, 0)
	}
	var splice Splice
	_ = splice.Set(e.where, way, e.value, e.verbatim) // NewSetter has tried the whole path.
	changed, err := splice.Apply(nil, model.Written, model.Plain, &c.outer)
	e.missing = c.level
	if err != nil {
		e.postpone(err)
		return false
	}
	e.out = append(e.out, changed[unchanged:]...)
	return true
}
