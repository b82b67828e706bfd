package edit

import (
	"fmt"
	"math"
	"slices"
	"unicode"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/jsonpath"
	"github.com/briskjson/json/internal/options"
)

// The two APIs read text that a Doc has checked or made, whatever its own limits are.
var (
	anyPlain   = json.New(json.Config{MaxDepth: math.MaxInt})
	anyRelaxed = json.New(json.Config{MaxDepth: math.MaxInt, Relaxed: true})
)

// index returns v as a part of a Document.
func (d *Doc) index(v value) (json.Value, error) {
	switch {
	case v.open == nil:
		return rootOf(anyPlain.Parse(v.source.plain[v.start:v.end]))
	case d.rules.Has(options.Relaxed):
		return rootOf(anyRelaxed.Parse(v.bytes()))
	}
	return rootOf(anyPlain.Parse(v.bytes()))
}

// A selection is the values that JSONPath has found, as their ascending offsets in root.
type selection struct {
	root    json.Value
	offsets []int64
}

// RFC 9535 keeps repeated results, and a short query can have more than could ever be listed.
const (
	leastResults   = 1 << 24
	resultsPerByte = 16
)

var errResults = fmt.Errorf("%w: the JSONPath selects the same values too many times", json.ErrLimit)

func (d *Doc) selectAll(query string) (s selection, err error) {
	compiled, err := jsonpath.Compile(query)
	if err != nil && len(query) > 1 && unicode.IsLetter(rune(query[1])) {
		return s, badPath(query, dollarNameHint)
	} else if err != nil {
		return s, err
	}
	if s.root, err = d.index(d.root.value); err != nil {
		return s, err
	}
	allowed := leastResults + resultsPerByte*int64(d.size)
	seen := make([]uint64, d.size/64+1)
	for v := range compiled.SelectWithDuplicates(s.root) {
		offset := v.Offset()
		if word, bit := &seen[offset/64], uint64(1)<<(offset%64); *word&bit == 0 {
			*word, s.offsets = *word|bit, append(s.offsets, offset)
		}
		allowed--
		if allowed < 0 {
			return s, errResults
		}
	}
	slices.Sort(s.offsets)
	return s, nil
}

func (s *selection) isRoot() bool { return len(s.offsets) > 0 && s.offsets[0] == 0 }

// An action changes the selected children of a container that lies inside so many others.
type action func(parent *container, positions []int, level int) error

// apply takes the offsets inside v, which is the value at a place, out of s and acts on them.
// It leaves out those inside a value that is selected itself.
func (d *Doc) apply(s *selection, v json.Value, at place, level int, act action) error {
	var parent *container
	var positions []int
	var names map[string]bool
	var err error
	visit := func(i int, name []byte, child json.Value) bool {
		start := child.Offset()
		end := start + int64(len(child.Raw()))
		if s.offsets[0] >= end {
			return true
		}
		switch parent = d.open(at); {
		case s.offsets[0] > start:
			err = d.apply(s, child, d.child(parent, i), level+1, act)
		case parent.isObject():
			if names == nil {
				names = map[string]bool{}
			}
			names[string(name)] = true
		default:
			positions = append(positions, i)
		}
		for len(s.offsets) > 0 && s.offsets[0] < end {
			s.offsets = s.offsets[1:]
		}
		return err == nil && len(s.offsets) > 0
	}
	for i, element := range v.Elements() {
		if !visit(i, nil, element) {
			break
		}
	}
	i := 0
	for name, member := range v.Members() {
		if !visit(i, name, member) {
			break
		}
		i++
	}
	if len(names) > 0 {
		positions = positionsOf(v, names)
	}
	if err != nil || len(positions) == 0 {
		return err
	}
	return act(parent, positions, level)
}

// positionsOf returns the positions of all the members that have one of the names.
func positionsOf(object json.Value, names map[string]bool) (positions []int) {
	i := 0
	for name := range object.Members() {
		if names[string(name)] {
			positions = append(positions, i)
		}
		i++
	}
	return positions
}

func (d *Doc) setSelected(query string, v any) error {
	s, err := d.selectAll(query)
	if err != nil {
		return err
	}
	if s.isRoot() {
		return d.Set("", v)
	}
	c, err := d.encode(v)
	if err != nil || len(s.offsets) == 0 {
		return err
	}
	height := c.value.height()
	return d.finish(d.apply(&s, s.root, d.rootPlace(), 0, func(parent *container, positions []int, level int) error {
		err := d.deepen(level + 1 + height)
		for i := 0; err == nil && i < len(positions); i++ {
			err = d.replace(d.child(parent, positions[i]), c)
		}
		return err
	}))
}

func (d *Doc) deleteSelected(query string) error {
	s, err := d.selectAll(query)
	if err != nil || len(s.offsets) == 0 {
		return err
	}
	if s.isRoot() {
		return badPath(query, wholeValueStays)
	}
	return d.finish(d.apply(&s, s.root, d.rootPlace(), 0, func(parent *container, positions []int, _ int) error {
		d.removeAll(parent, positions, nil)
		return nil
	}))
}
