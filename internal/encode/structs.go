package encode

import (
	"encoding/json"

	"github.com/briskjson/json/internal/dialect"
	"github.com/briskjson/json/internal/fields"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/text"
)

// A step writes one field of a struct. It fills one cache line.
type step struct {
	label   label
	offset  uintptr
	plan    *plan
	unusual *unusualField // set if omit is omitUnusual
	width   uint8         // of the label
	op      op
	omit    omission
}

// A label is the text `,"name":`, padded so that two fixed-width stores write it.
type label [2][16]byte

const labelSize = 32

// set stores s and returns its width, or 0 if it does not fit.
func (l *label) set(s []byte) int {
	if len(s) > labelSize {
		return 0
	}
	copy(l[1][:], s[copy(l[0][:], s):])
	return len(s)
}

// putLabel appends the first width bytes of l, with before in place of the comma.
// Invariant: b has labelSize bytes of spare capacity.
func putLabel(b []byte, l *label, width int, before byte) []byte {
	n := len(b)
	layout.Store16Bytes(b, n, &l[0])
	layout.Store16Bytes(b, n+16, &l[1])
	layout.StoreByte(b, n, before)
	return b[:n+width]
}

// appendLabel appends a name, with the byte before it and the colon.
func appendLabel(b []byte, before byte, name string, escapeHTML bool) []byte {
	return append(text.AppendQuoted(append(b, before), name, escapeHTML), ':')
}

// An unusualField has a name that fits no label, lies behind an embedded pointer, or is omitted by a rule
// that is no omission.
type unusualField struct {
	hops           []fields.Hop
	offset         uintptr
	omitted        func(layout.Pointer) bool // may be nil
	plain, escaped string                    // its label, without and with HTML escapes
}

func (s *Settings) planStruct(pl *plan) {
	all := fields.Of(pl.typ)
	if all.FormatTag != nil {
		pl.encode = func(e *state, b []byte, _ *plan, _ layout.Pointer, _ int) []byte {
			e.fail(&json.UnsupportedValueError{Str: all.FormatTag.Err.Error()})
			return b
		}
		return
	}
	pl.op, pl.encode = opStruct, encodeStruct
	pl.steps = make([]step, len(all.Fields))
	scratch := make([]byte, 0, 4*labelSize)
	for i := range all.Fields {
		s.planField(&pl.steps[i], &all.Fields[i], pl.addressable, scratch)
	}
	if all.Rest != nil {
		pl.rest = s.planRest(all.Rest)
	}
}

func (s *Settings) planField(st *step, f *fields.Field, addressable bool, scratch []byte) {
	addressable = addressable || len(f.Hops) > 0
	st.plan = s.planFor(planKey{f.Type, addressable, f.Quoted})
	st.op = st.plan.op
	omit, omitted := omissionOf(f, addressable)
	plainWidth := len(appendLabel(scratch, ',', f.Name, false))
	escaped := appendLabel(scratch, ',', f.Name, true)
	if omit != omitUnusual && len(f.Hops) == 0 && len(escaped) == plainWidth && len(escaped) <= labelSize {
		st.offset, st.omit, st.width = f.Offset, omit, uint8(st.label.set(escaped))
		return
	}
	if omit != omitNever && omit != omitUnusual {
		omitted = omit.applies
	}
	st.omit = omitUnusual
	st.unusual = &unusualField{hops: f.Hops, offset: f.Offset, omitted: omitted, escaped: string(escaped)}
	st.unusual.plain = string(appendLabel(scratch, ',', f.Name, false))
}

// locate returns the address of a field in the struct at p, or nil if a pointer on the way is nil.
func locate(p layout.Pointer, hops []fields.Hop, offset uintptr) layout.Pointer {
	for i := range hops {
		if p = *layout.At[layout.Pointer](layout.Add(p, hops[i].Offset)); p == nil {
			return nil
		}
	}
	return layout.Add(p, offset)
}

// begin appends the field's label and returns its address in the struct at p, unless it is left out.
func (u *unusualField) begin(e *state, b []byte, p layout.Pointer, before byte) ([]byte, layout.Pointer) {
	p = locate(p, u.hops, u.offset)
	if p == nil || u.omitted != nil && u.omitted(p) {
		return b, nil
	}
	name := u.plain
	if e.escapeHTML {
		name = u.escaped
	}
	return reserve(append(put(b, before), name[1:]...)), p
}

func encodeStruct(e *state, b []byte, pl *plan, base layout.Pointer, depth int) []byte {
	depth = e.belowValue(b, depth)
	before := byte('{')
	steps := pl.steps
	for i := range steps {
		st := &steps[i]
		p := layout.Add(base, st.offset)
		b = reserve(b)
		switch {
		case st.omit == omitNever:
			b = putLabel(b, &st.label, int(st.width), before)
		case st.omit == omitUnusual:
			if b, p = st.unusual.begin(e, b, base, before); p == nil {
				continue
			}
		case st.omit.applies(p):
			continue
		default:
			b = putLabel(b, &st.label, int(st.width), before)
		}
		before = ','

		switch st.op {
		case opBool:
			b = putBool(b, *layout.At[bool](p))
		case opInt32:
			b = number.AppendInt(b, int64(*layout.At[int32](p)))
		case opInt64:
			b = number.AppendInt(b, *layout.At[int64](p))
		case opUint32:
			b = number.AppendUint(b, uint64(*layout.At[uint32](p)))
		case opUint64:
			b = number.AppendUint(b, *layout.At[uint64](p))
		case opFloat64:
			if f := *layout.At[float64](p); isFinite(f) {
				b = number.AppendFloat64(b, f)
			} else {
				b = e.nonFinite(b, st.plan, p)
			}
		case opString:
			b = text.AppendQuoted(b, *layout.At[string](p), e.escapeHTML)
		case opAny:
			if v := *layout.At[any](p); v == nil {
				b = appendNull(b)
			} else {
				b = e.appendAny(b, v, depth)
			}
		case opPointer:
			switch target := *layout.At[layout.Pointer](p); {
			case target == nil:
				b = appendNull(b)
			case depth < watchedDepth:
				b = st.plan.elem.encode(e, b, st.plan.elem, target, belowPointer(depth))
			default:
				b = followWatched(e, b, st.plan, p, depth)
			}
		case opSlice:
			switch s := layout.At[layout.Slice](p); {
			case s.Len > 0 && depth < watchedDepth:
				b = e.appendElements(b, st.plan.elem, s.Data, s.Len, depth+1)
			case s.Len == 0 && s.Data != nil:
				b = append(b, "[]"...)
			default:
				b = encodeSlice(e, b, st.plan, p, depth)
			}
		case opStruct:
			b = encodeStruct(e, b, st.plan, p, depth)
		case opCall:
			b = st.plan.encode(e, b, st.plan, p, depth)
		}
	}
	if dialect.V2 && pl.rest != nil {
		b, before = pl.rest.appendMembers(e, b, base, before, depth)
	}
	if before == '{' {
		return append(b, "{}"...)
	}
	return append(b, '}')
}
