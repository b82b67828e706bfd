package jsonpath

import (
	"math"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/filter"
)

func init() { filter.Compile = compileStandalone }

// compileStandalone compiles a filter that is part of no query.
func compileStandalone(text string) (*filter.Filter, error) {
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
	f := new(filter.Filter)
	for _, q := range p.outerQueries {
		f.Inputs = append(f.Inputs, q.cutPlainSteps())
		q.input = len(f.Inputs)
	}
	f.NewTest = func() func([][]byte) (bool, error) {
		s := &standalone{test: test, fixed: p.fixed, documents: make([]json.Document, len(f.Inputs))}
		s.run = evaluation{fixed: make([]operand, len(p.fixed)), inputs: make([]json.Value, len(f.Inputs))}
		return s.holds
	}
	return f, nil
}

// cutPlainSteps removes the leading segments of q that can be followed without an index of the value, and returns them.
func (q *query) cutPlainSteps() (steps []filter.Step) {
	for ; len(q.segments) > 0 && q.segments[0].isSingular(); q.segments = q.segments[1:] {
		switch s := q.segments[0].selectors[0]; {
		case s.kind == byName:
			steps = append(steps, filter.Step{Name: s.name, Index: -1})
		case s.index < 0 || s.index > math.MaxInt32:
			return steps
		default:
			steps = append(steps, filter.Step{Index: int(s.index)})
		}
	}
	return steps
}

// A standalone tests one value after another, in the same memory.
type standalone struct {
	test      expression
	fixed     []expression
	documents []json.Document // There is one for each input.
	run       evaluation
}

func (s *standalone) holds(inputs [][]byte) (bool, error) {
	e := &s.run
	e.memory = memory{}
	for i, text := range inputs {
		if text == nil {
			e.inputs[i] = json.Value{}
			continue
		}
		if err := s.documents[i].Reset(text); err != nil {
			return false, err
		}
		e.inputs[i] = s.documents[i].Root()
		e.allowance += revisitsPerByte * int64(len(text))
	}
	for i, part := range s.fixed {
		e.fixed[i] = part.evaluate(e, json.Value{})
	}
	return s.test.evaluate(e, json.Value{}).isTrue(), nil
}
