package decode

import (
	"math"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/scan"
)

// decodeNumbers is decodeSlice for elements of 64 bits, without a call through the plan for each.
func decodeNumbers(d *decoder, p *plan, i int, dst layout.Pointer) int {
	if d.parallel != nil {
		if end, done := d.fillInParallel(p, i, dst); done {
			return end
		}
	}
	s, data := layout.At[[]uint64](dst), d.data
	if scan.Peek(data, i) != '[' || d.existingAt == i && !d.checked {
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
		if scan.Peek(data, end) == ',' {
			i = scan.Blanks(data, end+1)
		} else {
			i, more = d.advance(i, end, ']')
		}
	}
	*s = d.copyWords(d.numbers[:n], i)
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
		words[n] = word
		if scan.Peek(data, i) == ',' {
			continue
		}
		if i = scan.Blanks(data, i); scan.Peek(data, i) == ']' {
			*s = (*s)[:n+1]
			return i + 1
		}
		if scan.Peek(data, i) != ',' {
			break
		}
	}
	return stop
}

// decodeFloat32s is decodeSlice for the long vectors of embeddings and samples, without a call through the plan for each.
func decodeFloat32s(d *decoder, p *plan, i int, dst layout.Pointer) int {
	if d.parallel != nil {
		if end, done := d.fillInParallel(p, i, dst); done {
			return end
		}
	}
	s, data := layout.At[[]float32](dst), d.data
	if scan.Peek(data, i) != '[' || cap(*s) > 0 {
		return decodeSlice(d, p, i, dst)
	}
	floats := d.floats[:0]
	i, more := d.open(i, ']')
	for more {
		v, end := number.Float32(data, i)
		if end < 0 {
			v, end = 0, d.numberMismatch(p.elem.typ, i)
		}
		if len(floats) == cap(floats) {
			floats = grown(&d.scratch, floats)
			d.floats = floats
		}
		if floats = append(floats, v); scan.Peek(data, end) == ',' {
			if i = end + 1; scan.Peek(data, i) == '\n' {
				i = scan.Spaces(data, i+1)
			}
			i = scan.Blanks(data, i)
		} else {
			i, more = d.advance(i, end, ']')
		}
	}
	if n := len(floats); 0 < n && 4*n <= maxCopiedAsWords {
		*s = layout.SliceAt[float32](d.copyMemory(layout.SliceAt[byte](layout.Pointer(&floats[0]), 4*n), i), n)
	} else {
		*s = append([]float32{}, floats...)
	}
	return i
}
