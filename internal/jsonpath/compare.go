package jsonpath

import (
	"bytes"
	"cmp"
	"strconv"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/number"
)

// An outcome is how two operands relate. An operator is the set of outcomes for which it holds.
type outcome uint8

const (
	less outcome = 1 << iota
	equal
	greater
	unrelated // They are neither equal nor ordered.
)

// operators has the longer of two that start alike first.
var operators = [...]struct {
	text  string
	holds outcome
}{
	{"==", equal}, {"!=", less | greater | unrelated},
	{"<=", less | equal}, {"<", less}, {">=", greater | equal}, {">", greater},
}

type comparison struct {
	left, right expression
	holds       outcome
}

func (c *comparison) evaluate(e *evaluation, current json.Value) operand {
	return logical(e.compare(c.left.evaluate(e, current), c.right.evaluate(e, current))&c.holds != 0)
}

func (e *evaluation) compare(a, b operand) outcome {
	var same bool
	switch kind := a.kind(); {
	case kind != b.kind():
	case kind == json.KindNumber || kind == json.KindString:
		if isLarge(a.value) && isLarge(b.value) {
			return once(&e.orders, [2]address{addressOf(a.value), addressOf(b.value)}, func() outcome { return e.order(a, b) })
		}
		return e.order(a, b)
	case isContainer(a.value):
		same = e.equalContainers(a.value, b.value)
	default:
		same = bytes.Equal(a.value.Raw(), b.value.Raw())
	}
	if same {
		return equal
	}
	return unrelated
}

// order compares two numbers or two strings. Once they are converted, it reads no more than the shorter one.
func (e *evaluation) order(a, b operand) outcome {
	if a.kind() == json.KindString {
		x, y := e.text(a.value), e.text(b.value)
		e.work += min(len(x), len(y))
		return ordered(bytes.Compare(x, y)) // UTF-8 sorts as its code points do.
	}
	if x, ok := a.smallInteger(); ok {
		if y, ok := b.smallInteger(); ok {
			return ordered(cmp.Compare(x, y))
		}
	}
	var roomA, roomB [20]byte
	x, y := e.decimalOf(a, roomA[:0]), e.decimalOf(b, roomB[:0])
	e.work += min(len(x.Digits), len(y.Digits))
	return ordered(x.Compare(y))
}

// ordered converts the result of a Compare function.
func ordered(sign int) outcome { return less << (sign + 1) }

// text returns the content of a string.
func (e *evaluation) text(v json.Value) []byte {
	return onceIfLarge(&e.texts, v, func() []byte {
		content, _ := v.TextBytes()
		e.work += len(content)
		return content
	})
}

// smallInteger returns the value of a number, if it is written as an integer that an int64 holds.
func (o operand) smallInteger() (n int64, ok bool) {
	if o.computed || isLarge(o.value) {
		return o.integer, o.computed
	}
	n, end := number.Int(o.value.Raw(), 0)
	return n, end > 0
}

// decimalOf converts a number. A computed one is written into room.
func (e *evaluation) decimalOf(o operand, room []byte) number.Decimal {
	if o.computed {
		return number.NewDecimal(strconv.AppendInt(room, o.integer, 10))
	}
	return e.decimal(o.value)
}

func (e *evaluation) decimal(v json.Value) number.Decimal {
	return onceIfLarge(&e.decimals, v, func() number.Decimal {
		e.work += len(v.Raw())
		return number.NewDecimal(v.Raw())
	})
}
