package decode

import (
	"reflect"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
)

func (c *compiler) compilePointer(p *plan, r role) {
	elem := p.typ.Elem()
	p.decode, p.allocate = decodePointer, allocator(elem)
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

// decodeAny is the plan of interfaces without methods.
func decodeAny(d *decoder, p *plan, i int, dst layout.Pointer) int {
	place := layout.At[any](dst)
	if *place != nil {
		if end, done := d.decodeHeld(p, i, dst, *place); done {
			return end
		}
	}
	v, end := d.readAny(i)
	if v != nil || options.Toolchain.Has(options.ClearInterfaceOnError) || peek(d.data, i) == 'n' { // before V2, a number out of range changes nothing
		*place = v
	}
	return end
}

// decodeInterface is the plan of interfaces with methods, which only take null or lead to a pointer.
func decodeInterface(d *decoder, p *plan, i int, dst layout.Pointer) int {
	place := layout.ValueAt(p.address, dst)
	if end, done := d.decodeHeld(p, i, dst, place.Interface()); done {
		return end
	}
	first := peek(d.data, i)
	if options.Toolchain.Has(options.ClearInterfaceOnError) || first == 'n' {
		place.SetZero()
	}
	if !options.Toolchain.Has(options.ClearInterfaceOnError) {
		if startsNumber(first) {
			if v, end := d.readAny(i); v == nil { // being out of range comes first
				return end
			}
		}
		return d.mismatch(p.typ, i, nil)
	}
	end := d.skip(i)
	if end > 0 && first != 'n' {
		d.saveTypeError(i, fault.KindName(first), p.typ, i, nil)
	}
	return end
}

// decodeHeld decodes through the pointer that the interface at dst holds. It is not done if the
// interface itself is to be replaced.
func (d *decoder) decodeHeld(p *plan, i int, dst layout.Pointer, held any) (end int, done bool) {
	t, address := d.settings.targetOf(held)
	if t == nil {
		return 0, false
	}
	elem := t.plan.typ.Kind()
	if elem != reflect.Pointer && peek(d.data, i) == 'n' || elem == reflect.Interface && address == dst {
		return 0, false
	}
	if d.chainAt != i {
		d.chainAt, d.chainLength = i, 0
	}
	if d.chainLength++; d.chainLength > options.StandardDepth { // interfaces that hold pointers to each other
		return d.mismatch(p.typ, i, nil), true
	}
	end = t.plan.decode(d, t.plan, i, address)
	d.blameHolder(i, p.typ)
	return end, true
}
