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
		return appendMembers(e, b, m, &memory.names, memberRun{pl.elem, depth, before})
	}
	keys, n := memory.keysFor(pl.elem), len(m)
	list := e.listFor(keys, n)
	if list != nil {
		known, labels := keys.keysOf(list), keys.labels
		start, next, missing, spare := len(b), before, n, len(known)-n
		for _, k := range known {
			v, ok := m[nameOf(k, labels)]
			if !ok {
				spare--
				if spare < 0 {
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
			missing--
			if missing == 0 {
				list.hit()
				return b
			}
		}
		b = b[:start]
	}
	return appendIterating(e, b, m, &memory.names, list, memberRun{pl.elem, depth, before})
}

// appendAnyMembers is appendMembers for values of type any. Those of a small map wait on the stack.
func (e *state) appendAnyMembers(b []byte, m map[string]any, run memberRun) []byte {
	const few = 8
	memory, n := e.mapMemory(), len(m)
	if n > few || run.elem.op != opAny {
		return appendMembers(e, b, m, &memory.anys, run)
	}
	var values [few]any
	var found [few]knownKey
	keys := memory.keysFor(run.elem)
	list := e.listFor(keys, n)
	if list == nil || !recall(keys, list, m, found[:n], values[:n]) {
		return appendIterating(e, b, m, &memory.anys, list, run)
	}
	site, labels, before := e.site, keys.labels, run.before
	for i, k := range found[:n] {
		if isNarrow(k) {
			b = putKnownLabel(reserve(b), before, k, labels)
		} else {
			b = e.appendKnownLabel(b, before, k, labels)
		}
		before, e.site = ',', memberSite(k, labels)
		b = e.appendAny(b, values[i], run.depth)
	}
	e.site = site
	return b
}
