package decode

import (
	"reflect"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/scan"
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
	switch { // a scalar's plan is complete at once
	case r != roleValue:
	case p.elem.kind == kindString:
		p.decode = decodeStringPointer
	case p.elem.kind == kindInt64:
		p.decode = decodeInt64Pointer
	case p.elem.kind == kindBool:
		p.decode = decodeBoolPointer
	}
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
		return func() layout.Pointer { return layout.Pointer(new(string)) }
	case k == reflect.Bool:
		return func() layout.Pointer { return layout.Pointer(new(bool)) }
	case isNumeric(k) && t.Size() == 8:
		return func() layout.Pointer { return layout.Pointer(new(uint64)) }
	case isNumeric(k) && t.Size() == 4:
		return func() layout.Pointer { return layout.Pointer(new(uint32)) }
	}
	return func() layout.Pointer { return reflect.New(t).UnsafePointer() }
}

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

// Optional members are mostly pointers to scalars. These plans fill a nil one with a value of the right kind
// in one call, and leave all else to decodePointer.

func decodeStringPointer(d *decoder, p *plan, i int, dst layout.Pointer) (end int) {
	pointer := layout.At[*string](dst)
	if *pointer != nil || scan.Peek(d.data, i) != '"' {
		return decodePointer(d, p, i, dst)
	}
	s := new(string)
	*pointer = s
	*s, end = d.readString(i)
	return end
}

func decodeInt64Pointer(d *decoder, p *plan, i int, dst layout.Pointer) int {
	pointer := layout.At[*int64](dst)
	v, end := number.Int(d.data, i)
	if *pointer != nil || end < 0 {
		return decodePointer(d, p, i, dst)
	}
	*pointer = new(v)
	return end
}

func decodeBoolPointer(d *decoder, p *plan, i int, dst layout.Pointer) int {
	pointer := layout.At[*bool](dst)
	v, end := readBool(d.data, i)
	if *pointer != nil || end < 0 {
		return decodePointer(d, p, i, dst)
	}
	*pointer = new(v)
	return end
}
