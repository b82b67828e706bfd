package edit

import (
	"fmt"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/spacing"
	"github.com/briskjson/json/internal/text"
)

// A call is the state of the method of a Doc that is running. It is zero between two of them.
type call struct {
	undo []func() // These take the changes back, when they run from last to first.

	grown int // The document's size has changed by so many bytes.

	// The rest serves a patch, which may come from anyone.
	maxSize int   // The document must not grow beyond this. It is 0 outside a patch.
	work    int64 // This counts the bytes that were read or written, less what the patch's own length pays for.
	shifted int   // So many bytes of moved values have been indented anew.
}

// finish ends a call. If that has failed, it takes all its changes back.
func (d *Doc) finish(err error) error {
	if err != nil {
		for i := len(d.call.undo) - 1; i >= 0; i-- {
			d.call.undo[i]()
		}
		d.size -= d.call.grown
	}
	d.call = call{}
	return err
}

func (d *Doc) onFailure(undo func()) { d.call.undo = append(d.call.undo, undo) }

// assign is *p = v, until the call fails.
func assign[T comparable](d *Doc, p *T, v T) {
	if old := *p; old != v {
		*p = v
		d.onFailure(func() { *p = old })
	}
}

func (d *Doc) grow(bytes int) { d.size, d.call.grown = d.size+bytes, d.call.grown+bytes }

// deepen notes that the document is about to have so many levels somewhere, or refuses that.
func (d *Doc) deepen(levels int) error {
	if levels > d.rules.MaxDepth {
		return d.tooDeep()
	}
	d.depth = max(d.depth, levels)
	return nil
}

func (d *Doc) tooDeep() error {
	if d.rules.MaxDepth == options.StandardDepth {
		return fmt.Errorf("%w: nesting would be deeper than %d levels", json.ErrLimit, d.rules.MaxDepth)
	}
	return fmt.Errorf("%w: nesting would be deeper than MaxDepth (%d)", json.ErrLimit, d.rules.MaxDepth)
}

// replace puts c in place of a value.
func (d *Doc) replace(at place, c *content) error {
	d.grow(-at.entry.value.size())
	v, err := d.write(c, d.styleFor(c, at.parent, at.entry.gap, at.entry))
	if err == nil {
		assign(d, &at.entry.value, v)
	}
	return err
}

// insert makes c the child of parent at position i, and returns its place. The name counts only in an object.
func (d *Doc) insert(parent *container, i int, name string, c *content) (place, error) {
	var before, after spacing.Gap
	var neighbour *entry
	switch n := parent.len(); {
	case n == 0:
		before, after = parent.tail.SplitEmpty(parent.style, parent.isObject())
	case i == n:
		neighbour = d.child(parent, n-1).entry
		before, after = parent.tail.SplitTail(d.separator(parent, n-1))
	default:
		neighbour = d.child(parent, i).entry
		before, after = neighbour.gap.SplitBefore(d.separator(parent, i))
	}
	e := &entry{gap: d.gaps.share(before), count: 1, serial: parent.serials}
	if parent.isObject() {
		var room [256]byte
		e.label = string(append(text.AppendQuoted(room[:0], name, !d.rules.Has(options.NoEscapeHTML)), parent.style.Colon()...))
		neighbour = nil // The members of an object are not alike.
	}
	d.setGap(parent, i, after)
	d.grow(e.gap.Size() + len(e.label))
	var err error
	e.value, err = d.write(c, d.styleFor(c, parent, e.gap, neighbour))
	if err != nil {
		return place{}, err
	}
	parent.serials++
	parent.link(i, e)
	d.onFailure(func() { parent.unlink(i, e) })
	return place{parent, e}, nil
}

// separator returns a gap without comments that is like the one before the child at position i, or else after it.
func (d *Doc) separator(parent *container, i int) spacing.Gap {
	model := min(max(i, 1), parent.len()-1)
	return parent.style.Separator(d.child(parent, model).entry.gap)
}

// remove takes out the child of parent at position i. It leaves the size of its value to the caller.
func (d *Doc) remove(parent *container, i int) *entry {
	e := d.child(parent, i).entry
	d.setGap(parent, i+1, spacing.Join(*e.gap, **d.gapBefore(parent, i+1), i == 0, i == parent.len()-1))
	d.grow(-e.gap.Size() - len(e.label))
	parent.unlink(i, e)
	d.onFailure(func() { parent.link(i, e) })
	return e
}

// gapBefore returns the field with the gap before position i, where the closing bracket has the last position.
func (d *Doc) gapBefore(parent *container, i int) **spacing.Gap {
	if i == parent.len() {
		return &parent.tail
	}
	return &d.child(parent, i).entry.gap
}

func (d *Doc) setGap(parent *container, i int, g spacing.Gap) {
	field := d.gapBefore(parent, i)
	d.grow(g.Size() - (*field).Size())
	assign(d, field, d.gaps.share(g))
}
