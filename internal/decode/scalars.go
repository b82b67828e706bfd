package decode

import (
	"reflect"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

func decodeBool(d *decoder, p *plan, i int, dst layout.Pointer) int {
	v, end := readBool(d.data, i)
	if end < 0 {
		return d.unsuited(p, i, dst)
	}
	*layout.At[bool](dst) = v
	return end
}

// readBool reads true or false at i, which is not negative. For anything else end is stop.
func readBool(data []byte, i int) (v bool, end int) {
	switch w := peekWord(data, i); {
	case w == trueWord:
		return true, i + len("true")
	case w == falsWord && scan.Peek(data, i+4) == 'e':
		return false, i + len("false")
	}
	return false, stop
}

func numberDecoder(t reflect.Type) (decodeFunc, kind) {
	switch k := t.Kind(); {
	case k == reflect.Float64:
		return decodeFloat64, kindFloat64
	case k == reflect.Float32:
		return decodeFloat32, kindFloat32
	case isUnsigned(k):
		return decodeUint, kindOther
	case t.Size() == 8:
		return decodeInt, kindInt64
	}
	return decodeInt, kindOther
}

func decodeInt(d *decoder, p *plan, i int, dst layout.Pointer) int {
	v, end := number.Int(d.data, i)
	if unused := (64 - 8*p.size) & 63; end < 0 || v<<unused>>unused != v {
		return d.unsuitedNumber(p, i, dst)
	}
	storeInteger(dst, p.size, uint64(v))
	return end
}

func decodeUint(d *decoder, p *plan, i int, dst layout.Pointer) int {
	v, end := number.Uint(d.data, i)
	if unused := (64 - 8*p.size) & 63; end < 0 || v<<unused>>unused != v {
		return d.unsuitedNumber(p, i, dst)
	}
	storeInteger(dst, p.size, v)
	return end
}

func storeInteger(dst layout.Pointer, size uintptr, v uint64) {
	switch size {
	case 8:
		*layout.At[uint64](dst) = v
	case 4:
		*layout.At[uint32](dst) = uint32(v)
	case 2:
		*layout.At[uint16](dst) = uint16(v)
	default:
		*layout.At[uint8](dst) = uint8(v)
	}
}

// loadInteger is the reverse of storeInteger.
func loadInteger(src layout.Pointer, size uintptr) uint64 {
	switch size {
	case 8:
		return *layout.At[uint64](src)
	case 4:
		return uint64(*layout.At[uint32](src))
	case 2:
		return uint64(*layout.At[uint16](src))
	}
	return uint64(*layout.At[uint8](src))
}

func decodeFloat64(d *decoder, p *plan, i int, dst layout.Pointer) int {
	v, end := number.Float64(d.data, i)
	if end < 0 {
		return d.unsuitedNumber(p, i, dst)
	}
	*layout.At[float64](dst) = v
	return end
}

func decodeFloat32(d *decoder, p *plan, i int, dst layout.Pointer) int {
	v, end := number.Float32(d.data, i)
	if end < 0 {
		return d.unsuitedNumber(p, i, dst)
	}
	*layout.At[float32](dst) = v
	return end
}

// decodeNumber reads a json.Number from a number, or from a string that holds one.
func decodeNumber(d *decoder, p *plan, i int, dst layout.Pointer) int {
	end := number.End(d.data, i)
	if end < 0 {
		return decodeNumberString(d, p, i, dst)
	}
	*layout.At[string](dst) = d.keepString(d.data[i:end], end)
	return end
}

func decodeNumberString(d *decoder, p *plan, i int, dst layout.Pointer) int {
	if scan.Peek(d.data, i) != '"' {
		return d.refuse(fault.WrongKindForNumber, p.typ, i)
	}
	content, end := d.unquote(i)
	switch {
	case end < 0:
	case number.Valid(layout.String(content)):
		*layout.At[string](dst) = d.keepString(content, end)
	default:
		return d.noteOrAbort(fault.Fault{Code: fault.BadNumberText, Offset: i, End: end, Type: p.typ, Literal: string(d.data[i:end])})
	}
	return end
}

func startsNumber(data []byte, i int) bool {
	c := scan.Peek(data, i)
	return c-'0' <= 9 || c == '-'
}

// storeBare stores an input that is just one number, boolean or string of plain ASCII, as a user's method often
// passes on. That needs no decoder. For any other input it changes nothing and returns false.
func storeBare(p *plan, data []byte, borrows bool, dst layout.Pointer) bool {
	switch p.kind {
	case kindBool:
		v, end := readBool(data, 0)
		return end == len(data) && store(dst, v)
	case kindInt64:
		v, end := number.LeadingInt(data)
		return end == len(data) && store(dst, v)
	case kindFloat64:
		v, end := number.Float64(data, 0)
		return end == len(data) && store(dst, v)
	case kindString:
		last := len(data) - 1
		return last > 0 && last <= maxPadded && !borrows && data[0] == '"' && data[last] == '"' &&
			text.IsPlain(layout.String(data[1:last])) && store(dst, string(data[1:last]))
	}
	return false
}

func store[T any](dst layout.Pointer, v T) bool {
	*layout.At[T](dst) = v
	return true
}
