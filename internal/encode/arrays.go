package encode

import (
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
)

func encodeArray(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
	depth = e.belowValue(b, depth)
	if pl.length == 0 {
		return append(b, "[]"...)
	}
	if pl.length >= pl.leastShared {
		return e.appendLong(b, elements{pl.elem, p, pl.length, depth})
	}
	return e.appendElements(b, '[', pl.elem, p, pl.length, depth)
}

func encodeSlice(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
	s := layout.At[layout.Slice](p)
	switch {
	case s.Data == nil && !pl.nilAsEmpty:
		return appendNull(b)
	case s.Len == 0:
		return append(b, "[]"...)
	case depth < watchedDepth && s.Len >= pl.leastShared:
		return e.appendLong(b, elements{pl.elem, s.Data, s.Len, depth + 1})
	case depth < watchedDepth:
		return e.appendElements(b, '[', pl.elem, s.Data, s.Len, depth+1)
	}
	v := e.enter(b, pl.typ, p, depth)
	b = e.appendElements(b, '[', pl.elem, s.Data, s.Len, depth+1)
	e.leave(v)
	return b
}

// appendElements appends a bracket or a comma, the n > 0 values at p, which are at depth, and the closing bracket.
func (e *state) appendElements(b []byte, before byte, elem *plan, p layout.Pointer, n, depth int) []byte {
	switch elem.op {
	case opInt64:
		return appendInts(b, before, layout.SliceAt[int64](p, n))
	case opInt32:
		return appendInts(b, before, layout.SliceAt[int32](p, n))
	case opUint32:
		return appendInts(b, before, layout.SliceAt[uint32](p, n))
	case opInt16:
		return appendInts(b, before, layout.SliceAt[int16](p, n))
	case opUint16:
		return appendInts(b, before, layout.SliceAt[uint16](p, n))
	case opInt8:
		return appendInts(b, before, layout.SliceAt[int8](p, n))
	case opUint8:
		return appendInts(b, before, layout.SliceAt[uint8](p, n))
	case opUint64:
		for _, v := range layout.SliceAt[uint64](p, n) {
			b = number.AppendUint(put(reserve(b), before), v)
			before = ','
		}
	case opBool:
		for _, v := range layout.SliceAt[bool](p, n) {
			b = putBool(put(reserve(b), before), v)
			before = ','
		}
	case opPointer:
		targets := layout.SliceAt[layout.Pointer](p, n)
		if elem.elem.op == opStruct && depth < watchedDepth && targets[0] != nil {
			b = e.appendStructs(put(reserve(b), before), elem.elem, targets[0], &targets[0], n, belowPointer(depth))
			break
		}
		for i, target := range targets {
			if b = put(reserve(b), before); target != nil && elem.elem.op == opStruct && depth < watchedDepth {
				b = e.appendStructs(b, elem.elem, target, nil, 1, belowPointer(depth))
			} else {
				b = encodePointer(e, b, elem, layout.Add(p, uintptr(i)*elem.size), depth)
			}
			before = ','
		}
	case opFloat32:
		return e.appendFloat32s(put(reserve(b), before), elem, layout.SliceAt[float32](p, n))
	case opFloat64:
		floats := layout.SliceAt[float64](p, n)
		for i, f := range floats {
			if b = put(reserve(b), before); isFinite(f) {
				b = number.AppendFloat64(b, f)
			} else {
				b = e.nonFinite(b, elem, layout.Pointer(&floats[i]))
			}
			before = ','
		}
	case opString:
		for _, s := range layout.SliceAt[string](p, n) {
			if b = put(reserve(b), before); len(s) <= shortString {
				b = putShort(b, s, &e.quoter)
			} else {
				b = e.quoter.Append(reserveFor(b, len(s)), s)
			}
			before = ','
		}
	case opStruct:
		b = e.appendStructs(append(b, before), elem, p, nil, n, depth)
	case opAny:
		for _, v := range layout.SliceAt[any](p, n) {
			b = e.appendAny(put(reserve(b), before), v, depth)
			before = ','
		}
	default:
		for i := range uintptr(n) {
			b = elem.encode(e, put(reserve(b), before), elem, layout.Add(p, i*elem.size), depth)
			before = ','
		}
	}
	return append(b, ']')
}

func appendInts[T int8 | uint8 | int16 | uint16 | int32 | uint32 | int64](b []byte, before byte, ints []T) []byte {
	for _, v := range ints {
		if b = reserve(b); uint64(v) < 100 { // without a call or a branch on the length
			short := (uint64(v) - 10) >> 63
			layout.Store32(b, len(b), uint32(before)|uint32(pair(uint32(v))>>(8*short&63))<<8)
			b = b[:len(b)+3-int(short)]
		} else {
			b = number.AppendInt(put(b, before), int64(v))
		}
		before = ','
	}
	return append(b, ']')
}

func (e *state) appendFloat32s(b []byte, elem *plan, floats []float32) []byte {
	for ; len(floats) > 0; floats = floats[1:] {
		var count int
		b, count = number.AppendUsualFloat32s(b, floats)
		if floats = floats[count:]; len(floats) == 0 {
			break
		}
		b = put(encodeFloat32(e, reserve(b), elem, layout.Pointer(&floats[0]), 0), ',')
	}
	b[len(b)-1] = ']' // in place of the last comma
	return b
}
