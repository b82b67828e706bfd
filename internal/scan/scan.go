// Package scan checks the JSON grammar and finds where values end.
//
// One resumable state machine (walk.go) defines the grammar and finds the exact byte of every error.
// A Validator drives it, keeps deep nesting for it (nesting.go), and lets the vector kernel carry it over
// long stretches (validator.go). Value and Valid are a Validator with all of the input as one piece.
// A Cursor moves over the children of a container, and Skim passes input without checking it.
package scan

import (
	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/text"
)

// Valid reports whether data is one JSON value with optional blanks around it, as encoding/json does.
func Valid(data []byte) bool {
	return Blanks(data, Value(data, Blanks(data, 0), options.StandardDepth)) == len(data)
}

// Value checks the value that starts at data[i], with at most maxDepth levels of nesting, and returns
// the index after it. It returns -1 if no valid value starts there. It allocates only for nesting
// beyond options.StandardDepth.
func Value(data []byte, i, maxDepth int) int {
	if uint(i) >= uint(len(data)) {
		return -1
	}
	c := data[i]
	switch {
	case c == '"':
		return text.End(data, i+1)
	case c|0x20 == '{':
		return container(data, i, maxDepth)
	case c <= ' ':
		return -1
	case c-'1' < 9:
		if end := skipDigits(data, i+1); end < len(data) && data[end] != '.' && data[end]|0x20 != 'e' {
			return end
		}
	default:
		if size := literalSize(data, i); size > 0 {
			return i + size
		}
	}
	var v Validator
	v.Reset(0)
	return v.valueEnd(v.walk(data, i, never))
}

// container is Value for an array or object.
func container(data []byte, i, maxDepth int) int {
	if maxDepth <= 0 {
		return -1
	}
	var v Validator
	v.maxDepth, v.kinds, v.state = maxDepth, push(noLevels, data[i]), afterOpener
	var e event
	i++
	// Most skipped values end in one call of the machine or the kernel, so try that before run.
	switch end := closer(v.kinds); {
	case i < len(data) && data[i] == end:
		return i + 1
	case !kernel.Vector() || len(data)-i < minVector || Holds(layout.Load64(data, i), end) || Holds(layout.Load64(data, i+8), end):
		if i, e = v.walk(data, i, i+min(kernel.BlockSize, len(data)-i)); e == closed {
			return i
		} else if e == invalid {
			return -1
		}
	case len(data)-i > maxPadded:
		var read int
		read, v.kinds = kernel.Grammar(data[i:], '[', v.kinds, v.ceiling(maxDepth))
		i += read
		if v.kinds == noLevels {
			return i
		}
		v.state = stateAfter(data[i-1])
	}
	if i, e = v.run(data, i); e == full {
		return deepValue(v, data, i)
	}
	return v.valueEnd(i, e)
}

// Holds reports whether one of the bytes of word is c.
func Holds(word uint64, c byte) bool {
	word ^= ones * uint64(c)
	return (word-ones)&^word&(ones*0x80) != 0
}

// deepValue finishes Value with room for deep nesting, which shallow values then need not clear.
//
//go:noinline
func deepValue(v Validator, data []byte, i int) int {
	var outer [options.StandardDepth / chunkLevels]uint32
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
