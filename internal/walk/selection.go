package walk

import (
	"iter"
	"math/bits"

	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/rules"
	"github.com/briskjson/json/internal/spacing"
)

// A Selection is values inside one container of a Source, which a Splice changes as if a path had led to them.
// A JSONPath may select every value, so a Selection takes a bit for each byte of the text, and no site for each value.
type Selection struct {
	source   *Source
	root     Child
	selected offsetSet
	hidden   offsetSet // These are the values of members that a later one hides. It is nil if no name is repeated.
}

// NewSelection returns the empty Selection in the value from start to end.
func NewSelection(source *Source, start, end int) *Selection {
	return &Selection{source: source, root: Child{start, start, start, end}, selected: newOffsetSet(source)}
}

// Add selects the value that starts so many bytes into the root.
func (s *Selection) Add(offset int) { s.selected.add(s.root.Value + offset) }

// HasRoot reports whether the root itself is selected.
func (s *Selection) HasRoot() bool { return s.selected.has(s.root.Value) }

// Rewrite returns the text of the root, which is not selected, with value in place of each selected value, or without
// those if value is nil. It returns nil if nothing is selected. Value and verbatim are as for [Splice.Set], and outer
// is the style around the root. The deepest new value lies inside so many levels of containers.
func (s *Selection) Rewrite(value []byte, verbatim bool, outer spacing.Style) (text []byte, levels int, err error) {
	if !s.selectsInside(s.root) {
		return nil, 0, nil
	}
	var unique rules.Rules
	unique.Set(options.RejectDuplicateNames, true)
	if unique.Check(s.source.Plain[s.root.Value:s.root.End]) != nil {
		s.hidden = newOffsetSet(s.source)
		if err := s.selectHidden(s.root.Value, nil); err != nil {
			return nil, 0, err
		}
	}
	w := Splice{value: value, verbatim: verbatim, source: *s.source, copied: s.root.Value, outer: &outer}
	w.out, w.sites = make([]byte, 0, s.root.End-s.root.Value), []site{{Child: s.root}}
	levels = s.changeInside(&w, 0)
	w.cut(s.root.End, s.root.End)
	return w.out, levels, nil
}

// changeInside makes the changes in the container at a level, and returns the deepest level that has got a new value.
// The sites of w are the open containers, so the index of each is its level.
func (s *Selection) changeInside(w *Splice, level int) (deepest int) {
	container := w.sites[level]
	if w.value != nil && w.openerOf(nil) != 0 {
		w.sites[level].last = w.source.lastChild(container.Value)
	}
	for r := w.source.Children(container.Value); r.Next(); {
		if !s.selected.hasAny(r.Value, r.End) {
			continue
		}
		at := site{Child: r.Child, level: level + 1, parent: level, isHidden: container.isHidden || s.hidden.has(r.Value)}
		w.sites = append(w.sites[:at.level], at)
		switch {
		case !s.selected.has(r.Value):
			deepest = max(deepest, s.changeInside(w, at.level))
		case w.value == nil || at.isHidden:
			w.remove(&at)
		default:
			w.replace(at.level, nil)
			deepest = max(deepest, at.level)
		}
	}
	return deepest
}

// selectsInside reports whether a value inside c is selected, and c itself is not.
func (s *Selection) selectsInside(c Child) bool {
	return !s.selected.has(c.Value) && s.selected.hasAny(c.Value, c.End)
}

// selectHidden marks the hidden members in the container at the offset own. It also selects what lies at the same
// place as a selected value, in those members and in the containers that own hides, since a filter may have passed that over.
func (s *Selection) selectHidden(own int, hiddenByOwn []int) error {
	type group struct {
		last   Child
		hidden []int
	}
	groups := map[childKey]*group{} // There is one for each name or index that has something selected.
	var order []*group
	for key, child := range s.children(own) {
		g := groups[key]
		if g == nil && s.selected.hasAny(child.Value, child.End) {
			g = new(group)
			groups[key], order = g, append(order, g)
		}
		if g != nil {
			g.last = child
		}
	}
	for _, container := range append(hiddenByOwn, own) {
		for key, child := range s.children(container) {
			g := groups[key]
			if g == nil || child == g.last {
				continue
			}
			if err := CheckSameName(s.source.label(child), s.source.label(g.last)); err != nil {
				return err
			}
			s.hidden.add(child.Value)
			if s.selected.has(g.last.Value) {
				s.selected.add(child.Value)
			} else if s.source.Plain[child.Value] == s.source.Plain[g.last.Value] {
				g.hidden = append(g.hidden, child.Value)
			}
		}
	}
	for _, g := range order {
		if s.selectsInside(g.last) {
			if err := s.selectHidden(g.last.Value, g.hidden); err != nil {
				return err
			}
		}
	}
	return nil
}

// A childKey is the name of a member, or else the index of an element.
type childKey struct {
	name  string
	index int
}

// children yields those of the container at an offset.
func (s *Selection) children(offset int) iter.Seq2[childKey, Child] {
	return func(yield func(childKey, Child) bool) {
		for r, i := s.source.Children(offset), 0; r.Next(); i++ {
			key := childKey{index: i}
			if r.isObject {
				key = childKey{name: NameIn(s.source.label(r.Child))}
			}
			if !yield(key, r.Child) {
				return
			}
		}
	}
}

// An offsetSet has a bit for each byte of a source.
type offsetSet []uint64

func newOffsetSet(s *Source) offsetSet { return make(offsetSet, len(s.Text)/64+1) }

func (s offsetSet) add(offset int) { s[offset/64] |= 1 << (offset % 64) }

// has reports whether offset is in s, which may be nil.
func (s offsetSet) has(offset int) bool { return s != nil && s[offset/64]>>(offset%64)&1 != 0 }

// hasAny reports whether s has an offset from start up to end.
func (s offsetSet) hasAny(start, end int) bool {
	for start < end {
		if word := s[start/64] >> (start % 64); word != 0 {
			return start+bits.TrailingZeros64(word) < end
		}
		start += 64 - start%64
	}
	return false
}
