package decode

import (
	"math"
	"reflect"
	"slices"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
)

func (c *compiler) compileSlice(p *plan) {
	p.decode, p.elems, p.elem = decodeSlice, c.bufferType(p.typ), c.inline(p.typ.Elem(), roleValue)
	switch {
	case p.typ.Elem().Kind() == reflect.Uint8:
		p.decode = decodeBytes
	case p.elem.kind == kindInt64, p.elem.kind == kindFloat64:
		p.decode = decodeNumbers
	}
}

// nothing is what empty slices point to.
var nothing struct{}

// decodeSlice merges into the elements that a slice has room for. A slice without room gathers
// its elements in scratch memory.
func decodeSlice(d *decoder, p *plan, i int, dst layout.Pointer) int {
	s := layout.At[layout.Slice](dst)
	if peek(d.data, i) != '[' {
		if peekWord(d.data, i) == nullWord {
			*s = layout.Slice{}
			return i + len("null")
		}
		return d.mismatch(p.typ, i, nil)
	}
	i, more := d.open(i, ']')
	if !more {
		*s = layout.Slice{Data: layout.Pointer(&nothing)}
		return i
	}
	into, oldLen, start, elem, t := s, s.Len, i, p.elem, p.elems
	var borrowed *buffer
	if s.Cap == 0 && !elem.exposed {
		borrowed = d.borrow(t, false)
		into = &borrowed.Slice
	}
	n := 0
	for ; more; n++ {
		if n >= into.Cap {
			if room := d.expected(t, n, start, i); borrowed != nil && n > 0 && t.size(n+room) > maxBufferSize {
				d.outgrow(t, s, borrowed, room)
				into, borrowed = s, nil
			} else {
				t.grow(into, n, room)
			}
		}
		i = elem.decode(d, elem, i, layout.Add(into.Data, uintptr(n)*t.elemSize))
		if data := d.data; peek(data, i) == ',' {
			if i++; peek(data, i) == '\n' {
				if i++; peek(data, i) == ' ' {
					i = scan.Spaces(data, i)
				}
			}
			i = scan.Blanks(data, i)
		} else {
			i, more = d.advance(i, ']')
		}
	}
	switch {
	case borrowed != nil:
		d.settle(t, s, borrowed, n, i)
	case i < 0 && !options.Toolchain.Has(options.ContinueAfterErrors):
		s.Len = min(max(n, oldLen), s.Cap)
	default:
		s.Len = min(n, s.Cap) // a user's method may have replaced the slice
	}
	return i
}

// expected returns how many elements to make room for after n that took the input from start to i.
// A large array often fills the rest of the input, so that bounds it; else it grows at most threefold.
func (d *decoder) expected(t *bufferType, n, start, i int) int {
	if t.size(n) < maxBufferSize/4 {
		return n
	}
	fitting := float64(n) * float64(d.inputEnd-i) / float64(i-start)
	return n/8 + int(max(min(fitting, 2*float64(n)), 0))
}

// decodeNumbers is decodeSlice for elements of 64 bits, without a call through the plan for each.
func decodeNumbers(d *decoder, p *plan, i int, dst layout.Pointer) int {
	s, data := layout.At[[]uint64](dst), d.data
	if peek(data, i) != '[' {
		return decodeSlice(d, p, i, dst)
	}
	if cap(*s) > 0 {
		if end := d.refillNumbers(s, p.elem.kind == kindFloat64, i); end > 0 {
			return end
		}
		return decodeSlice(d, p, i, dst)
	}
	i, more := d.open(i, ']')
	if !more {
		*s = []uint64{}
		return i
	}
	n, isFloat := 0, p.elem.kind == kindFloat64
	for ; more; n++ {
		var word uint64
		var end int
		if isFloat {
			v, after := number.Float64(data, i)
			word, end = math.Float64bits(v), after
		} else {
			v, after := number.Int(data, i)
			word, end = uint64(v), after
		}
		if end < 0 {
			word, end = 0, d.numberMismatch(p.elem.typ, i)
		}
		if n == len(d.numbers) {
			d.numbers = grown(&d.scratch, d.numbers)
			d.numbers = d.numbers[:cap(d.numbers)]
		}
		d.numbers[n] = word
		if peek(data, end) == ',' {
			i = scan.Blanks(data, end+1)
		} else {
			i, more = d.advance(end, ']')
		}
	}
	if n > maxSharedWords {
		*s = slices.Clone(d.numbers[:n])
		return i
	}
	words := d.takeWords(n, max(i, 0))
	copy(words, d.numbers)
	*s = words[:n:n]
	return i
}

// refillNumbers reads the array at i into the room that s has. Unless that is one number or more and they all fit
// it returns stop, having written only what decodeSlice will write again.
func (d *decoder) refillNumbers(s *[]uint64, isFloat bool, i int) int {
	if d.depth == 0 {
		return stop
	}
	words, data := (*s)[:cap(*s)], d.data
	for n := range words {
		var word uint64
		if i = scan.Blanks(data, i+1); isFloat {
			v, end := number.Float64(data, i)
			word, i = math.Float64bits(v), end
		} else {
			v, end := number.Int(data, i)
			word, i = uint64(v), end
		}
		if i < 0 {
			break
		}
		if words[n] = word; peek(data, i) == ',' {
			continue
		}
		if i = scan.Blanks(data, i); peek(data, i) == ']' {
			*s = (*s)[:n+1]
			return i + 1
		}
		if peek(data, i) != ',' {
			break
		}
	}
	return stop
}

// decodeArray skips the elements that an array has no room for, and zeroes those that are missing.
func decodeArray(d *decoder, p *plan, i int, dst layout.Pointer) int {
	if peek(d.data, i) != '[' {
		return d.mismatch(p.typ, i, nil)
	}
	n, elem := 0, p.elem
	i, more := d.open(i, ']')
	for ; more; n++ {
		if n < p.length {
			i = elem.decode(d, elem, i, layout.Add(dst, uintptr(n)*elem.size))
		} else {
			i = d.skip(i)
		}
		i, more = d.advance(i, ']')
	}
	if n < p.length && i > 0 {
		for array := layout.ValueAt(p.address, dst); n < p.length; n++ {
			array.Index(n).SetZero()
		}
	}
	return i
}
