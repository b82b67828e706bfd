package decode

import (
	"math"
	"reflect"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
)

// A member is a map entry on its way into a map[string]any.
type member struct {
	name  string
	value any
}

// readAny builds the value at i from maps, slices, strings, numbers and bools.
func (d *decoder) readAny(i int) (v any, end int) {
	data := d.data
	switch scan.Peek(data, i) {
	case '"':
		return d.readBoxedString(i)
	case '{':
		return d.readObject(i)
	case '[':
		return d.readArray(i)
	case 't':
		if peekWord(data, i) == trueWord {
			return true, i + len("true")
		}
	case 'f':
		if peekWord(data, i) == falsWord && scan.Peek(data, i+4) == 'e' {
			return false, i + len("false")
		}
	case 'n':
		if peekWord(data, i) == nullWord {
			return nil, i + len("null")
		}
	default:
		if d.origin.Numbers == options.NumbersFloat64 { // boxNumber and boxWord in line: even the second call costs 5% on arrays of numbers
			if f, end := number.Float64(data, i); end > 0 {
				box := d.takeWord(end)
				*box = math.Float64bits(f)
				return boxedLike(0.0, layout.Pointer(box)), end
			}
		}
		if v, end = d.boxNumber(data, i, d.origin.Numbers); end < 0 {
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
	if d.flags.Has(options.ClearInterfaceOnError) {
		v = 0.0
	}
	return v, d.note(fault.Fault{Code: fault.OverflowInAny, Offset: i, End: end, Type: reflect.TypeFor[float64]()})
}

func (d *decoder) readObject(i int) (any, int) {
	var first [8]member // on the stack they need no write barriers and no clearing
	data, base, n := d.data, len(d.members), 0
	i, more := d.open(i, '}')
	for ; more; n++ {
		var m member
		start := i
		if scan.Peek(data, i) != '"' {
			i = d.stopInside(start, stop, '}')
			break
		}
		m.name, i = d.readKey(i, n)
		if scan.Peek(data, i) == ':' {
			i++
			if scan.Peek(data, i) == ' ' {
				i++
			}
			i = scan.Blanks(data, i)
		} else {
			i = d.colon(i)
		}
		m.value, i = d.readAny(i)
		if n < len(first) {
			first[n] = m
		} else {
			if len(d.members) == cap(d.members) {
				d.members = grown(&d.scratch, d.members)
			}
			d.members = append(d.members, m)
		}
		if scan.Peek(data, i) == ',' {
			i++
			if scan.Peek(data, i) == '\n' {
				i = scan.Spaces(data, i+1)
			}
			i = scan.Blanks(data, i)
		} else {
			i, more = d.advance(start, i, '}')
		}
	}
	object := make(map[string]any, n)
	for k := range min(n, len(first)) {
		object[first[k].name] = first[k].value
	}
	if n > len(first) {
		others := d.members[base:]
		for k := range others {
			object[others[k].name] = others[k].value
		}
		if isOversized(len(object), n) {
			object = refitted(object)
		}
		clear(others)
		d.members = d.members[:base]
	}
	if i > 0 && d.hasDuplicates(len(object), n) {
		return nil, stop
	}
	return object, i
}

func (d *decoder) readArray(i int) (any, int) {
	if d.parallel != nil {
		if array, end, done := d.readInParallel(i); done {
			return array, end
		}
	}
	i, more := d.open(i, ']')
	if !more {
		return emptyArray, i
	}
	var first [4]any
	data, base, n := d.data, len(d.elements), 0
	for ; more; n++ {
		var v any
		start := i
		if v, i = d.readAny(i); n < len(first) {
			first[n] = v
		} else {
			if len(d.elements) == cap(d.elements) {
				d.elements = grown(&d.scratch, d.elements)
			}
			d.elements = append(d.elements, v)
		}
		if scan.Peek(data, i) == ',' {
			i = scan.Blanks(data, i+1)
		} else {
			i, more = d.advance(start, i, ']')
		}
	}
	if n <= len(first) {
		return d.boxArray(first[:n]), i
	}
	array, others := make([]any, n), d.elements[base:]
	*(*[len(first)]any)(array) = first
	copy(array[len(first):], others)
	clear(others)
	d.elements = d.elements[:base]
	return array, i
}

// emptyArray serves every empty array: it has no element to change.
var emptyArray any = []any{}

// boxArray returns a copy of one to four elements as an interface.
func (b *blocks) boxArray(elements []any) any {
	if b.mode == options.StringsPacked {
		return joinArray(elements)
	}
	switch len(elements) { // Allocations of a constant size are faster.
	case 1:
		return []any{elements[0]}
	case 2:
		return []any{elements[0], elements[1]}
	case 3:
		return []any{elements[0], elements[1], elements[2]}
	}
	return []any{elements[0], elements[1], elements[2], elements[3]}
}

// joinArray is boxArray in one allocation with the box. Such a slice cannot have a finalizer.
func joinArray(elements []any) any {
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
		both := &boxedArray[[4]any]{elements: [4]any(elements)}
		both.box, box = both.elements[:], &both.box
	}
	return boxedLike(emptyArray, layout.Pointer(box))
}

type boxedArray[A any] struct {
	box      []any
	elements A
}
