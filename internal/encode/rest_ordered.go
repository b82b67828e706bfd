package encode

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/types"
)

// This file has json.Rest, as the field that holds a struct's other members and as an object of its own.

// orderedMembers is how the members of a Rest are written.
type orderedMembers struct {
	value *plan
	// taken has the names that a reader would give to a field or take for the tag, by their folded form.
	taken map[string][]types.MemberName
}

// planOrderedMembers returns the plan for a Rest beside the given fields. V is their variant, or nil.
func (s *Settings) planOrderedMembers(fields []types.Field, v *types.Variant) *orderedMembers {
	m := &orderedMembers{s.elementPlan(reflect.TypeFor[json.RawMessage](), true), map[string][]types.MemberName{}}
	take := func(name types.MemberName) {
		folded := string(types.AppendFolded(nil, name.Exact))
		m.taken[folded] = append(m.taken[folded], name)
	}
	for _, f := range fields {
		take(types.MemberName{Exact: f.Name, AnyCase: !f.CaseStrict && !s.options.Has(options.CaseSensitive)})
	}
	if v != nil {
		for _, each := range append([]*types.Variant{v}, v.Others...) {
			take(s.TagName(each))
		}
	}
	return m
}

// appendTo adds the members, whose values are at depth, to the object that b ends in.
func (m *orderedMembers) appendTo(e *state, b []byte, members types.Rest, depth int) []byte {
	for i := range members {
		before, member := byte(','), &members[i]
		if i == 0 {
			b, before = separate(b)
		}
		b = appendLabel(b, before, member.Name, &e.quoter)
		if m.isTaken(member.Name) {
			err := fmt.Errorf("the member %.100q has the name of a field or of a union's tag", member.Name)
			e.fail(e.placed(b, e.offset(b), "Rest", err))
		}
		b = m.value.encode(e, reserve(b), m.value, layout.Pointer(&member.Value), depth)
	}
	return b
}

func (m *orderedMembers) isTaken(name string) bool {
	var room [64]byte
	return len(m.taken) > 0 && slices.ContainsFunc(m.taken[string(types.AppendFolded(room[:0], name))], func(taken types.MemberName) bool {
		return taken.Matches(name)
	})
}

// planOrderedObject completes the plan of a Rest that is a value of its own. A nil one is written as a nil map is.
func (s *Settings) planOrderedObject(pl *plan) {
	m, nilAsEmpty := s.planOrderedMembers(nil, nil), s.options.Has(options.NilAsEmpty)
	pl.ignoresMethods = true
	pl.encode = func(e *state, b []byte, _ *plan, p layout.Pointer, depth int) []byte {
		members := *layout.At[types.Rest](p)
		if members == nil && !nilAsEmpty {
			return appendNull(b)
		}
		depth = e.belowValue(b, depth)
		return append(m.appendTo(e, append(b, '{'), members, depth), '}')
	}
}
