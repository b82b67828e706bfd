package edit

import (
	"math"

	"github.com/briskjson/json/internal/spacing"
)

// A JSONPath may select every value of a document, and an entry for each would take a hundred times the text.
// It reads all of the document anyway. So its changes are made in a copy of the text, which becomes the new root.

// A rewriter copies the root of a selection from front to back, and changes what is selected on the way.
type rewriter struct {
	*selection
	doc     *Doc
	content *content // This replaces the selected values. If it is nil, they are deleted.
	height  int      // The content has so many levels of containers.

	out    []byte
	copied int // The source up to this offset is in out, or has been left out.
}

func (d *Doc) setSelected(query string, v any) error {
	s, err := d.selectAll(query)
	if err != nil {
		return err
	}
	if s.selected.has(s.root.start) {
		return d.Set("", v)
	}
	c, err := d.encode(v)
	if err != nil {
		return err
	}
	return d.finish(d.rewrite(&rewriter{selection: s, content: c, height: c.value.height()}))
}

func (d *Doc) deleteSelected(query string) error {
	s, err := d.selectAll(query)
	if err != nil {
		return err
	}
	if s.selected.has(s.root.start) {
		return badPath(query, wholeValueStays)
	}
	return d.finish(d.rewrite(&rewriter{selection: s}))
}

func (d *Doc) rewrite(w *rewriter) error {
	if !w.isInside(w.root) {
		return nil
	}
	w.doc, w.out, w.copied = d, make([]byte, 0, w.root.size()), w.root.start
	if err := w.container(w.root, d.top.style.Behind(d.root.gap), 1, false); err != nil {
		return err
	}
	w.cut(w.root.end, w.root.end)
	d.grow(len(w.out) - w.root.size())
	d.root.value = d.valueOf(w.out)
	return nil
}

// cut leaves out the source from start to end. What is appended to out next takes its place.
func (w *rewriter) cut(start, end int) {
	w.out, w.copied = append(w.out, w.root.source.text[w.copied:start]...), end
}

// needsStyles reports whether the content's text depends on its place.
func (w *rewriter) needsStyles() bool {
	return w.content != nil && w.content.treatment == laidOut && w.height > 0
}

// container makes the changes inside v, whose children lie inside so many containers. Nothing is written
// into a hidden member: what is selected there is deleted.
func (w *rewriter) container(v value, outer spacing.Style, level int, isHidden bool) error {
	var styled *container
	if w.needsStyles() {
		styled = w.doc.readContainer(v, outer)
	}
	r, isFirst := v.reader(), true
	for r.next() {
		if w.deletes(r.value, isHidden) && !w.deleteFrom(&r, v, isFirst, isHidden) {
			break
		}
		isFirst = false
		if !w.selected.hasAny(r.value, r.end) {
			continue
		}
		var style spacing.Style
		var err error
		if styled != nil {
			style = w.styleAt(&r, styled)
		}
		if w.selected.has(r.value) {
			err = w.replace(r.span, &style, level)
		} else {
			err = w.container(r.source.value(r.span), style, level+1, isHidden || w.hidden.has(r.value))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *rewriter) deletes(offset int, inHidden bool) bool {
	return w.selected.has(offset) && (w.content == nil || inHidden || w.hidden.has(offset))
}

// deleteFrom deletes the child of v at r and those that directly follow and are deleted too.
// It reports whether a child is left behind them, and then r is at that.
func (w *rewriter) deleteFrom(r *reader, v value, isFirst, inHidden bool) (more bool) {
	start, joined := r.gap, spacing.ParseGap(r.text(r.gap, r.label))
	for {
		from, to := r.end, v.end-1
		more = r.next()
		if more {
			to = r.label
		}
		joined = spacing.Join(joined, spacing.ParseGap(r.text(from, to)), isFirst, !more)
		if !more || !w.deletes(r.value, inHidden) {
			w.cut(start, to)
			w.out = joined.Append(w.out)
			return more
		}
	}
}

// styleAt returns the style for the content if that replaces the child at r, and else the one around that child.
func (w *rewriter) styleAt(r *reader, parent *container) spacing.Style {
	child := w.doc.newEntry(r, r.span, r.end, 1, 0)
	if w.selected.has(r.value) {
		return w.doc.styleFor(w.content, parent, child.gap, child)
	}
	return parent.style.Behind(child.gap)
}

func (w *rewriter) replace(child span, style *spacing.Style, level int) error {
	w.cut(child.value, child.end)
	if w.needsStyles() {
		w.out = append(w.out, style.LayOut(w.content.value.plain(), math.MaxInt)...)
	} else {
		w.out = append(w.out, w.content.value.bytes()...)
	}
	return w.doc.deepen(level + w.height)
}
