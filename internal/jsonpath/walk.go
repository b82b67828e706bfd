package jsonpath

import (
	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/layout"
)

// A segment applies its selectors to a value, or to a value and all that is inside it.
type segment struct {
	selectors []selector
	descends  bool
	revisits  bool // What comes before the segment can lead it to the same value more than once.
}

type selectorKind uint8

const (
	byName selectorKind = iota
	byIndex
	bySlice
	byFilter // With no filter, this is the wildcard.
)

type selector struct {
	kind   selectorKind
	name   string
	serial int // This numbers the selectors that have a name.
	index  int64
	slice  slice
	filter expression
}

type slice struct {
	start, end, step int64
	hasStart, hasEnd bool
}

// An evaluation is the state of one run of a Path.
type evaluation struct {
	root   json.Value
	fixed  []operand
	inputs []input    // A standalone filter has these in place of a root.
	seen   []Sighting // A standalone filter notes here which names it has found, by their serials.
	memory

	// work counts the children that the run has looked at and the bytes that it has converted or compared.
	// Tests hold it to the documented bounds.
	work int
}

// walk sends all that the segments select in v to out. Like the functions below it reports whether to go on.
// Every call below it is for a value further inside, so the document's depth bounds the stack.
func (e *evaluation) walk(segments []segment, v json.Value, out *results) bool {
	switch {
	case len(segments) == 0:
		return (out.yield == nil || out.yield(v)) && out.add(tally{1, v})
	case !isContainer(v):
		return true
	case segments[0].revisits && !e.allowRevisit(v):
		return e.visitOnce(segments, v, out)
	}
	return e.visit(segments, v, out)
}

func isContainer(v json.Value) bool { return v.Kind() == json.KindArray || v.Kind() == json.KindObject }

func (e *evaluation) visit(segments []segment, v json.Value, out *results) bool {
	return e.selectIn(segments, v, out) && (!segments[0].descends || e.walkChildren(segments, v, nil, out))
}

// selectIn applies the selectors of the first segment to the container v.
func (e *evaluation) selectIn(segments []segment, v json.Value, out *results) bool {
	rest, more := segments[1:], true
	for i := 0; more && i < len(segments[0].selectors); i++ {
		switch s := &segments[0].selectors[i]; s.kind {
		case byName:
			e.work += v.Len()
			if out.duplicates {
				more = e.walkDuplicates(rest, v, s.name, out)
			} else {
				member := v.Field(s.name)
				if e.seen != nil {
					e.seen[s.serial].note(member.Kind() != json.KindMissing)
				}
				more = e.walkChild(rest, nameStep(s.name), member, out)
			}
		case byIndex:
			length := int64(v.Len())
			at := int(position(s.index, length, -1, length))
			more = e.walkChild(rest, step{index: at}, v.Index(at), out)
		case bySlice:
			more = v.Kind() != json.KindArray || e.walkSlice(rest, v, s.slice, out)
		case byFilter:
			more = e.walkChildren(rest, v, s.filter, out)
		}
	}
	return more
}

// walkDuplicates walks on from each member of v that has the given name.
func (e *evaluation) walkDuplicates(segments []segment, v json.Value, name string, out *results) bool {
	for own, member := range v.Members() {
		if string(own) == name && !e.walkChild(segments, nameStep(name), member, out) {
			return false
		}
	}
	return true
}

// position turns an index that may count from the end of an array into one that counts from its start,
// and keeps that between lowest and highest.
func position(index, length, lowest, highest int64) int64 {
	if index < 0 {
		index += length
	}
	return min(max(index, lowest), highest)
}

func (e *evaluation) walkChild(segments []segment, at step, child json.Value, out *results) bool {
	e.work++
	switch {
	case child.Kind() == json.KindMissing:
		return true
	case out.location == nil && !out.records:
		return e.walk(segments, child, out)
	}
	before := out.count
	out.location.push(at)
	more := e.walk(segments, child, out)
	out.location.pop()
	if out.records && out.count > before {
		out.branches = append(out.branches, e.branchTo(segments, at, child))
	}
	return more
}

// walkChildren walks on from each child of v that passes the filter, if there is one.
//
// The last segment of a query lists hidden members too, as any loop over members does. But no query leads into
// one, and none counts inside a filter, since decoding would not see what is there.
func (e *evaluation) walkChildren(segments []segment, v json.Value, filter expression, out *results) bool {
	for i, element := range v.Elements() {
		if e.passes(filter, element) && !e.walkChild(segments, step{index: i}, element, out) {
			return false
		}
	}
	takesHidden, last := out.duplicates || len(segments) == 0 && out.yield != nil, lastMembers{object: v}
	for name, member := range v.Members() {
		isDeadEnd := len(segments) > 0 && member.Len() == 0 // In a descent, most members are.
		if isDeadEnd && filter == nil || !isDeadEnd && !takesHidden && last.hide(name, member) {
			e.work++
			continue
		}
		if e.passes(filter, member) && !e.walkChild(segments, step{name, isName}, member, out) {
			return false
		}
	}
	return true
}

// lastMembers knows the last member of each name in an object.
type lastMembers struct {
	object  json.Value
	offsets map[string]int64 // A wide object gets this on the first use.
}

// hide reports whether a later member has the name of the given one.
func (l *lastMembers) hide(name []byte, member json.Value) bool {
	const mostSearched = 64
	if l.offsets == nil {
		if l.object.Len() <= mostSearched {
			return l.object.Field(layout.String(name)).Offset() != member.Offset()
		}
		l.offsets = make(map[string]int64, l.object.Len())
		for name, member := range l.object.Members() {
			l.offsets[layout.String(name)] = member.Offset()
		}
	}
	return l.offsets[string(name)] != member.Offset()
}

func (e *evaluation) passes(filter expression, v json.Value) bool {
	e.work++
	return filter == nil || filter.evaluate(e, v).isTrue()
}

func (e *evaluation) walkSlice(segments []segment, array json.Value, s slice, out *results) bool {
	start, end := s.bounds(int64(array.Len()))
	for i := start; s.step > 0 && i < end || s.step < 0 && i > end; i += s.step {
		if !e.walkChild(segments, step{index: int(i)}, array.Index(int(i)), out) {
			return false
		}
	}
	return true
}

// bounds returns the first index of s in an array, and the one at which it stops.
func (s slice) bounds(length int64) (start, end int64) {
	lowest, highest := int64(0), length
	start, end = lowest, highest
	if s.step < 0 {
		lowest, highest = -1, length-1
		start, end = highest, lowest
	}
	if s.hasStart {
		start = position(s.start, length, lowest, highest)
	}
	if s.hasEnd {
		end = position(s.end, length, lowest, highest)
	}
	return start, end
}
