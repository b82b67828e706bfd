package jsonpath

import "github.com/briskjson/json"

// Some queries apply a segment to one container many times: $..a..b once for each level around it, and
// $[0,0][0,0]... twice as often with each segment. A run repeats that work while it stays in proportion to
// the document, which is the usual case and allocates nothing. From then on it records each such visit, and
// repeats only the results.

// revisitsPerByte is how often the segments that revisit may cover the document before their visits are recorded.
const revisitsPerByte = 16

// allowRevisit reports whether v may be visited without a record. It charges v's size, which bounds what
// a selector can do in it. After one refusal it always refuses.
func (m *memory) allowRevisit(v json.Value) bool {
	m.allowance = max(m.allowance-int64(len(v.Raw())), 0)
	return m.allowance > 0
}

// A visit applies a segment to a container.
type visit struct {
	segment   *segment
	container address
}

// A record holds the results of a visit. It is nil if there are none.
type record struct {
	tally
	branches []branch // They are left out inside a filter.
}

// A branch is a child that is a result, or else one that has the results in inner.
type branch struct {
	step  step
	child json.Value
	inner *record
}

// branchTo returns the branch for a child in which the segments have just found something.
func (e *evaluation) branchTo(segments []segment, at step, child json.Value) branch {
	if len(segments) == 0 {
		return branch{at, child, nil}
	}
	return branch{at, child, e.records[visit{&segments[0], addressOf(child)}]}
}

// visitOnce is visit that makes a record the first time, and uses it afterwards.
func (e *evaluation) visitOnce(segments []segment, v json.Value, out *results) bool {
	key := visit{&segments[0], addressOf(v)}
	if known, ok := e.records[key]; ok {
		return known == nil || e.replay(known, out) && out.add(known.tally)
	}
	own := results{yield: out.yield, location: out.location, enough: out.enough, records: out.yield != nil, duplicates: out.duplicates}
	more := e.visit(segments, v, &own)
	var made *record
	switch {
	case own.count == 0:
	case own.location == nil && len(own.branches) == 1 && own.branches[0].inner != nil:
		made = own.branches[0].inner // Without paths, a replay need not pass the levels that have one branch.
	default:
		made = &record{own.tally, own.branches}
	}
	store(&e.records, key, made)
	return out.add(own.tally) && more
}

// replay yields the results in r again, and reports whether to go on.
func (e *evaluation) replay(r *record, out *results) bool {
	more := true
	for i := 0; more && i < len(r.branches); i++ {
		e.work++
		b := &r.branches[i]
		out.location.push(b.step)
		if b.inner == nil {
			more = out.yield(b.child)
		} else {
			more = e.replay(b.inner, out)
		}
		out.location.pop()
	}
	return more
}
