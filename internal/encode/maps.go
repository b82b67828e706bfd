package encode

import (
	"reflect"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
)

// A map's values are copied out, its names sorted (sort.go), and then both are written. Maps with keys and
// values of common layouts are read natively, those with string keys with remembered key lists (keylists.go).
// So are those with string keys and values of a few words (mapwords.go). All others are read through
// reflection (mapreflect.go).

// A membersFunc appends the members of the non-empty map at p, the first of them after the byte before.
// The values are at depth.
type membersFunc func(e *state, b []byte, pl *plan, p layout.Pointer, before byte, depth int) []byte

// A memberRun is what the writers of one map's members pass on to each other.
type memberRun struct {
	elem   *plan // of the values
	depth  int   // of the values
	before byte  // the first member
}

func (s *Settings) planMap(pl *plan) {
	key, elem := pl.typ.Key(), pl.typ.Elem()
	namer, native := s.keyNamer(pl.typ)
	mayCodeKeys := s.mayCodeKeys(key, namer)
	native = native && !mayCodeKeys
	if namer == nil && !mayCodeKeys {
		pl.encode = refuseType
		return
	}
	pl.encode = encodeMap
	s.replaceNil(pl, "{}")
	pl.elem = s.elementPlan(elem, false)
	if native {
		pl.members = nativeMembers(key, elem)
	}
	if pl.members == nil {
		m := &reflectedMap{word: layout.WordOf(pl.typ), key: key, nameOf: namer, mayCodeKeys: mayCodeKeys}
		if native && key.Kind() == reflect.String {
			m.viewAsWords(elem)
		}
		pl.members = m.appendMembers
	}
}

// nativeMembers returns nil unless values of type t are laid out as those of one of the stacks.
func nativeMembers(key, t reflect.Type) membersFunc {
	switch kind := t.Kind(); {
	case kind == reflect.Interface && t.NumMethod() == 0 && key.Kind() == reflect.String:
		return func(e *state, b []byte, pl *plan, p layout.Pointer, before byte, depth int) []byte {
			return e.appendAnyMembers(b, layout.MapAt[string, any](p), memberRun{pl.elem, depth, before})
		}
	case kind == reflect.Interface && t.NumMethod() == 0:
		return viewedAs(key, func(m *mapMemory) *stack[any] { return &m.anys })
	case kind == reflect.String && key.Kind() == reflect.String:
		return appendStringMembers
	case kind == reflect.String:
		return viewedAs(key, func(m *mapMemory) *stack[string] { return &m.names })
	case kind == reflect.Slice:
		return viewedAs(key, func(m *mapMemory) *stack[layout.Slice] { return &m.slices })
	case kind == reflect.Pointer || kind == reflect.Map:
		return viewedAs(key, func(m *mapMemory) *stack[layout.Pointer] { return &m.pointers })
	case kind > reflect.Float64:
		return nil
	case t.Size() == 8:
		return viewedAs(key, func(m *mapMemory) *stack[uint64] { return &m.order })
	case t.Size() == 4:
		return viewedAs(key, func(m *mapMemory) *stack[uint32] { return &m.words32 })
	case t.Size() == 1:
		return viewedAs(key, func(m *mapMemory) *stack[byte] { return &m.digits })
	}
	return nil
}

func viewedAs[V any](key reflect.Type, cells func(*mapMemory) *stack[V]) membersFunc {
	if key.Kind() != reflect.String {
		signed := key.Kind() <= reflect.Int64
		return func(e *state, b []byte, pl *plan, p layout.Pointer, before byte, depth int) []byte {
			return appendNumbered(e, b, layout.MapAt[uint64, V](p), signed, cells(e.mapMemory()), memberRun{pl.elem, depth, before})
		}
	}
	return func(e *state, b []byte, pl *plan, p layout.Pointer, before byte, depth int) []byte {
		return appendMembers(e, b, layout.MapAt[string, V](p), cells(e.mapMemory()), memberRun{pl.elem, depth, before})
	}
}

func encodeMap(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
	switch {
	case *layout.At[layout.Pointer](p) == nil:
		return appendNull(b)
	case layout.MapLen(p) == 0:
		return append(b, "{}"...)
	case depth < watchedDepth:
		return append(pl.members(e, b, pl, p, '{', depth+1), '}')
	}
	v := e.enter(b, pl.typ, p, depth)
	b = pl.members(e, b, pl, p, '{', depth+1)
	e.leave(v)
	return append(b, '}')
}

// appendMembers appends the members of m, whose values it copies to cells.
func appendMembers[V any](e *state, b []byte, m map[string]V, cells *stack[V], run memberRun) []byte {
	memory, n := e.maps, len(m)
	keys := memory.keysFor(run.elem)
	list := e.listFor(keys, n)
	if list == nil {
		return appendIterating(e, b, m, cells, nil, run)
	}
	values, found := cells.take(n), memory.order.take(n)
	known := recall(keys, list, m, found, values)
	if known {
		b = e.appendKnown(b, found, keys.labels, layout.Pointer(&values[0]), run)
	}
	memory.order.top -= n
	cells.top -= n
	if known {
		return b
	}
	return appendIterating(e, b, m, cells, list, run)
}

// appendIterating is appendMembers for a map that list, which may be nil, has not helped with.
func appendIterating[V any](e *state, b []byte, m map[string]V, cells *stack[V], list *keyList, run memberRun) []byte {
	memory, n := e.maps, len(m)
	values, names, order := cells.take(n), memory.names.take(n), memory.order.take(n)
	i := 0
	for name, v := range m {
		names[i], values[i] = name, v
		i++
	}
	if list != nil {
		e.learn(memory.keysFor(run.elem), list, names, run.elem.columns)
	}
	e.arrange(order, names, run.elem.columns)
	b = e.appendSorted(b, names, order, layout.Pointer(&values[0]), run)
	memory.order.top -= n
	memory.names.top -= n
	cells.top -= n
	return b
}

// appendNumbered is appendMembers for keys that are 64-bit integers.
func appendNumbered[V any](e *state, b []byte, m map[uint64]V, signed bool, cells *stack[V], run memberRun) []byte {
	const longest = len("-9223372036854775808")
	memory, n := e.maps, len(m)
	values, names, order := cells.take(n), memory.names.take(n), memory.order.take(n)
	digits, i := memory.digits.take(n*longest + number.Room)[:0], 0
	for key, v := range m {
		start := len(digits)
		if signed {
			digits = number.AppendInt(digits, int64(key))
		} else {
			digits = number.AppendUint(digits, key)
		}
		names[i], values[i] = layout.String(digits[start:]), v
		i++
	}
	e.arrange(order, names, run.elem.columns)
	b = e.appendSorted(b, names, order, layout.Pointer(&values[0]), run)
	memory.digits.top -= n*longest + number.Room
	memory.order.top -= n
	memory.names.top -= n
	cells.top -= n
	return b
}

// appendSorted appends the members that have the given names and the values at first, in the given order.
func (e *state) appendSorted(b []byte, names []string, order []uint64, first layout.Pointer, run memberRun) []byte {
	site, elem, depth, before := e.site, run.elem, run.depth, run.before
	for _, i := range order {
		if name := names[i]; len(name) <= shortString { // appendLabel, without its call
			b = append(putShort(put(reserve(b), before), name, &e.quoter), ':')
		} else {
			b = appendLabel(b, before, name, &e.quoter)
		}
		before, e.site = ',', site+1
		if elem.op == opAny {
			b = e.appendAny(b, layout.SliceAt[any](first, len(names))[i], depth)
		} else {
			b = elem.encode(e, b, elem, layout.Add(first, uintptr(i)*elem.size), depth)
		}
	}
	e.site = site
	return b
}

// appendKnown appends the members that have the given keys, whose text is in labels, and the values at first.
func (e *state) appendKnown(b []byte, keys []knownKey, labels []byte, first layout.Pointer, run memberRun) []byte {
	site, elem, depth, before := e.site, run.elem, run.depth, run.before
	for i, k := range keys {
		if isNarrow(k) {
			b = putKnownLabel(reserve(b), before, k, labels)
		} else {
			b = e.appendKnownLabel(b, before, k, labels)
		}
		before, e.site = ',', site+1
		if len(keys) <= mostNamedMembers {
			e.site = memberSite(k, labels)
		}
		if elem.op == opAny {
			b = e.appendAny(b, *layout.Advance(layout.At[any](first), i), depth)
		} else {
			b = elem.encode(e, b, elem, layout.Add(first, uintptr(i)*elem.size), depth)
		}
	}
	e.site = site
	return b
}
