// Package jsonpath selects values from a JSON document with JSONPath, all of RFC 9535: wildcards, slices,
// descendants, filters, and the functions length, count, match, search and value.
//
//	path, err := jsonpath.Compile(`$.books[?@.price < 10].title`)
//	...
//	for title := range path.Select(doc.Root()) {
//
// Where the RFC leaves a choice, the members of an object are visited in the document's order, and numbers are
// compared exactly, as the decimals that they spell.
//
// Of a repeated name the last member counts, as in decoding: no query finds a value inside an earlier one. Only
// a wildcard or a filter that ends the query lists those members themselves, as a loop over [json.Value.Members] does.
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

	"github.com/briskjson/json"
	engine "github.com/briskjson/json/internal/jsonpath"
)

// A Path is a compiled JSONPath query. It never changes, and is safe for concurrent use.
// The zero Path is the query "$".
type Path struct{ compiled engine.Path }

// Compile parses a query such as "$.store..price". An error wraps [json.ErrBadPath] and gives the offset of
// the fault, in bytes from 0. Filters, parentheses and calls may nest 100 deep; the error for more wraps
// [json.ErrLimit] too.
func Compile(expr string) (*Path, error) {
	compiled, err := engine.Compile(expr)
	if err != nil {
		return nil, err
	}
	return &Path{*compiled}, nil
}

// Select yields the values that p selects in root, in the RFC's order. It works only as far as the caller
// iterates. A missing root has no values.
func (p *Path) Select(root json.Value) iter.Seq[json.Value] { return p.compiled.Select(root) }

// Locate is [Path.Select] with the normalized path of each value, such as $['books'][0].
func (p *Path) Locate(root json.Value) iter.Seq2[string, json.Value] { return p.compiled.Locate(root) }
