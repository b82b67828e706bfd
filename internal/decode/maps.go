package decode

import (
	"maps"
	"reflect"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/text"
)

// entries is what a map's plan knows besides its elements.
type entries struct {
	key  *plan
	keys *bufferType

	// insert adds the first n keys and elements to the map at dst, which it makes if it is nil.
	insert func(p *plan, dst layout.Pointer, keys, elems *layout.Slice, n int)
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
	p.entries = &entries{key, c.bufferType(reflect.SliceOf(t.Key())), inserter(t)}
}

// keyPlan returns nil for a type that cannot be a key.
func (c *compiler) keyPlan(t reflect.Type) *plan {
	switch k := t.Kind(); {
	case options.Toolchain.Has(options.AnyKeyType), hasTextMethod(t):
		return c.plan(planKey{t, true, roleKey})
	case k == reflect.String:
		return c.plan(planKey{t, false, roleKey})
	case isSigned(k), isUnsigned(k):
		return &plan{decode: decodeIntegerKey, typ: t, size: t.Size()}
	}
	return nil
}

func inserter(t reflect.Type) func(*plan, layout.Pointer, *layout.Slice, *layout.Slice, int) {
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

func insertAs[V any](_ *plan, dst layout.Pointer, keys, elems *layout.Slice, n int) {
	m := *layout.At[map[string]V](dst)
	isNew := m == nil
	if isNew {
		m = make(map[string]V, n)
	}
	values := layout.SliceAt[V](elems.Data, n)
	for i, key := range layout.SliceAt[string](keys.Data, n) {
		m[key] = values[i]
	}
	if isNew && isOversized(len(m), n) {
		m = refitted(m)
	}
	if isNew {
		*layout.At[map[string]V](dst) = m
	}
}

// isOversized reports whether a map that was made for so many members has, through duplicate names,
// so few entries that it would pin far more than it needs.
func isOversized(entries, members int) bool { return members > 8 && entries < members/2 }

func refitted[V any](m map[string]V) map[string]V {
	fitted := make(map[string]V, len(m))
	maps.Copy(fitted, m)
	return fitted
}

func insertByReflection(p *plan, dst layout.Pointer, keys, elems *layout.Slice, n int) {
	m := layout.ValueAt(p.address, dst)
	isNew := m.IsNil()
	if isNew {
		m.Set(reflect.MakeMapWithSize(p.typ, n))
	}
	keys.Len, elems.Len = n, n
	keyList, elemList := p.entries.keys.value(keys), p.elems.value(elems)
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
}

// decodeNilMap reads what is not an object, or anything if the key type is unsupported.
func decodeNilMap(d *decoder, p *plan, i int, dst layout.Pointer) int {
	if peekWord(d.data, i) == nullWord {
		*layout.At[layout.Pointer](dst) = nil
		return i + len("null")
	}
	return d.mismatch(p.typ, i, nil)
}

// decodeMap gathers the entries, each starting from zero, and then inserts them.
func decodeMap(d *decoder, p *plan, i int, dst layout.Pointer) int {
	if peek(d.data, i) != '{' {
		return decodeNilMap(d, p, i, dst)
	}
	e := p.entries
	keys, elems := d.borrow(e.keys, e.key.exposed), d.borrow(p.elems, p.elem.exposed)
	n := 0
	i, more := d.open(i, '}')
	for more {
		keyAt, elemAt, kept := e.keys.slot(&keys.Slice, n), p.elems.slot(&elems.Slice, n), false
		if e.key.kind == kindString && peek(d.data, i) == '"' { // such a key has no error of its own
			*layout.At[string](keyAt), i = d.readString(i)
			if i = d.colon(i); i > 0 {
				i = p.elem.decode(d, p.elem, i, elemAt)
			}
			kept = i > 0
		} else {
			i, kept = d.decodeEntry(p, i, keyAt, elemAt)
		}
		if kept {
			n++
		} else {
			keys.Len, elems.Len = n+1, n+1
			e.keys.value(&keys.Slice).Index(n).SetZero()
			p.elems.value(&elems.Slice).Index(n).SetZero()
		}
		i, more = d.advance(i, '}')
	}
	e.insert(p, dst, &keys.Slice, &elems.Slice, n)
	d.discard(e.keys, keys, n, e.key.exposed)
	d.discard(p.elems, elems, n, p.elem.exposed)
	return i
}

// decodeEntry reads the member at i. It is not kept if its key has an error.
func (d *decoder) decodeEntry(p *plan, i int, keyAt, elemAt layout.Pointer) (end int, kept bool) {
	if peek(d.data, i) != '"' {
		return stop, false
	}
	key, elem := p.entries.key, p.elem
	keyFirst := options.Toolchain.Has(options.AnyKeyType) // the order decides which error wins
	errors, keyEnd := d.errors, 0
	if keyFirst {
		keyEnd = key.decode(d, key, i, keyAt)
	} else {
		keyEnd = text.End(d.data, i+1)
	}
	end = d.colon(keyEnd)
	if end < 0 || d.errors != errors {
		return d.skip(end), false
	}
	end = elem.decode(d, elem, end, elemAt)
	if keyFirst || end < 0 {
		return end, end > 0
	}
	if errors = d.errors; key.decode(d, key, i, keyAt) < 0 {
		return stop, false
	}
	return end, d.errors == errors
}

// refuseInterfaceKey reads a key of an interface type with methods in V2, whose error has the map's path.
func refuseInterfaceKey(d *decoder, p *plan, i int, _ layout.Pointer) int {
	d.saveTypeError(i-1, "string", p.typ, i, nil)
	return d.skip(i)
}

// decodeIntegerKey reads a key before V2.
func decodeIntegerKey(d *decoder, p *plan, i int, dst layout.Pointer) int {
	if end := d.storeBareNumber(p, i, dst); end > 0 {
		return end
	}
	content, end := d.unquote(i)
	if end > 0 && !parseNumeric(p.typ, content, dst) {
		d.saveTypeError(i, "number "+string(content), p.typ, i+1, nil)
	}
	return end
}
