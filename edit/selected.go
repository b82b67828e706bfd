package edit

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/jsonpath"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/rules"
)

// unlimited reads text that a Doc has checked or made, whatever the Doc's own limits are.
var unlimited = json.New(json.Config{MaxDepth: math.MaxInt})

// index returns v as a part of a Document.
func (d *Doc) index(v value) (json.Value, error) {
	return rootOf(unlimited.Parse(d.closed(v).plain()))
}

// An offsetSet has a bit for each byte of a source.
type offsetSet []uint64

func newOffsetSet(s *source) offsetSet { return make(offsetSet, len(s.text)/64+1) }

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

// A selection is the values that a JSONPath has found in root, by their offsets in its source.
type selection struct {
	root     value
	selected offsetSet
	hidden   offsetSet // These are values of members that a later one hides. It is nil if no name is repeated.
}

// RFC 9535 keeps repeated results, and a short query can have more than could ever be listed.
const (
	leastResults   = 1 << 24
	resultsPerByte = 16
)

var errResults = fmt.Errorf("%w: the JSONPath selects the same values too many times", json.ErrLimit)

// selectAll returns what a write by a JSONPath acts on.
func (d *Doc) selectAll(query string) (*selection, error) {
	compiled, err := jsonpath.Compile(query)
	if err != nil {
		return nil, err
	}
	s := &selection{root: d.closed(d.root.value)}
	indexed, err := d.index(s.root)
	if err != nil {
		return nil, err
	}
	s.selected = newOffsetSet(s.root.source)
	allowed := leastResults + resultsPerByte*int64(d.size)
	for v := range compiled.SelectWithDuplicates(indexed) {
		s.selected.add(s.root.start + int(v.Offset()))
		allowed--
		if allowed < 0 {
			return nil, errResults
		}
	}
	if s.isInside(s.root) && hasRepeatedNames(s.root) {
		s.hidden = newOffsetSet(s.root.source)
		err = s.selectHidden(s.root, nil)
	}
	return s, err
}

func hasRepeatedNames(v value) bool {
	var unique rules.Rules
	unique.Set(options.RejectDuplicateNames, true)
	return unique.Check(v.plain()) != nil
}

// isInside reports whether a value inside v is selected, and v itself is not.
func (s *selection) isInside(v value) bool {
	return !s.selected.has(v.start) && s.selected.hasAny(v.start, v.end)
}

// selectHidden marks the hidden members in v. It also selects what lies at the same place as a selected value, in
// those members and in the given values that v hides, since a filter may have passed that over.
func (s *selection) selectHidden(v value, hiddenByV []value) error {
	type group struct {
		last   span
		hidden []value
	}
	groups := map[childKey]*group{} // There is one for each name or index that has something selected.
	var order []*group
	for key, child := range v.children() {
		g := groups[key]
		if g == nil && s.selected.hasAny(child.value, child.end) {
			g = new(group)
			groups[key], order = g, append(order, g)
		}
		if g != nil {
			g.last = child
		}
	}
	for _, container := range append(hiddenByV, v) {
		for key, child := range container.children() {
			g := groups[key]
			if g == nil || child == g.last {
				continue
			}
			if err := checkSameName(v.source.label(child), v.source.label(g.last)); err != nil {
				return err
			}
			s.hidden.add(child.value)
			if s.selected.has(g.last.value) {
				s.selected.add(child.value)
			} else if v.source.plain[child.value] == v.source.plain[g.last.value] {
				g.hidden = append(g.hidden, v.source.value(child))
			}
		}
	}
	for _, g := range order {
		if last := v.source.value(g.last); s.isInside(last) {
			if err := s.selectHidden(last, g.hidden); err != nil {
				return err
			}
		}
	}
	return nil
}
