package jsonpath

import (
	"bytes"
	"cmp"
)

// A decimal is the number sign × 0.digits × 10^magnitude.
type decimal struct {
	sign      int
	digits    []byte // Neither the first nor the last is zero, and a point among them means nothing.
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
	d.digits = bytes.TrimRight(d.digits, "0.")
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

// compare orders two numbers without rounding them.
func (d decimal) compare(other decimal) int {
	if d.sign != other.sign {
		return cmp.Compare(d.sign, other.sign)
	}
	order, x, y := cmp.Compare(d.magnitude, other.magnitude), d.digits, other.digits
	for ; order == 0 && len(x) > 0 && len(y) > 0; x, y = x[1:], y[1:] {
		x, y = withoutPoint(x), withoutPoint(y)
		order = cmp.Compare(x[0], y[0])
	}
	return d.sign * cmp.Or(order, cmp.Compare(len(x), len(y)))
}

// withoutPoint drops a point from the front of digits, which are not empty.
func withoutPoint(digits []byte) []byte {
	if digits[0] == '.' {
		return digits[1:]
	}
	return digits
}
