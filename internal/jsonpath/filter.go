package jsonpath

import (
	"math"
	"slices"
	"unicode/utf8"

	"github.com/briskjson/json"
)

// An expression is a part of a filter. The parser has checked its type, so each knows what its operands are.
type expression interface {
	evaluate(e *evaluation, current json.Value) operand
}

// An operand is the result of an expression: a JSON value, a computed integer, or the RFC's "Nothing",
// which is the zero operand. A logical result is the integer 1 for true, and Nothing for false.
type operand struct {
	value    json.Value
	integer  int64
	computed bool
}

func integer(n int64) operand { return operand{integer: n, computed: true} }

func logical(b bool) operand {
	if b {
		return integer(1)
	}
	return operand{}
}

func (o operand) isTrue() bool { return o.computed }

func (o operand) kind() json.Kind {
	if o.computed {
		return json.KindNumber
	}
	return o.value.Kind()
}

type literal struct{ value json.Value }

func (l *literal) evaluate(*evaluation, json.Value) operand { return operand{value: l.value} }

// A fixedPart is the index of a result that is the same for every value that a filter sees.
type fixedPart int

func (i fixedPart) evaluate(e *evaluation, _ json.Value) operand { return e.fixed[i] }

type negation struct{ of expression }

func (n negation) evaluate(e *evaluation, current json.Value) operand {
	return logical(!n.of.evaluate(e, current).isTrue())
}

// A junction is terms joined by || or by &&. It has the value decisive as soon as one of them does.
type junction struct {
	terms    []expression
	decisive bool
}

func (j *junction) evaluate(e *evaluation, current json.Value) operand {
	for _, term := range j.terms {
		if term.evaluate(e, current).isTrue() == j.decisive {
			return logical(j.decisive)
		}
	}
	return logical(!j.decisive)
}

// A query is a path inside a filter.
type query struct {
	segments []segment
	absolute bool // It starts at "$", not at "@".
	input    int  // If positive, it starts at this input of a standalone filter instead, counted from 1.
}

// isSingular reports whether q has only single names and indexes, and so selects at most one value.
func (q *query) isSingular() bool {
	return !slices.ContainsFunc(q.segments, func(s segment) bool { return !s.isSingular() })
}

func (s segment) isSingular() bool {
	return !s.descends && len(s.selectors) == 1 && s.selectors[0].kind <= byIndex
}

func (q *query) tally(e *evaluation, current json.Value, enough int64) tally {
	switch {
	case q.input > 0:
		current = e.inputValue(q.input - 1)
	case q.absolute:
		current = e.root
	}
	switch {
	case current.Kind() == json.KindMissing:
		return tally{}
	case len(q.segments) == 0:
		return tally{1, current}
	}
	out := results{enough: enough}
	e.walk(q.segments, current, &out)
	return out.tally
}

// The three uses of a query: as a test, as a value, and in count().
type (
	existence struct{ *query }
	soleValue struct{ *query }
	countCall struct{ *query }
)

func (q existence) evaluate(e *evaluation, current json.Value) operand {
	return logical(q.tally(e, current, 1).count > 0)
}

func (q soleValue) evaluate(e *evaluation, current json.Value) operand {
	if found := q.tally(e, current, 2); found.count == 1 {
		return operand{value: found.last}
	}
	return operand{}
}

func (q countCall) evaluate(e *evaluation, current json.Value) operand {
	return integer(q.tally(e, current, math.MaxInt64).count)
}

type lengthCall struct{ of expression }

func (l lengthCall) evaluate(e *evaluation, current json.Value) operand {
	switch o := l.of.evaluate(e, current); {
	case o.kind() == json.KindString:
		return integer(int64(e.characters(o.value)))
	case o.kind() == json.KindObject: // A repeated name counts once.
		return integer(int64(onceIfLarge(&e.lengths, o.value, func() int { return len(sortedMembers(o.value)) })))
	case o.kind() == json.KindArray:
		return integer(int64(o.value.Len()))
	}
	return operand{}
}

// characters counts those of a string.
func (e *evaluation) characters(v json.Value) int {
	return onceIfLarge(&e.lengths, v, func() int {
		content := e.text(v)
		e.work += len(content)
		return utf8.RuneCount(content)
	})
}
