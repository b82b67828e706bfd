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
	kind      json.Kind
	content   []byte // This is the text of a string, or else the literal as it is written.
	decimal   number.Decimal
	integer   int64
	isInteger bool
}

// specialized returns test with each comparison of an input and a literal replaced by an inputComparison.
func specialized(test expression) expression {
	switch t := test.(type) {
	case negation:
		return negation{specialized(t.of)}
	case *junction:
		for i, term := range t.terms {
			t.terms[i] = specialized(term)
		}
	case *comparison:
		if c := newInputComparison(t.left, t.right, t.holds); c != nil {
			return c
		}
		if c := newInputComparison(t.right, t.left, t.holds.mirrored()); c != nil {
			return c
		}
	}
	return test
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
		c.integer, c.isInteger = operand{value: l.value}.smallInteger()
	}
	return c
}

func (c *inputComparison) evaluate(e *evaluation, _ json.Value) operand {
	return logical(c.compare(e.inputs[c.input].text)&c.holds != 0)
}

func (c *inputComparison) compare(input []byte) outcome {
	switch {
	case input == nil:
	case c.kind == json.KindString && input[0] == '"':
		content, _ := text.Content(input[:cap(input)], len(input))
		return ordered(bytes.Compare(content, c.content))
	case c.kind == json.KindNumber && (input[0] == '-' || isDigit(input[0])):
		if n, end := number.Int(input, 0); end > 0 && c.isInteger {
			return ordered(cmp.Compare(n, c.integer))
		}
		return ordered(number.NewDecimal(input).Compare(c.decimal))
	case c.kind != json.KindString && bytes.Equal(input, c.content):
		return equal
	}
	return unrelated
}
