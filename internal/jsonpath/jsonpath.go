// Package jsonpath is the engine for JSONPath (RFC 9535). The public package of the same name documents its
// behaviour and its bounds. Package edit and the command also use it for changes and for filters on their own.
package jsonpath

import (
	"iter"
	"math"

	"github.com/briskjson/json"
)

// A Path is a compiled JSONPath query. It never changes, and is safe for concurrent use.
// The zero Path is the query "$".
type Path struct {
	// BadPatterns are the literals, as JSON, that match() or search() gets for a pattern and that are no I-Regexp.
	// By the RFC such a call is false, and no error.
	BadPatterns []string

	segments []segment
	fixed    []expression // These are the parts of filters that do not depend on "@", inner ones first.
}

// Compile parses a query. An error wraps json.ErrBadPath.
func Compile(expr string) (*Path, error) {
	p := parser{text: expr}
	segments := p.parse()
	if p.err != nil {
		return nil, p.err
	}
	return &Path{p.badPatterns, segments, p.fixed}, nil
}

// Select yields the values that p selects in root, in the RFC's order.
func (p *Path) Select(root json.Value) iter.Seq[json.Value] {
	return func(yield func(json.Value) bool) {
		p.run(root, &results{yield: yield})
	}
}

// SelectWithDuplicates is Select for a change, which must also reach hidden members: outside a filter, a name
// selects every member that has it.
func (p *Path) SelectWithDuplicates(root json.Value) iter.Seq[json.Value] {
	return func(yield func(json.Value) bool) {
		p.run(root, &results{yield: yield, duplicates: true})
	}
}

// Locate is Select with the normalized path of each value, such as $['books'][0].
func (p *Path) Locate(root json.Value) iter.Seq2[string, json.Value] {
	return func(yield func(string, json.Value) bool) {
		out := &results{location: new(location)}
		out.yield = func(v json.Value) bool { return yield(out.location.String(), v) }
		p.run(root, out)
	}
}

// run sends the results to out, and returns how much work that took.
func (p *Path) run(root json.Value, out *results) (work int) {
	if root.Kind() == json.KindMissing {
		return 0
	}
	e := evaluation{root: root, fixed: make([]operand, len(p.fixed))}
	e.allowance = revisitsPerByte * int64(len(root.Raw()))
	for i, part := range p.fixed {
		e.fixed[i] = part.evaluate(&e, root)
	}
	out.enough = math.MaxInt64
	e.walk(p.segments, root, out)
	return e.work
}
