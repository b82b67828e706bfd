package decode

import (
	"maps"
	"math"
	"reflect"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

// entries is what a map's plan knows besides its elements.
type entries struct {
	key  *plan
	keys *bufferType

	// insert adds the first n keys and elements to the map at dst, which it makes if it is nil.
	// It returns by how many entries the map has grown.
	insert inserter

	// Two keys that differ as Go values differ as names too, so counting entries finds duplicate names.
	keysTellNames bool
}

func (c *compiler) compileMap(p *plan) {
	t := p.typ
	p.address = layout.WordOf(reflect.PointerTo(t))
	key := c.keyPlan(t.Key())
	if key == nil {
		p.decode = decodeNilMap
		return
	}
	p.decode, p.elem, p.elems = decodeMap, c.inline(t.Elem(), roleValue), c.bufferType(reflect.SliceOf(t.Elem()))
	if c.Has(options.MergeEntries) {
		p.decode = decodeMergedMap
	} else if c.codesKeys(t.Key()) {
		p.decode = decodeMapWithCodedKeys
	}
	k := t.Key().Kind()
	p.entries = &entries{key, c.bufferType(reflect.SliceOf(t.Key())), inserterFor(t), k == reflect.String || isSigned(k) || isUnsigned(k)}
}

// keyPlan returns nil for a type that cannot be a key.
func (c *compiler) keyPlan(t reflect.Type) *plan {
	switch k := t.Kind(); {
	case c.Has(options.AnyKeyType), hasTextMethod(t), c.codesKeys(t):
		return c.plan(planKey{t, allMethods, roleKey})
	case k == reflect.String:
		return c.plan(planKey{t, noMethods, roleKey})
	case isSigned(k), isUnsigned(k):
		p := c.newPlan(t, nil)
		p.decode = decodeIntegerKey
		c.wrapType(p, planKey{t, noMethods, roleKey})
		return p
	}
	return nil
}

type inserter func(p *plan, dst layout.Pointer, keys, elems *layout.Slice, n int) (added int)

func inserterFor(t reflect.Type) inserter {
	if t.Key() == reflect.TypeFor[string]() {
		switch t.Elem() {
		case reflect.TypeFor[any]():
			return insertAs[any]
		case reflect.TypeFor[string]():
			return insertAs[string]
		case reflect.TypeFor[bool]():
			return insertAs[bool]
		case reflect.TypeFor[int]():
			return insertAs[int]
		case reflect.TypeFor[int64]():
			return insertAs[int64]
		case reflect.TypeFor[float64]():
			return insertAs[float64]
		case reflect.TypeFor[[]string]():
			return insertAs[[]string]
		}
	}
	return insertByReflection
}

func insertAs[V any](_ *plan, dst layout.Pointer, keys, elems *layout.Slice, n int) (added int) {
	m := *layout.At[map[string]V](dst)
	isNew := m == nil
	if isNew {
		m = make(map[string]V, n)
	}
	values, before := layout.SliceAt[V](elems.Data, n), len(m)
	for i, key := range layout.SliceAt[string](keys.Data, n) {
		m[key] = values[i]
	}
	if isNew && isOversized(len(m), n) {
		m = refitted(m)
	}
	if isNew {
		*layout.At[map[string]V](dst) = m
	}
	return len(m) - before
}

// isOversized reports whether a map that was made for so many members has, through duplicate names,
// so few entries that it would pin far more than it needs.
func isOversized(entries, members int) bool { return members > 8 && entries < members/2 }

func refitted[V any](m map[string]V) map[string]V {
	fitted := make(map[string]V, len(m))
	maps.Copy(fitted, m)
	return fitted
}

func insertByReflection(p *plan, dst layout.Pointer, keys, elems *layout.Slice, n int) (added int) {
	m := layout.ValueAt(p.address, dst)
	isNew := m.IsNil()
	if isNew {
		m.Set(reflect.MakeMapWithSize(p.typ, n))
	}
	keys.Len, elems.Len = n, n
	keyList, elemList, before := p.entries.keys.value(keys), p.elems.value(elems), m.Len()
	for i := range n {
		m.SetMapIndex(keyList.Index(i), elemList.Index(i))
	}
	if isNew && isOversized(m.Len(), n) {
		fitted := reflect.MakeMapWithSize(p.typ, m.Len())
		for entry := m.MapRange(); entry.Next(); {
			fitted.SetMapIndex(entry.Key(), entry.Value())
		}
		m.Set(fitted)
	}
	return m.Len() - before
}

// decodeNilMap reads what is not an object, or anything if the key type is unsupported.
func decodeNilMap(d *decoder, p *plan, i int, dst layout.Pointer) int {
	if peekWord(d.data, i) == nullWord {
		*layout.At[layout.Pointer](dst) = nil
		return i + len("null")
	}
	return d.mismatch(p.typ, i)
}

// Elements of more than maxSmallElement bytes enter their map whenever maxGathered bytes of them have gathered.
// Otherwise a few bytes of input for each would fill much scratch memory, even if all had one name.
const (
	maxSmallElement = 32
	maxGathered     = 8 << 10
)

// batchSize returns how many entries gather before they are inserted.
func (p *plan) batchSize() int {
	switch {
	case p.callsUser:
		return 1
	case p.elem.size > maxSmallElement:
		return max(maxGathered/int(p.elem.size), 1)
	}
	return math.MaxInt
}

// decodeMap gathers entries, each starting from zero, and then inserts them. So most maps are made at their size.
func decodeMap(d *decoder, p *plan, i int, dst layout.Pointer) int {
	if scan.Peek(d.data, i) != '{' {
		return decodeNilMap(d, p, i, dst)
	}
	e := p.entries
	if d.rejectsNames && !e.keysTellNames && !d.check() {
		return stop
	}
	keys, elems := d.borrow(e.keys, e.key.exposed), d.borrow(p.elems, p.elem.exposed)
	n, members, added, batchSize := 0, 0, 0, p.batchSize()
	if p.callsUser {
		e.insert(p, dst, &keys.Slice, &elems.Slice, 0) // a user's function finds the map there
		if elems.Cap == 0 {
			p.elems.value(&elems.Slice).Grow(1)
		}
	}
	i, more := d.open(i, '}')
	for ; more; members++ {
		keyAt, elemAt, start, kept := e.keys.slot(&keys.Slice, n), p.elems.slot(&elems.Slice, n), i, false
		if e.key.kind == kindString && scan.Peek(d.data, i) == '"' { // such a key has no fault of its own
			*layout.At[string](keyAt), i = d.readKey(i, members)
			if i = d.colon(i); i > 0 {
				i = p.elem.decode(d, p.elem, i, elemAt)
				kept = i > 0 || d.flags.Has(options.ContinueAfterErrors)
			}
		} else {
			i, kept = d.decodeEntry(p, i, keyAt, elemAt)
		}
		i, more = d.advance(start, i, '}')
		if !kept {
			e.keys.zero(&keys.Slice, n)
			p.elems.zero(&elems.Slice, n)
			continue
		}
		n++
		if n == batchSize && more {
			added += e.insert(p, dst, &keys.Slice, &elems.Slice, n)
			e.keys.clearFirst(&keys.Slice, n)
			p.elems.clearFirst(&elems.Slice, n)
			n = 0
		}
	}
	added += e.insert(p, dst, &keys.Slice, &elems.Slice, n)
	d.discard(e.keys, keys, n, e.key.exposed)
	d.discard(p.elems, elems, n, p.elem.exposed)
	if i > 0 && d.hasDuplicates(added, members) {
		return stop
	}
	return i
}

// decodeEntry reads the member at i. It is not kept if its key has a fault.
func (d *decoder) decodeEntry(p *plan, i int, keyAt, elemAt layout.Pointer) (end int, kept bool) {
	if scan.Peek(d.data, i) != '"' {
		return stop, false
	}
	key, elem := p.entries.key, p.elem
	keyFirst := d.flags.Has(options.AnyKeyType) // the order decides which error wins
	faults, keyEnd := d.faultCount, 0
	if keyFirst {
		keyEnd = key.decode(d, key, i, keyAt)
	} else {
		keyEnd = text.End(d.data, i+1)
	}
	end = d.colon(keyEnd)
	if end < 0 || d.faultCount != faults {
		return d.skip(end), false
	}
	end = elem.decode(d, elem, end, elemAt)
	if keyFirst || end < 0 {
		return end, keyFirst
	}
	if faults = d.faultCount; key.decode(d, key, i, keyAt) < 0 {
		return stop, false
	}
	return end, d.faultCount == faults
}

// refuseInterfaceKey reads a key of an interface type with methods.
func refuseInterfaceKey(d *decoder, p *plan, i int, _ layout.Pointer) int {
	return d.refuse(fault.InterfaceKey, p.typ, i)
}

// decodeIntegerKey reads a key without options.AnyKeyType.
func decodeIntegerKey(d *decoder, p *plan, i int, dst layout.Pointer) int {
	if end := d.storeBareNumber(p, i, dst); end > 0 {
		return end
	}
	content, end := d.unquote(i)
	if end > 0 && !parseNumeric(p.typ, content, dst) {
		d.note(fault.Fault{Code: fault.BadIntegerKey, Offset: i, End: end, Type: p.typ, Literal: string(content)})
	}
	return end
}
