// Package scan checks the JSON grammar and finds where values end.
//
// One resumable state machine (walk.go) defines the grammar and finds the exact byte of every error.
// A Validator drives it, keeps deep nesting for it (nesting.go), and lets the vector kernel carry it over
// long stretches (validator.go). Value and Valid are a Validator with all of the input as one piece.
package scan

import (
	"github.com/briskjson/json/internal/dialect"
	"github.com/briskjson/json/internal/text"
)

// Valid reports whether data is one JSON value with optional blanks around it, as encoding/json does.
func Valid(data []byte) bool {
	return Blanks(data, Value(data, Blanks(data, 0), dialect.MaxDepth)) == len(data)
}

// Value checks the value that starts at data[i], with at most maxDepth levels of nesting, and returns
// the index after it. It returns -1 if no valid value starts there. It allocates only for nesting
// beyond dialect.MaxDepth.
func Value(data []byte, i, maxDepth int) int {
	if uint(i) >= uint(len(data)) {
		return -1
	}
	var v Validator
	v.Reset(maxDepth)
	var event event
	switch c := data[i]; {
	case c == '"':
		return text.End(data, i+1)
	case c <= ' ':
		return -1
	case c|0x20 != '{':
		i, event = v.walk(data, i, never)
	case maxDepth <= 0:
		return -1
	case i+1 < len(data) && data[i+1] == c+2: // "[]" or "{}"
		return i + 2
	default:
		v.kinds, v.state = push(v.kinds, c), afterOpener
		if i, event = v.run(data, i+1); event == full {
			return deepValue(v, data, i)
		}
	}
	return v.valueEnd(i, event)
}

// deepValue finishes Value with room for deep nesting, which shallow values then need not clear.
//
//go:noinline
func deepValue(v Validator, data []byte, i int) int {
	var outer [dialect.MaxDepth / chunkLevels]uint32
	v.outer = outer[:]
	i, event := v.run(data, i)
	for event == full {
		v.outer = doubled(v.outer)
		i, event = v.run(data, i)
	}
	return v.valueEnd(i, event)
}

// valueEnd turns the outcome of a scan of all the input into the result of Value.
func (v *Validator) valueEnd(i int, e event) int {
	if e == closed || e == drained && v.Finish() {
		return i
	}
	return -1
}
