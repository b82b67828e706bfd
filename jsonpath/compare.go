package jsonpath

import (
	"bytes"
	"cmp"
	"slices"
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
	unrelated // neither equal nor ordered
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
	return logical(compare(c.left.evaluate(e, current), c.right.evaluate(e, current))&c.holds != 0)
}

func compare(a, b operand) outcome {
	var same bool
	switch kind := a.kind(); {
	case kind != b.kind():
	case kind == json.KindNumber:
		var roomA, roomB [20]byte
		return ordered(compareNumbers(a.digits(roomA[:0]), b.digits(roomB[:0])))
	case kind == json.KindString:
		return ordered(bytes.Compare(a.text(), b.text())) // UTF-8 sorts as its code points do
	case kind == json.KindArray:
		same = equalArrays(a.value, b.value)
	case kind == json.KindObject:
		same = slices.EqualFunc(sortedMembers(a.value), sortedMembers(b.value), func(x, y member) bool {
			return bytes.Equal(x.name, y.name) && equalValues(x.value, y.value)
		})
	default:
		same = bytes.Equal(a.value.Raw(), b.value.Raw())
	}
	if same {
		return equal
	}
	return unrelated
}

// ordered converts the result of a Compare function.
func ordered(sign int) outcome { return less << (sign + 1) }

func equalValues(a, b json.Value) bool { return compare(operand{value: a}, operand{value: b}) == equal }

func equalArrays(a, b json.Value) bool {
	if a.Len() != b.Len() {
		return false
	}
	for i, element := range a.Elements() {
		if !equalValues(element, b.Index(i)) {
			return false
		}
	}
	return true
}

type member struct {
	name  []byte
	value json.Value
}

// sortedMembers returns the first member of each name.
func sortedMembers(object json.Value) []member {
	members := make([]member, 0, object.Len())
	for name, value := range object.Members() {
		members = append(members, member{name, value})
	}
	slices.SortStableFunc(members, func(a, b member) int { return bytes.Compare(a.name, b.name) })
	return slices.CompactFunc(members, func(a, b member) bool { return bytes.Equal(a.name, b.name) })
}

// digits returns the text of an operand that is known to be a number.
func (o operand) digits(room []byte) []byte {
	if o.computed {
		return strconv.AppendInt(room, o.integer, 10)
	}
	return o.value.Raw()
}

// compareNumbers orders two JSON numbers without rounding them.
func compareNumbers(a, b []byte) int {
	if x, end := number.Int(a, 0); end > 0 {
		if y, end := number.Int(b, 0); end > 0 {
			return cmp.Compare(x, y)
		}
	}
	x, y := newDecimal(a), newDecimal(b)
	if x.sign != y.sign || x.sign == 0 {
		return cmp.Compare(x.sign, y.sign)
	}
	order := cmp.Compare(x.magnitude, y.magnitude)
	for order == 0 && len(x.digits)+len(y.digits) > 0 {
		order = cmp.Compare(x.nextDigit(), y.nextDigit())
	}
	return x.sign * order
}

// A decimal is the number sign × 0.digits × 10^magnitude.
type decimal struct {
	sign      int
	digits    []byte // the first is not zero; a point among them means nothing
	magnitude int64
}

func newDecimal(text []byte) decimal {
	d := decimal{sign: 1}
	text, negative := bytes.CutPrefix(text, []byte("-"))
	if negative {
		d.sign = -1
	}
	if mark := bytes.IndexAny(text, "eE"); mark >= 0 {
		text, d.magnitude = text[:mark], exponent(text[mark+1:])
	}
	if d.digits = bytes.TrimLeft(text, "0."); len(d.digits) == 0 {
		return decimal{}
	}
	point, first := bytes.IndexByte(text, '.'), len(text)-len(d.digits)
	switch {
	case point < 0:
		point = len(text)
	case point < first:
		point++
	}
	d.magnitude += int64(point - first)
	return d
}

// exponent reads a sign and digits. Those beyond 17 digits all count alike.
func exponent(text []byte) (e int64) {
	for _, c := range bytes.TrimLeft(text, "+-") {
		e = min(10*e+int64(c-'0'), 1e17)
	}
	if bytes.HasPrefix(text, []byte("-")) {
		return -e
	}
	return e
}

// nextDigit takes a digit off the front. Zeros follow the last.
func (d *decimal) nextDigit() byte {
	for len(d.digits) > 0 {
		c := d.digits[0]
		if d.digits = d.digits[1:]; c != '.' {
			return c
		}
	}
	return '0'
}
