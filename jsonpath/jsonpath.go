// Package jsonpath selects values from a JSON document with JSONPath, all of RFC 9535: wildcards, slices,
// descendants, filters, and the functions length, count, match, search and value.
//
//	path, err := jsonpath.Compile(`$.books[?@.price < 10].title`)
//	...
//	for title := range path.Select(doc.Root()) {
//
// Where the RFC leaves a choice: the members of an object are visited in the document's order; of duplicate
// names, a name selector and a comparison take the first, while wildcards and filters see them all; and
// numbers are compared exactly, as the decimals that they spell.
//
// The patterns of match and search are I-Regexps (RFC 9485), run by package regexp.
// Outside a character class, ^ and $ are anchors. A pattern that is too large for package regexp, as with a
// repeat count above 1000, is an error of Compile; if it comes from the document, it matches nothing.
//
// A run takes time in proportion to the size of the document times that of the query, plus the size of the results.
// Two things come on top: comparing objects sorts their names once, and a call of match or search can take the
// size of its pattern times that of its string, which is quadratic if the document supplies both.
package jsonpath

import (
	"iter"
	"math"

	"github.com/briskjson/json"
)

// A Path is a compiled JSONPath query. It never changes, and is safe for concurrent use.
// The zero Path is the query "$".
type Path struct {
	segments []segment
	fixed    []expression // These are the parts of filters that do not depend on "@", inner ones first.
}

// Compile parses a query such as "$.store..price". An error wraps [json.ErrBadPath] and gives the offset of
// the fault, in bytes from 0. Filters, parentheses and calls may nest 100 deep; the error for more wraps
// [json.ErrLimit] too.
func Compile(expr string) (*Path, error) {
	p := parser{text: expr}
	segments := p.parse()
	if p.err != nil {
		return nil, p.err
	}
	return &Path{segments, p.fixed}, nil
}

// Select yields the values that p selects in root, in the RFC's order. It works only as far as the caller
// iterates. A missing root has no values.
func (p *Path) Select(root json.Value) iter.Seq[json.Value] {
	return func(yield func(json.Value) bool) {
		p.run(root, &results{yield: yield})
	}
}

// Locate is [Path.Select] with the normalized path of each value, such as $['books'][0].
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
