package jsonpath

import (
	"fmt"
	"math"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/tape"
)

// A Filter is a compiled logical expression that is part of no query. It needs only some parts of the values that
// "@" and "$" stand for, which the caller can find while it reads those values for other ends.
type Filter struct {
	Inputs []Input
	// Sought has the paths that the filter looks for, for messages. A Test has a Sighting for each.
	Sought      []string
	BadPatterns []string // These are as in a Path.

	test  predicate
	fixed []expression
}

// An Input is the path of a part that a Filter needs.
type Input struct {
	Steps      []path.Step
	IsAbsolute bool // It starts at "$", not at "@".
}

// A Sighting says whether a member has been looked for, and whether it has been found. Several are joined by "|".
type Sighting uint8

const (
	lookedFor Sighting = 1 << iota
	found
)

// IsAlwaysMissing reports whether the member has been looked for, but never found.
func (s Sighting) IsAlwaysMissing() bool { return s == lookedFor }

func (s *Sighting) note(isFound bool) {
	if isFound {
		*s |= found
	} else {
		*s |= lookedFor
	}
}

// CompileFilter parses an expression such as "@.status >= 500".
func CompileFilter(text string) (*Filter, error) {
	p := parser{text: text}
	p.checkEncoding()
	p.blanks()
	test := p.asTest(p.disjunction()).expression
	p.blanks()
	if p.at < len(p.text) {
		p.fail(p.at, "an operator such as == or && is missing")
	}
	if p.err != nil {
		return nil, p.err
	}
	f := &Filter{fixed: p.fixed, BadPatterns: p.badPatterns}
	for _, name := range p.names {
		f.Sought = append(f.Sought, path.Format([]string{name}))
	}
	for _, q := range p.outerQueries {
		in := Input{q.cutPlainSteps(), q.absolute}
		f.Inputs, f.Sought = append(f.Inputs, in), append(f.Sought, in.String())
		q.input = len(f.Inputs)
	}
	f.test = asPredicate(test)
	return f, nil
}

func (in Input) String() string {
	text := "@"
	if in.IsAbsolute {
		text = "$"
	}
	for _, step := range in.Steps {
		if step.HasName() {
			text += path.Format([]string{step.Name})
		} else {
			text += fmt.Sprintf("[%d]", step.Index)
		}
	}
	return text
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

// A Test applies a Filter to one value after another, in the same memory. It serves one goroutine.
type Test struct {
	// Seen sums up what the tests so far have found of the filter's Sought. The caller may change it.
	Seen []Sighting

	filter *Filter
	run    evaluation
}

// NewTest returns a Test of f.
func (f *Filter) NewTest() *Test {
	seen := make([]Sighting, len(f.Sought))
	return &Test{seen, f, evaluation{fixed: make([]operand, len(f.fixed)), inputs: make([]input, len(f.Inputs)), seen: seen}}
}

// An input is a part of the value under test. It is indexed only if an expression asks for its Value.
type input struct {
	text      []byte
	isIndexed bool
	document  json.Document
}

var errInputSize = fmt.Errorf("%w: a filter looks at less than 4 GiB", json.ErrLimit)

// Holds takes where the valid text at each of the filter's Inputs is, or nil text for none, and keeps no use of it.
// It fails only for an input that a Document cannot hold.
func (t *Test) Holds(texts []*[]byte) (bool, error) {
	e, seen := &t.run, t.Seen[len(t.Seen)-len(texts):]
	for i, source := range texts {
		text := *source
		if len(text) > tape.MaxSize {
			return false, errInputSize
		}
		e.inputs[i].text, e.inputs[i].isIndexed = text, false
		seen[i].note(text != nil)
	}
	for i, part := range t.filter.fixed {
		e.fixed[i] = part.evaluate(e, json.Value{})
	}
	holds := t.filter.test(e)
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
