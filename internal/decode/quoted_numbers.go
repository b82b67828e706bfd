package decode

import (
	"math"
	"reflect"
	"strconv"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/scan"
)

// storeBareNumber is the short way for a string at i that holds just a JSON number, such as an ID or a key.
// It stores nothing and returns stop unless that fits p's type.
func (d *decoder) storeBareNumber(p *plan, i int, dst layout.Pointer) (end int) {
	data, unused := d.data, (64-8*p.size)&63
	var bits uint64
	fits := scan.Peek(data, i) == '"'
	switch k := p.typ.Kind(); {
	case isSigned(k):
		var v int64
		v, end = number.Int(data, i+1)
		bits, fits = uint64(v), fits && v<<unused>>unused == v
	case isUnsigned(k):
		bits, end = number.Uint(data, i+1)
		fits = fits && bits<<unused>>unused == bits
	case k == reflect.Float64:
		var v float64
		v, end = number.Float64(data, i+1)
		bits = math.Float64bits(v)
	default:
		return stop
	}
	if !fits || scan.Peek(data, end) != '"' {
		return stop
	}
	storeInteger(dst, p.size, bits)
	return end + 1
}

// parseNumeric stores a number that was written inside a string, where strconv's wider syntax applies.
func parseNumeric(t reflect.Type, content []byte, dst layout.Pointer) bool {
	s := layout.String(content)
	switch k := t.Kind(); {
	case isSigned(k):
		v, err := strconv.ParseInt(s, 10, t.Bits())
		if err == nil {
			storeInteger(dst, t.Size(), uint64(v))
		}
		return err == nil
	case isUnsigned(k):
		v, err := strconv.ParseUint(s, 10, t.Bits())
		if err == nil {
			storeInteger(dst, t.Size(), v)
		}
		return err == nil
	}
	v, err := strconv.ParseFloat(s, t.Bits())
	switch {
	case err != nil:
	case t.Kind() == reflect.Float32:
		*layout.At[float32](dst) = float32(v)
	default:
		*layout.At[float64](dst) = v
	}
	return err == nil
}
