package encode

import (
	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/text"
)

func encodeStruct(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
	return e.appendStructs(b, pl, p, nil, 1, depth)
}

// bareEnd ends a struct that has been written as null.
var bareEnd = step{op: opEnd}

// A structRun holds the variables that appendStructs seldom changes. The compiler keeps a struct of this size
// in memory, which leaves the registers to the others.
type structRun struct {
	e     *state
	first *step
	base  layout.Pointer  // of the current struct
	list  *layout.Pointer // holds base, unless the structs lie in an array
	size  uintptr
	left  int // the structs that are not finished
	depth int
	large uint64 // the magnitude of an integer that the inner loop has left

	// While the steps of a pointer's target run, these are the pointer's step and the struct that it lies in.
	pointer   *step
	outerBase layout.Pointer
}

// appendStructs appends the n > 0 structs at base, with commas between them, by running their steps (steps.go).
// If list is not nil, it is the first of n pointers to them, and holds base. The others may be nil.
//
// The inner loop takes the steps that need no call. The compiler saves registers where the paths to all calls
// meet, so a single call in there would cost every step. A function of its own would cost every other step.
// It also follows a pointer to a struct, and goes on with that struct's steps. It has room for one way back,
// so a pointer in there takes a call, which has room again.
func (e *state) appendStructs(b []byte, pl *plan, base layout.Pointer, list *layout.Pointer, n, depth int) []byte {
	st := &pl.steps[0]
	if limitsDepth && depth+pl.height > options.StandardDepth { // each nested struct has to check its own depth
		e.belowValue(b, depth)
		st = &pl.ownSteps[0]
	}
	run := structRun{e: e, first: st, base: base, list: list, size: pl.size, left: n, depth: depth}
	for {
		var p layout.Pointer
		var op op
		end := len(b)
	withoutCalls:
		for {
			p = layout.Add(run.base, st.offset)
			if st.omit != omitNever {
				for base := run.base; st.omit >= omitZeroWord && st.omit.appliesByWord(p); p = layout.Add(base, st.offset) {
					st = layout.Advance(st, 1)
				}
				if st.omit-omitUnusual < omitZeroWord-omitUnusual {
					if st.omit == omitUnusual {
						op = opUnusual
						break
					}
					if st.omit.appliesByKind(p) {
						st = layout.Advance(st, 1)
						continue
					}
				}
			}
			if op = st.op; end > cap(b)-room {
				op = opGrow
				break
			}
			if st.mayLead && layout.Byte(b[:cap(b)], end-1) == '{' { // as separate does
				end--
				st.label.store(b, end)
				layout.StoreByte(b, end, '{')
			} else {
				st.label.store(b, end)
			}
			end += int(st.width)

			if st.indirect {
				if p = *layout.At[layout.Pointer](p); p == nil {
					end, st = storeNull(b, end), layout.Advance(st, 1)
					continue
				}
			}
			if op == opString { // as putShort, which is too large to inline. It is too common to wait for the switch.
				var marks uint64
				s := *layout.At[string](p)
				switch {
				case len(s) > shortString:
					goto quote
				case len(s) >= 8:
					head, tail := storeWords(b, end+1, s)
					marks = escapeMarks(head) | escapeMarks(tail)
				case len(s) >= 4:
					marks = escapeMarks(storeHalves(b, end+1, s))
				case len(s) > 0:
					marks = escapeMarks(storeFew(b, end+1, s))
				}
				if marks&highBits != 0 {
					goto quote
				}
				end, st = storeQuotes(b, end, len(s)), layout.Advance(st, 1)
				continue
			}
			var integer uint64
			switch op {
			case opText:
			case opBool:
				end = storeBool(b, end, *layout.At[bool](p))
			case opInt8:
				integer = uint64(*layout.At[int8](p))
				goto digits
			case opInt16:
				integer = uint64(*layout.At[int16](p))
				goto digits
			case opInt32:
				integer = uint64(*layout.At[int32](p))
				goto digits
			case opUint8:
				integer = uint64(*layout.At[uint8](p))
				goto digits
			case opUint16:
				integer = uint64(*layout.At[uint16](p))
				goto digits
			case opUint32:
				integer = uint64(*layout.At[uint32](p))
				goto digits
			case opInt64, opUint64:
				integer = *layout.At[uint64](p)
				goto digits
			case opAny:
				if *layout.At[any](p) != nil {
					break withoutCalls
				}
				end = storeNull(b, end)
			case opSlice:
				switch s := layout.At[layout.Slice](p); {
				case s.Len > 0:
					break withoutCalls
				case s.Data == nil && !st.plan.nilAsEmpty:
					end = storeNull(b, end)
				default:
					layout.Store32(b, end, '['|']'<<8)
					end += len("[]")
				}
			case opPointer:
				target, depth := st.plan.elem, run.depth+int(st.depth)
				if target.op != opStruct || run.pointer != nil || depth >= watchedDepth {
					break withoutCalls
				}
				run.pointer, run.outerBase, run.base, run.depth = st, run.base, p, belowPointer(depth)
				st = &target.steps[0]
				continue
			case opEnd:
				if run.pointer != nil {
					run.base, run.depth = run.outerBase, run.depth-belowPointer(int(run.pointer.depth))
					st, run.pointer = layout.Advance(run.pointer, 1), nil
					continue
				}
				run.left--
				if run.left == 0 {
					return b[:end] // with spare capacity for the caller's bracket
				}
				layout.StoreByte(b, end, ',')
				end, st = end+1, run.first
				if run.list == nil {
					run.base = layout.Add(run.base, run.size)
					continue
				}
				run.list = layout.Advance(run.list, 1)
				if *run.list != nil {
					run.base = *run.list
				} else {
					end, st = storeNull(b, end), &bareEnd
				}
				continue
			default:
				break withoutCalls
			}
			st = layout.Advance(st, 1)
			continue

		digits:
			if integer < 10 {
				layout.StoreByte(b, end, '0'+byte(integer))
				end, st = end+1, layout.Advance(st, 1)
				continue
			}
			if int64(integer) < 0 && op != opUint64 {
				layout.StoreByte(b, end, '-')
				end, integer = end+1, -integer
			}
			switch {
			case integer < 1e4:
				end = number.StoreFirstGroup(b, end, integer)
			case integer < 1e8:
				end = number.StoreGroup(b, number.StoreFirstGroup(b, end, integer/1e4), integer%1e4)
			case integer < 1e12:
				lower := uint32(integer % 1e8)
				end = number.StoreGroup(b, number.StoreFirstGroup(b, end, integer/1e8), uint64(lower/1e4))
				end = number.StoreGroup(b, end, uint64(lower%1e4))
			default:
				op, run.large = opUint64, integer
				break withoutCalls
			}
			st = layout.Advance(st, 1)
		}

		b, run.e.site = b[:end], uint32(st.site)
		switch e, depth := run.e, run.depth+int(st.depth); op {
		case opGrow:
			b = grow(b, room)
			continue
		case opUnusual:
			if omitted := st.unusual.omitted; omitted == nil || !omitted(p) {
				b = st.plan.encode(e, st.unusual.appendLabel(reserve(b), e.quoter.EscapeHTML), st.plan, p, depth)
			}
		case opUint64:
			b = number.AppendUint(b, run.large)
		case opFloat64:
			if f := *layout.At[float64](p); isFinite(f) {
				b = number.AppendFloat64(b, f)
			} else {
				b = e.nonFinite(b, st.plan, p)
			}
		case opAny:
			b = e.appendAny(b, *layout.At[any](p), depth)
		case opPointer: // p is its target by now
			switch elem := st.plan.elem; {
			case depth >= watchedDepth:
				b = followWatched(e, b, st.plan, layout.Add(run.base, st.offset), depth)
			case elem.op == opStruct:
				b = e.appendStructs(b, elem, p, nil, 1, belowPointer(depth))
			default:
				b = elem.encode(e, b, elem, p, belowPointer(depth))
			}
		case opSlice:
			switch s := layout.At[layout.Slice](p); {
			case depth >= watchedDepth || s.Len >= st.plan.leastShared:
				b = encodeSlice(e, b, st.plan, p, depth)
			case st.plan.elem.op == opStruct:
				b = put(e.appendStructs(put(b, '['), st.plan.elem, s.Data, nil, s.Len, depth+1), ']')
			default:
				b = e.appendElements(b, '[', st.plan.elem, s.Data, s.Len, depth+1)
			}
		case opStruct:
			b = e.appendStructs(b, st.plan, p, nil, 1, depth)
		case opCall, opFloat32:
			b = st.plan.encode(e, b, st.plan, p, depth)
		case opEmbedded:
			if target := *layout.At[layout.Pointer](p); target != nil {
				b = e.appendStructs(b, st.plan, target, nil, 1, depth)
			}
		case opRest:
			b = st.plan.rest.appendMembers(e, b, p, depth)
		}
		st = layout.Advance(st, 1)
		continue

	quote:
		s := *layout.At[string](p)
		st = layout.Advance(st, 1)
		if len(s) <= mediumString && cap(b)-end >= mediumString+text.QuoteRoom && kernel.Vector() {
			// This is the usual way through text.AppendQuoted, whose call would cost as much as the kernel's.
			if read, written := kernel.Quote(b[end+1:cap(b)-1], s, run.e.quoter.EscapeHTML); read == len(s) {
				b = b[:storeQuotes(b, end, written)]
				continue
			}
		}
		b = run.e.quoter.Append(reserveFor(b[:end], len(s)), s)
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
