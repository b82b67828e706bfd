package encode

import (
	"encoding/json"
	"reflect"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
)

// An iterator is the user's code, so its yield function trusts nothing: it may be called after it has
// returned false, after the iterator has ended, or from inside itself, and a panic in it may be swallowed.

// isIterator reports whether t has the shape of iter.Seq, or of iter.Seq2 with string keys.
func isIterator(t reflect.Type) bool {
	if t.Kind() != reflect.Func || t.NumIn() != 1 || t.NumOut() != 0 || t.In(0).Kind() != reflect.Func {
		return false
	}
	yield := t.In(0)
	return yield.NumOut() == 1 && yield.Out(0).Kind() == reflect.Bool && !yield.IsVariadic() &&
		(yield.NumIn() == 1 || yield.NumIn() == 2 && yield.In(0).Kind() == reflect.String)
}

// A ranger runs the iterator at p, and gives each value to it.add.
type ranger func(it *iteration, pl *plan, p layout.Pointer)

func (s *Settings) planIterator(pl *plan) {
	if !s.options.Has(options.Iterators) || !isIterator(pl.typ) {
		pl.encode = refuseType
		return
	}
	yield := pl.typ.In(0)
	named, elem := yield.NumIn() == 2, yield.In(yield.NumIn()-1)
	run := rangerFor(elem)
	pl.encode = func(e *state, b []byte, pl *plan, p layout.Pointer, depth int) []byte {
		return e.appendIterated(b, pl, p, run, named, depth)
	}
	pl.elem = s.elementPlan(elem, !named) // as in a slice and a map of the same values
}

// rangerFor avoids reflection where values of type t are passed to a function as those of a basic type are.
func rangerFor(t reflect.Type) ranger {
	switch kind := t.Kind(); {
	case kind == reflect.Interface && t.NumMethod() == 0:
		return rangeAs[any]
	case kind == reflect.String:
		return rangeAs[string]
	case kind == reflect.Slice:
		return rangeAs[layout.Slice]
	case kind == reflect.Pointer || kind == reflect.Map || kind == reflect.Func:
		return rangeAs[layout.Pointer]
	case kind == reflect.Float64:
		return rangeAs[float64]
	case kind == reflect.Float32:
		return rangeAs[float32]
	case kind > reflect.Uintptr:
	case t.Size() == 8:
		return rangeAs[uint64]
	case t.Size() == 4:
		return rangeAs[uint32]
	case t.Size() == 1:
		return rangeAs[uint8]
	}
	return rangeReflected
}

func rangeAs[V any](it *iteration, _ *plan, p layout.Pointer) {
	cell := new(V)
	if it.named {
		(*layout.At[func(func(string, V) bool)](p))(func(name string, v V) bool {
			if !it.enter() {
				return false
			}
			*cell = v
			return it.add(name, layout.Pointer(cell))
		})
		return
	}
	(*layout.At[func(func(V) bool)](p))(func(v V) bool {
		if !it.enter() {
			return false
		}
		*cell = v
		return it.add("", layout.Pointer(cell))
	})
}

func rangeReflected(it *iteration, pl *plan, p layout.Pointer) {
	yield, cell := pl.typ.In(0), reflect.New(pl.elem.typ)
	more, enough := []reflect.Value{reflect.ValueOf(true).Convert(yield.Out(0))}, []reflect.Value{reflect.Zero(yield.Out(0))}
	reflect.NewAt(pl.typ, p).Elem().Call([]reflect.Value{reflect.MakeFunc(yield, func(args []reflect.Value) []reflect.Value {
		if !it.enter() {
			return enough
		}
		var name string
		if it.named {
			name = args[0].String()
		}
		cell.Elem().Set(args[len(args)-1])
		if it.add(name, cell.UnsafePointer()) {
			return more
		}
		return enough
	})})
}

// An iteration is one run of an iterator. It is never reused, since the iterator may keep its yield.
type iteration struct {
	e      *state // nil once it has ended
	b      []byte
	elem   *plan
	depth  int
	named  bool
	before byte // the next value
	busy   bool // a value has been started and not finished
	err    error
}

func (e *state) appendIterated(b []byte, pl *plan, p layout.Pointer, run ranger, named bool, depth int) []byte {
	if *layout.At[layout.Pointer](p) == nil {
		return appendNull(b)
	}
	e.belowValue(b, depth)
	if e.nested >= mostNested {
		e.fail(&json.UnsupportedValueError{Value: valueAt(pl.typ, p), Str: errEndless.Error()})
	}
	opener, closer := byte('['), byte(']')
	if named {
		opener, closer = '{', '}'
	}
	it := &iteration{e: e, b: b, elem: pl.elem, depth: depth + 1, named: named, before: opener}
	e.nested++
	run(it, pl, p)
	e.nested--
	b, it.b, it.e = it.b, nil, nil
	switch {
	case it.err != nil:
		e.fail(it.err)
	case it.busy:
		e.fail(errPanicked)
	case it.before == opener:
		b = append(b, opener)
	}
	return append(b, closer)
}

// enter reports whether a value may be added now.
func (it *iteration) enter() bool {
	switch {
	case it.e == nil || it.err != nil:
		return false
	case it.busy:
		it.err = &json.UnsupportedValueError{Str: "an iterator that yields before its last value is finished"}
		return false
	}
	it.busy = true
	return true
}

// add appends the value at p. A failure stops here, so that the iterator ends in its own way.
func (it *iteration) add(name string, p layout.Pointer) (more bool) {
	e := it.e
	defer func() {
		if e.err != nil {
			_ = recover()
			it.err = e.caught()
		}
	}()
	b := reserve(it.b)
	if it.named {
		b = appendLabel(b, it.before, name, &e.quoter)
	} else {
		b = put(b, it.before)
	}
	it.b = it.elem.encode(e, b, it.elem, p, it.depth)
	it.before, it.busy = ',', false
	return it.err == nil
}
