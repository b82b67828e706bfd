package encode

import (
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
)

// The two commonest types of map have loops of their own, which copy no values to the heap. There, each copy
// would need a write barrier, and another when it is cleared.

// appendStringMembers is the membersFunc for keys and values that are strings. Where writing a value runs none
// of the user's code, it writes each member as it finds it, and takes all back if the key list lacks one.
func appendStringMembers(e *state, b []byte, pl *plan, p layout.Pointer, before byte, depth int) []byte {
	m, memory := layout.MapAt[string, string](p), e.mapMemory()
	if pl.elem.op != opString || e.quoter.Refuser != nil && !e.settings.options.Has(options.UnsortedKeys) { // the first refusal has to be in its place
		return appendMembers(e, b, m, &memory.names, pl.elem, before, depth)
	}
	keys, n := memory.keysFor(pl.elem), len(m)
	list := e.listFor(keys, n)
	if list != nil {
		known, labels := keys.keysOf(list), keys.labels
		start, next, missing, spare := len(b), before, n, len(known)-n
		for _, k := range known {
			v, ok := m[nameOf(k, labels)]
			if !ok {
				if spare--; spare < 0 {
					break
				}
				continue
			}
			if isNarrow(k) {
				b = putKnownLabel(reserve(b), next, k, labels)
			} else {
				b = reserve(e.appendKnownLabel(b, next, k, labels))
			}
			if next = ','; len(v) <= shortString {
				b = putShort(b, v, &e.quoter)
			} else {
				b = e.quoter.Append(reserveFor(b, len(v)), v)
			}
			if missing--; missing == 0 {
				list.hit()
				return b
			}
		}
		b = b[:start]
	}
	b = appendIterating(e, b, m, memory.names.take(n), memory.order.take(n), list, pl.elem, before, depth)
	memory.order.top -= n
	memory.names.top -= n
	return b
}

// appendAnyMembers is appendMembers for values of type any. Those of a small map wait on the stack.
func (e *state) appendAnyMembers(b []byte, m map[string]any, elem *plan, before byte, depth int) []byte {
	const few = 8
	memory, n := e.mapMemory(), len(m)
	if n > few || elem.op != opAny {
		return appendMembers(e, b, m, &memory.anys, elem, before, depth)
	}
	var values [few]any
	var found [few]knownKey
	keys := memory.keysFor(elem)
	list := e.listFor(keys, n)
	if list == nil || !recall(keys, list, m, found[:n], values[:n]) {
		b = appendIterating(e, b, m, memory.anys.take(n), memory.order.take(n), list, elem, before, depth)
		memory.order.top -= n
		memory.anys.top -= n
		return b
	}
	site, labels := e.site, keys.labels
	for i, k := range found[:n] {
		if isNarrow(k) {
			b = putKnownLabel(reserve(b), before, k, labels)
		} else {
			b = e.appendKnownLabel(b, before, k, labels)
		}
		before, e.site = ',', memberSite(k, labels)
		b = e.appendAny(b, values[i], depth)
	}
	e.site = site
	return b
}
