package decode

import (
	"reflect"

	"github.com/briskjson/json/internal/layout"
)

func (c *compiler) compilePointer(p *plan, r role) {
	elem := p.typ.Elem()
	p.decode, p.kind, p.allocate = decodePointer, kindPointer, allocator(elem)
	switch {
	case pointsToItself(p.typ):
		p.elem = &plan{decode: decodeNothing, typ: p.typ}
		return
	case r == roleQuoted && (elem.Kind() == reflect.Pointer || elem.Kind() == reflect.Interface):
		r = roleValue
	case r == roleQuoted:
		p.decode = decodeQuotedPointer
	}
	p.elem = c.pointee(p.typ, r)
}

// pointsToItself detects types such as "type P *P", which have no place for a value.
func pointsToItself(t reflect.Type) bool {
	for ahead := t; ahead.Kind() == reflect.Pointer && ahead.Elem().Kind() == reflect.Pointer; {
		if t, ahead = t.Elem(), ahead.Elem().Elem(); t == ahead {
			return true
		}
	}
	return false
}

// allocator returns a function that makes a zero t. Each is an allocation of its own, so that finalizers
// and weak pointers work.
func allocator(t reflect.Type) func() layout.Pointer {
	switch k := t.Kind(); {
	case k == reflect.String:
		return allocate[string]
	case k == reflect.Bool:
		return allocate[bool]
	case isNumeric(k) && t.Size() == 8:
		return allocate[uint64]
	}
	return func() layout.Pointer { return reflect.New(t).UnsafePointer() }
}

func allocate[T any]() layout.Pointer { return layout.Pointer(new(T)) }

func decodePointer(d *decoder, p *plan, i int, dst layout.Pointer) int {
	pointer := layout.At[layout.Pointer](dst)
	if peekWord(d.data, i) == nullWord {
		*pointer = nil
		return i + len("null")
	}
	if *pointer == nil {
		*pointer = p.allocate()
	}
	end := p.elem.decode(d, p.elem, i, *pointer)
	d.blameHolder(i, p.typ)
	return end
}
