// Package walk follows paths through JSON text. Every lookup and change by path, outside a Document's index and
// package edit's tree, is made here.
//
//	one.go        one path in bytes, without an allocation: Check and Skim
//	picker.go     many paths in bytes, with the step []
//	listed.go     the same for very many small records, along the kernel's list of tokens
//	source.go     the children, gaps and style of a container, for all who change text
//	splice.go     changes at the places that a Picker has found
//	selection.go  the same changes at the values that a JSONPath has found
//	editor.go     the same changes in a stream, with its window (parts.go) and its notes on layout (outline.go)
//	cursor.go     one path in a stream, with the step []
//	stream.go     Find, and a Picker's paths in a stream
//
// All of them give a path the same meaning:
//
//   - A step selects the children that [path.Step.Selects] says.
//   - Of the members that have a step's name, the last counts and the others are hidden, with all that is in them.
//     Skim and Find stop at the first instead, and a Cursor fails if it has delivered a value that turns out hidden.
//   - The step [] is a fork with a branch for each child, whatever its name. Null counts as an empty container there.
//     A branch that lacks a step is passed over. The path is not found only if no branch gets any further.
package walk

import "github.com/briskjson/json/internal/path"

// misses reports whether a path is not found, if the branch that got furthest has taken so many steps.
func misses(steps []path.Step, taken int) bool { return taken < len(steps) && !steps[taken].IsEach() }
