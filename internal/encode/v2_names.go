package encode

import (
	"reflect"
	"unicode/utf8"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
	"github.com/briskjson/json/internal/types"
	"github.com/briskjson/json/internal/v2bridge"
)

// This file has the objects in which, by json/v2's rules, a name may be refused: one that comes twice is possible
// only from a key's method, from the repair of invalid UTF-8, and among the members of a field tagged "embed".

// keysMayCollide reports whether two different strings may be written as one name, which is then refused.
func (s *Settings) keysMayCollide() bool {
	return s.options.Has(options.RejectDuplicateNames) && !s.options.Has(options.RejectInvalidUTF8)
}

func (s *Settings) planExactMap(pl *plan) {
	key := pl.typ.Key()
	if m := s.methodOf(key, true); m != noMethod {
		pl.encode, pl.elem = encodeMap, s.elementPlan(pl.typ.Elem(), false)
		s.replaceNil(pl, "{}")
		pl.members = (&reflectedMap{
			word: layout.WordOf(pl.typ), key: key, nameOf: m.exactNamer(key), refusesDuplicates: s.options.Has(options.RejectDuplicateNames),
		}).appendMembers
		return
	}
	if key.Kind() != reflect.String || !s.keysMayCollide() {
		s.planMap(pl)
		return
	}
	usual := pl.guardedBy(func(_ *state, p layout.Pointer, _ int) bool {
		return allKeys(layout.ValueAt(pl.pointerWord, p), utf8.ValidString)
	})
	s.planMap(usual)
}

// guardedBy makes pl leave to json/v2 each value that is not usual. The caller completes the plan for the others.
func (pl *plan) guardedBy(isUsual func(e *state, p layout.Pointer, depth int) bool) *plan {
	usual := &plan{planKey: pl.planKey, size: pl.size}
	pl.encode = func(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
		if !isUsual(e, p, depth) {
			return encodeByV2(e, b, pl, p, depth)
		}
		return usual.encode(e, b, usual, p, depth)
	}
	return usual
}

// allKeys reports whether all keys of m, which are strings, pass the test.
func allKeys(m reflect.Value, test func(string) bool) bool {
	if m.Len() == 0 {
		return true
	}
	key := reflect.New(m.Type().Key()).Elem()
	for entry := m.MapRange(); entry.Next(); {
		key.SetIterKey(entry)
		if !test(key.String()) {
			return false
		}
	}
	return true
}

// exactNamer returns the namer for keys of type t, which have the text method m.
func (m method) exactNamer(t reflect.Type) namer {
	word := layout.WordOf(reflect.PointerTo(t))
	return func(e *state, b []byte, key reflect.Value) string {
		name, failed := e.exactText(m, layout.Pack(word, key.Addr().UnsafePointer()))
		if failed != nil {
			e.restate(append(b, '{'), failed, t)
		}
		return e.keepRepaired(name)
	}
}

// firstDuplicate returns the first place in order whose name has come before, or -1.
func (e *state) firstDuplicate(names []string, order []uint64) int {
	seen := &e.strictMemory().names
	seen.Open()
	defer seen.Close()
	for k, i := range order {
		if !seen.Add(layout.Bytes(names[i])) {
			return k
		}
	}
	return -1
}

// failForDuplicate fails at the second member of one name, which a key of type t has given. B ends after a member.
func (e *state) failForDuplicate(b []byte, name string, t reflect.Type) {
	e.restate(append(b, ','), v2bridge.DuplicateKey{Name: name, Sorted: !e.settings.options.Has(options.UnsortedKeys)}, t)
}

// planExactRest completes the plan of a struct, if that has a restField. A name in there is usual if it is valid
// and cannot be taken for that of a field, whichever options decide about case.
func (s *Settings) planExactRest(pl *plan) bool {
	all := types.Of(pl.typ)
	if all.Rest == nil {
		return false
	}
	folded := map[string]bool{}
	for i := range all.Fields {
		folded[string(types.AppendLooselyFolded(nil, all.Fields[i].Name))] = true
	}
	isUsualName := func(name string) bool {
		var room [64]byte
		return utf8.ValidString(name) && !folded[string(types.AppendLooselyFolded(room[:0], name))]
	}
	var usual *plan
	usual = pl.guardedBy(func(e *state, p layout.Pointer, depth int) bool {
		switch p = types.Locate(p, usual.rest.hops, usual.rest.offset); {
		case p == nil:
			return true
		case usual.rest.asMap != nil:
			return allKeys(reflect.NewAt(usual.rest.asMap.typ, p).Elem(), isUsualName)
		}
		raw := *layout.At[[]byte](p)
		return len(raw) == 0 || validAt(raw, depth) && e.isUsualRaw(raw) && allNames(raw, isUsualName)
	})
	s.planStruct(usual)
	return true
}

// allNames reports whether the valid text raw is an object all of whose names pass the test.
func allNames(raw []byte, test func(string) bool) bool {
	i := scan.Blanks(raw, 0)
	if raw[i] != '{' {
		return false
	}
	for c := scan.Children(raw, i); c.More(); c.Next(scan.SkimValue(raw, c.Value)) {
		if name, _ := text.Content(raw[c.Start:], len(c.Name())); !test(layout.String(name)) {
			return false
		}
	}
	return true
}
