package jsonpath

import (
	"fmt"
	"math"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/tape"
)

// A Filter is a compiled logical expression that is part of no query. Both "@" and "$" are the value under test.
// It needs only some parts of that value, which the caller can find while it reads the value for other ends.
type Filter struct {
	// Inputs are the paths of those parts.
	Inputs [][]path.Step

	test  expression
	fixed []expression
}

// CompileFilter parses an expression such as "@.status >= 500".
func CompileFilter(text string) (*Filter, error) {
	p := parser{text: text}
	p.checkEncoding()
	p.blanks()
	test := p.asTest(p.disjunction()).expression
	if p.blanks(); p.at < len(p.text) {
		p.fail(p.at, "an operator such as == or && is missing")
	}
	if p.err != nil {
		return nil, p.err
	}
	f := &Filter{fixed: p.fixed}
	for _, q := range p.outerQueries {
		f.Inputs = append(f.Inputs, q.cutPlainSteps())
		q.input = len(f.Inputs)
	}
	f.test = specialized(test)
	return f, nil
}

// NewTest returns a function for one goroutine. It takes the valid text at each of the Inputs, or nil
// where there is none, and keeps no use of it. It fails only for an input that a Document cannot hold.
func (f *Filter) NewTest() func(inputs [][]byte) (holds bool, err error) {
	s := &standalone{f, evaluation{fixed: make([]operand, len(f.fixed)), inputs: make([]input, len(f.Inputs))}}
	return s.holds
}

// cutPlainSteps removes the leading segments of q that can be followed without an index of the value, and returns them.
func (q *query) cutPlainSteps() (steps []path.Step) {
	for ; len(q.segments) > 0 && q.segments[0].isSingular(); q.segments = q.segments[1:] {
		switch s := q.segments[0].selectors[0]; {
		case s.kind == byName:
			steps = append(steps, path.Member(s.name))
		case s.index < 0 || s.index > math.MaxInt32:
			return steps
		default:
			steps = append(steps, path.Element(int(s.index)))
		}
	}
	return steps
}

// A standalone tests one value after another, in the same memory.
type standalone struct {
	*Filter
	run evaluation
}

// An input is a part of the value under test. It is indexed only if an expression asks for its Value.
type input struct {
	text      []byte
	isIndexed bool
	document  json.Document
}

var errInputSize = fmt.Errorf("%w: a filter looks at less than 4 GiB", json.ErrLimit)

func (s *standalone) holds(texts [][]byte) (bool, error) {
	e := &s.run
	for i, text := range texts {
		if len(text) > tape.MaxSize {
			return false, errInputSize
		}
		e.inputs[i].text, e.inputs[i].isIndexed = text, false
	}
	for i, part := range s.fixed {
		e.fixed[i] = part.evaluate(e, json.Value{})
	}
	holds := s.test.evaluate(e, json.Value{}).isTrue()
	if e.hasIndexed { // What has been remembered is known by addresses, which the next value may have too.
		e.memory = memory{}
	}
	return holds, nil
}

// inputValue returns the input with the given index, which is missing if it has no text.
func (e *evaluation) inputValue(i int) json.Value {
	in := &e.inputs[i]
	if in.text == nil {
		return json.Value{}
	}
	if !in.isIndexed {
		_ = in.document.Reset(in.text) // The text is valid, and its size has been checked.
		in.isIndexed, e.hasIndexed = true, true
		e.allowance += revisitsPerByte * int64(len(in.text))
	}
	return in.document.Root()
}
