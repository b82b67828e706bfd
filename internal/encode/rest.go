package encode

import (
	"reflect"
	"slices"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/std"
	"github.com/briskjson/json/internal/types"
)

// A restField is a json.Rest, or a map or a RawMessage tagged "embed". Its members follow the struct's own.
type restField struct {
	hops   []types.Hop
	offset uintptr

	// Neither is set for a RawMessage.
	asMap   *plan
	ordered *orderedMembers
}

// planRest returns the restField of a struct that has one. V is its variant, or nil.
func (s *Settings) planRest(all types.Struct, v *types.Variant) *restField {
	f := all.Rest
	t, r := f.Type, &restField{hops: f.Hops, offset: f.Offset}
	if types.IsRest(t) {
		r.ordered = s.planOrderedMembers(all.Fields, v)
	}
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
		r.hops, r.offset = slices.Concat(f.Hops, []types.Hop{{Offset: f.Offset}}), 0
	}
	if t.Kind() == reflect.Map {
		r.asMap = &plan{planKey: planKey{typ: t}} // not shared, because the map's own methods do not apply
		s.planMap(r.asMap)
	}
	return r
}

// appendMembers adds the members, which are at depth, to the object that b ends in.
func (r *restField) appendMembers(e *state, b []byte, p layout.Pointer, depth int) []byte {
	p = types.Locate(p, r.hops, r.offset)
	switch {
	case p == nil:
	case r.ordered != nil:
		return r.ordered.appendTo(e, b, *layout.At[types.Rest](p), depth)
	case r.asMap == nil:
		return e.appendRawMembers(b, *layout.At[[]byte](p), depth)
	case layout.MapLen(p) > 0:
		rest, before := separate(b)
		return r.asMap.members(e, rest, r.asMap, p, before, depth)
	}
	return b
}

func (e *state) appendRawMembers(b, raw []byte, depth int) []byte {
	if len(raw) == 0 {
		return b
	}
	if !scan.Valid(raw) || raw[scan.Blanks(raw, 0)] != '{' {
		e.failAs(nil, std.EmbeddedRaw{Members: raw}, nil)
	}
	if !validAt(raw, depth-1) {
		e.failTooDeep(b)
	}
	b, before := separate(b)
	start := len(b)
	if b = e.appendCompact(b, raw); len(b) == start+len("{}") {
		if before == '{' {
			start++
		}
		return b[:start]
	}
	b[start] = before
	return b[:len(b)-1]
}
