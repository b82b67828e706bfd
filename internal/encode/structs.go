package encode

import (
	"github.com/briskjson/json/internal/dialect"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/text"
)

func encodeStruct(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
	return e.appendStructs(b, pl, p, nil, 1, depth)
}

// bareEnd ends a struct that has been written as null.
var bareEnd = step{op: opEnd}

// appendStructs appends the n > 0 structs at base, with commas between them, by running their steps (steps.go).
// If list is not nil, it is the first of n pointers to them, and holds base. The others may be nil.
func (e *state) appendStructs(b []byte, pl *plan, base layout.Pointer, list *layout.Pointer, n, outerDepth int) []byte {
	first := &pl.steps[0]
	if dialect.V2 && outerDepth+pl.height > dialect.MaxDepth { // each nested struct has to check its own depth
		e.belowValue(b, outerDepth)
		first = &pl.ownSteps[0]
	}
	for st := first; ; {
		b = reserve(b)
		if st.op == opEnd {
			b = st.label.put(b, int(st.width))
			if n--; n == 0 {
				return b // with spare capacity for the caller's bracket
			}
			if b, st = put(b, ','), first; list == nil {
				base = layout.Add(base, pl.size)
			} else if list = layout.Advance(list, 1); *list != nil {
				base = *list
			} else {
				b, st = putNull(b), &bareEnd
				continue
			}
		}
		p, op := layout.Add(base, st.offset), st.op
		switch {
		case st.omit == omitNever:
			b = st.label.put(b, int(st.width))
		case st.omit == omitUnusual:
			if omitted := st.unusual.omitted; omitted != nil && omitted(p) {
				op = opText
			} else {
				b = st.unusual.appendLabel(b, e.escapeHTML)
			}
		case st.omit != omitNeverButMayLead && st.omit.applies(p):
			st = layout.Advance(st, 1+int(st.skip))
			continue
		default:
			rest, before := separate(b)
			b = st.label.putAfter(rest, int(st.width), before)
		}

	value:
		switch op {
		case opText, opEnd:
		case opBool:
			b = putBool(b, *layout.At[bool](p))
		case opInt32:
			b = number.AppendInt(b, int64(*layout.At[int32](p)))
		case opInt64:
			if v := *layout.At[int64](p); uint64(v) < 10 {
				b = put(b, '0'+byte(v))
			} else {
				b = number.AppendInt(b, v)
			}
		case opUint32:
			b = number.AppendUint(b, uint64(*layout.At[uint32](p)))
		case opUint64:
			b = number.AppendUint(b, *layout.At[uint64](p))
		case opString:
			switch s := *layout.At[string](p); {
			case s == "":
				b = put(put(b, '"'), '"')
			case len(s) <= shortString:
				b = putShort(b, s, e.escapeHTML)
			default:
				b = text.AppendQuoted(b, s, e.escapeHTML)
			}
		case opFloat64:
			if f := *layout.At[float64](p); isFinite(f) {
				b = number.AppendFloat64(b, f)
			} else {
				b = e.nonFinite(b, st.plan, p)
			}
		case opAny:
			if v := *layout.At[any](p); v == nil {
				b = putNull(b)
			} else {
				b = e.appendAny(b, v, outerDepth+int(st.depth))
			}
		case opPointer:
			switch target, elem, depth := *layout.At[layout.Pointer](p), st.plan.elem, outerDepth+int(st.depth); {
			case target == nil:
				b = putNull(b)
			case opBool <= elem.op && elem.op <= opString:
				p, op = target, elem.op
				goto value
			case depth >= watchedDepth:
				b = followWatched(e, b, st.plan, p, depth)
			case elem.op == opStruct:
				b = e.appendStructs(b, elem, target, nil, 1, belowPointer(depth))
			default:
				b = elem.encode(e, b, elem, target, belowPointer(depth))
			}
		case opSlice:
			switch s, depth := layout.At[layout.Slice](p), outerDepth+int(st.depth); {
			case s.Data == nil:
				b = putNull(b)
			case s.Len == 0:
				b = put(put(b, '['), ']')
			case depth >= watchedDepth:
				b = encodeSlice(e, b, st.plan, p, depth)
			case st.plan.elem.op == opStruct:
				b = put(e.appendStructs(put(b, '['), st.plan.elem, s.Data, nil, s.Len, depth+1), ']')
			default:
				b = e.appendElements(b, st.plan.elem, s.Data, s.Len, depth+1)
			}
		case opStruct:
			b = e.appendStructs(b, st.plan, p, nil, 1, outerDepth+int(st.depth))
		case opCall:
			b = st.plan.encode(e, b, st.plan, p, outerDepth+int(st.depth))
		case opEmbedded:
			if target := *layout.At[layout.Pointer](p); target != nil {
				b = e.appendStructs(b, st.plan, target, nil, 1, outerDepth+int(st.depth))
			}
		case opRest:
			b = st.plan.rest.appendMembers(e, b, p, outerDepth+int(st.depth))
		}
		st = layout.Advance(st, 1)
	}
}

// appendLabel leaves room for the value, as a step's own label does.
func (u *unusualField) appendLabel(b []byte, escapeHTML bool) []byte {
	name := u.plain
	if escapeHTML {
		name = u.escaped
	}
	return reserve(append(put(separate(b)), name[1:]...))
}
