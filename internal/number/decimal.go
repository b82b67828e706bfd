package number

import (
	"bytes"
	"cmp"
	"slices"
)

// A Decimal is the number Sign × 0.Digits × 10^Magnitude, without any rounding.
type Decimal struct {
	Sign      int
	Digits    []byte // Neither the first nor the last is zero, and a point among them means nothing.
	Magnitude int64
}

// NewDecimal reads a well-formed JSON number. The result points into text.
func NewDecimal(text []byte) Decimal {
	d := Decimal{Sign: 1}
	text, negative := bytes.CutPrefix(text, []byte("-"))
	if negative {
		d.Sign = -1
	}
	if mark := slices.IndexFunc(text, func(c byte) bool { return c|0x20 == 'e' }); mark >= 0 {
		text, d.Magnitude = text[:mark], clampedExponent(text[mark+1:])
	}
	first, end := 0, len(text)
	for first < end && text[first] <= '0' { // a zero or the point
		first++
	}
	if first == end {
		return Decimal{}
	}
	for text[end-1] <= '0' {
		end--
	}
	point := bytes.IndexByte(text, '.')
	switch {
	case point < 0:
		point = len(text)
	case point < first:
		point++
	}
	d.Magnitude += int64(point - first)
	d.Digits = text[first:end]
	return d
}

// clampedExponent reads a sign and digits. Those beyond 17 digits all count alike.
func clampedExponent(text []byte) (e int64) {
	for _, c := range bytes.TrimLeft(text, "+-") {
		e = min(10*e+int64(c-'0'), 1e17)
	}
	if bytes.HasPrefix(text, []byte("-")) {
		return -e
	}
	return e
}

// Compare orders two numbers without rounding them.
func (d Decimal) Compare(other Decimal) int {
	if d.Sign != other.Sign {
		return cmp.Compare(d.Sign, other.Sign)
	}
	order, x, y := cmp.Compare(d.Magnitude, other.Magnitude), d.Digits, other.Digits
	for ; order == 0 && len(x) > 0 && len(y) > 0; x, y = x[1:], y[1:] {
		x, y = withoutPoint(x), withoutPoint(y)
		order = cmp.Compare(x[0], y[0])
	}
	return d.Sign * cmp.Or(order, cmp.Compare(len(x), len(y)))
}

// withoutPoint drops a point from the front of digits, which are not empty.
func withoutPoint(digits []byte) []byte {
	if digits[0] == '.' {
		return digits[1:]
	}
	return digits
}
