package jsonpath

import (
	"bytes"
	"cmp"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/text"
)

// An inputComparison compares an input of a standalone filter with a literal, as most filters do. It reads the
// input's text as it stands, which takes a tenth of the time that a Document of it would. A test checks that it agrees
// with the general comparison.
type inputComparison struct {
	input int
	holds outcome

	// These describe the literal.
	kind    json.Kind
	content []byte // This is the text of a string, or else the literal as it is written.
	decimal number.Decimal
	rounded float64
	fits    bool // The number is not too large for rounded.
}

// A predicate is the test of a standalone filter. It runs once for each record, and is faster than an expression
// since it passes no operands.
type predicate func(*evaluation) bool

// asPredicate returns test with an inputComparison for each comparison of an input and a literal.
func asPredicate(test expression) predicate {
	switch t := test.(type) {
	case negation:
		holds := asPredicate(t.of)
		return func(e *evaluation) bool { return !holds(e) }
	case *junction:
		terms := make([]predicate, len(t.terms))
		for i, term := range t.terms {
			terms[i] = asPredicate(term)
		}
		return func(e *evaluation) bool {
			for _, holds := range terms {
				if holds(e) == t.decisive {
					return t.decisive
				}
			}
			return !t.decisive
		}
	case *comparison:
		if c := cmp.Or(newInputComparison(t.left, t.right, t.holds), newInputComparison(t.right, t.left, t.holds.mirrored())); c != nil {
			return func(e *evaluation) bool { return c.compare(e.inputs[c.input].text)&c.holds != 0 }
		}
	}
	return func(e *evaluation) bool { return test.evaluate(e, json.Value{}).isTrue() }
}

// mirrored returns the outcomes with their operands swapped.
func (o outcome) mirrored() outcome { return o&(equal|unrelated) | o&less<<2 | o&greater>>2 }

// newInputComparison returns nil unless left is an input and right is a literal.
func newInputComparison(left, right expression, holds outcome) *inputComparison {
	q, isQuery := left.(soleValue)
	l, isLiteral := right.(*literal)
	if !isQuery || !isLiteral || len(q.segments) > 0 {
		return nil
	}
	c := &inputComparison{input: q.input - 1, holds: holds, kind: l.value.Kind(), content: l.value.Raw()}
	switch c.kind {
	case json.KindString:
		c.content, _ = text.Content(c.content, len(c.content))
	case json.KindNumber:
		c.decimal = number.NewDecimal(c.content)
		rounded, end := number.Float64(c.content, 0)
		c.rounded, c.fits = rounded, end > 0
	}
	return c
}

func (c *inputComparison) compare(input []byte) outcome {
	switch {
	case input == nil:
	case c.kind == json.KindString && input[0] == '"':
		content, _ := text.Content(input[:cap(input)], len(input))
		return ordered(bytes.Compare(content, c.content))
	case c.kind == json.KindNumber && (input[0] == '-' || isDigit(input[0])):
		// Rounding keeps the order, so only numbers that round alike need all their digits. The bytes behind the input
		// give wide loads room.
		if f, end := number.Float64(input[:cap(input)], 0); end == len(input) && f != c.rounded && c.fits {
			return ordered(cmp.Compare(f, c.rounded))
		}
		return ordered(number.NewDecimal(input).Compare(c.decimal))
	case c.kind != json.KindString && bytes.Equal(input, c.content):
		return equal
	}
	return unrelated
}
