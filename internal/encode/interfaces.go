package encode

import (
	"reflect"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/v2bridge"
)

func (s *Settings) planInterface(pl *plan) {
	if pl.typ.NumMethod() == 0 {
		pl.encode = encodeAny
		if !s.plansAll {
			pl.op = opAny
		}
		return
	}
	pl.pointerWord = layout.WordOf(reflect.PointerTo(pl.typ))
	m := s.valueMethod(pl.typ)
	pl.encode = func(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
		holder := layout.ValueAt(pl.pointerWord, p)
		v := holder.Interface()
		switch {
		case v == nil || m == noMethod || s.ignoresMethodsOf(v):
		case !s.options.Has(options.MethodOfHeldValue): // the interface's method wins over a better one of the value
			return e.call(b, m, v, pl.typ, depth)
		case holdsNilPointer(holder):
			v = v2bridge.NilReceiver(holder.Addr().Interface())
		}
		return e.appendDynamic(b, v, depth)
	}
}

func holdsNilPointer(holder reflect.Value) bool {
	return holder.Elem().Kind() == reflect.Pointer && holder.Elem().IsNil()
}

func encodeAny(e *state, b []byte, _ *plan, p layout.Pointer, depth int) []byte {
	return e.appendDynamic(b, *layout.At[any](p), depth)
}

// appendDynamic appends v under any settings.
func (e *state) appendDynamic(b []byte, v any, depth int) []byte {
	if e.settings.plansAll && v != nil {
		return e.appendPlanned(b, v, depth)
	}
	return e.appendAny(b, v, depth)
}

// appendAny appends v. The usual values of the types that decoding produces need no plan.
// Invariant: v is nil, or Settings.plansAll is not set.
func (e *state) appendAny(b []byte, v any, depth int) []byte {
	switch v := v.(type) {
	case nil:
		return appendNull(b)
	case string:
		if len(v) <= shortString {
			return putShort(reserve(b), v, &e.quoter)
		}
		return e.quoter.Append(reserveFor(b, len(v)), v)
	case float64:
		if isFinite(v) {
			return number.AppendFloat64(b, v)
		}
	case bool:
		return putBool(reserve(b), v)
	case int:
		return number.AppendInt(b, int64(v))
	case []any:
		if len(v) == 0 && v != nil {
			return append(b, "[]"...)
		}
		if len(v) > 0 && depth < watchedDepth {
			if e.settings.options.Workers > 1 && len(v) >= e.settings.leastShared(opAny) {
				return e.appendLong(b, elements{&anyPlan, layout.Pointer(&v[0]), len(v), depth + 1})
			}
			return e.appendElements(b, '[', &anyPlan, layout.Pointer(&v[0]), len(v), depth+1)
		}
	case map[string]any:
		if len(v) > 0 && depth < watchedDepth {
			return append(e.appendAnyMembers(b, v, memberRun{&anyPlan, depth + 1, '{'}), '}')
		}
	}
	return e.appendPlanned(b, v, depth)
}

// anyPlan is the element of []any and map[string]any. Its op and its size are all that their loops read.
var anyPlan = plan{op: opAny, size: reflect.TypeFor[any]().Size()}

// appendPlanned appends v, which is not nil, by the plan of its type.
func (e *state) appendPlanned(b []byte, v any, depth int) []byte {
	word, data := layout.Unpack(v)
	root := e.settings.roots.Get(word) // as unpack, which is too large to inline
	if root == nil {
		root = e.settings.planRoot(reflect.TypeOf(v))
	}
	return e.appendHeld(b, &root.plan, data, depth)
}

// appendHeld appends the value of an interface with the given data word, by its root plan.
func (e *state) appendHeld(b []byte, pl *plan, data layout.Pointer, depth int) []byte {
	switch {
	case !pl.inDataWord:
		return pl.encode(e, b, pl, data, depth)
	case pl.op == opPointer && data != nil && depth < watchedDepth:
		if pl.elem.op == opStruct {
			return e.appendStructs(b, pl.elem, data, nil, 1, belowPointer(depth))
		}
		return pl.elem.encode(e, b, pl.elem, data, belowPointer(depth))
	}
	cells := &e.mapMemory().pointers // the value needs an address, and a local variable would be allocated
	cell := &cells.take(1)[0]
	*cell = data
	b = pl.encode(e, b, pl, layout.Pointer(cell), depth)
	cells.top--
	return b
}
