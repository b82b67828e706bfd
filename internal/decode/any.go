package decode

import (
	"reflect"

	"github.com/briskjson/json/internal/dialect"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
)

// A member is a map entry on its way into a map[string]any.
type member struct {
	name  string
	value any
}

// readAny builds the value at i from maps, slices, strings, numbers and bools.
func (d *decoder) readAny(i int) (v any, end int) {
	data := d.data
	switch peek(data, i) {
	case '"':
		s, end := d.readString(i)
		return d.boxString("", s, end), end
	case '{':
		return d.readObject(i)
	case '[':
		return d.readArray(i)
	case 't':
		if peekWord(data, i) == trueWord {
			return true, i + len("true")
		}
	case 'f':
		if peekWord(data, i) == falsWord && peek(data, i+4) == 'e' {
			return false, i + len("false")
		}
	case 'n':
		if peekWord(data, i) == nullWord {
			return nil, i + len("null")
		}
	default:
		if v, end = d.boxNumber(data, i, d.Numbers); end < 0 {
			return d.outOfRange(i)
		}
		return v, end
	}
	return nil, stop
}

// outOfRange handles what is no float64: a number that is too large, or invalid input.
func (d *decoder) outOfRange(i int) (v any, end int) {
	if end = number.End(d.data, i); end < 0 {
		return nil, stop
	}
	offset := end + 1
	if dialect.V2 {
		v, offset = 0.0, end
	}
	d.saveTypeError(i, "number "+string(d.data[i:end]), reflect.TypeFor[float64](), offset, nil)
	return v, end
}

func (d *decoder) readObject(i int) (any, int) {
	base := len(d.members)
	i, more := d.open(i, '}')
	for more {
		var m member
		if peek(d.data, i) != '"' {
			i = stop
			break
		}
		m.name, i = d.readString(i)
		m.value, i = d.readAny(d.colon(i))
		if len(d.members) == cap(d.members) {
			d.members = grown(&d.scratch, d.members)
		}
		d.members = append(d.members, m)
		i, more = d.advance(i, '}')
	}
	members := d.members[base:]
	object := make(map[string]any, len(members))
	for k := range members {
		object[members[k].name] = members[k].value
	}
	if isOversized(len(object), len(members)) {
		object = refitted(object)
	}
	clear(members)
	d.members = d.members[:base]
	return object, i
}

func (d *decoder) readArray(i int) (any, int) {
	i, more := d.open(i, ']')
	if !more {
		return emptyArray, i
	}
	base := len(d.elements)
	for more {
		var v any
		v, i = d.readAny(i)
		if len(d.elements) == cap(d.elements) {
			d.elements = grown(&d.scratch, d.elements)
		}
		d.elements = append(d.elements, v)
		i, more = d.advance(i, ']')
	}
	elements := d.elements[base:]
	array := boxArray(elements)
	clear(elements)
	d.elements = d.elements[:base]
	return array, i
}

// emptyArray serves every empty array: it has no element to change.
var emptyArray any = []any{}

// boxArray returns a copy of elements as an interface. A short one shares an allocation with its box.
func boxArray(elements []any) any {
	var box *[]any
	switch len(elements) {
	case 1:
		both := &boxedArray[[1]any]{elements: [1]any(elements)}
		both.box, box = both.elements[:], &both.box
	case 2:
		both := &boxedArray[[2]any]{elements: [2]any(elements)}
		both.box, box = both.elements[:], &both.box
	case 3:
		both := &boxedArray[[3]any]{elements: [3]any(elements)}
		both.box, box = both.elements[:], &both.box
	default:
		array := make([]any, len(elements))
		copy(array, elements)
		return array
	}
	return boxedLike(emptyArray, layout.Pointer(box))
}

type boxedArray[A any] struct {
	box      []any
	elements A
}
