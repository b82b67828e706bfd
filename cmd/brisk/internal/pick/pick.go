// Package pick finds the values at several paths in one pass over a record.
//
// The paths form a tree, which is followed in one of three ways: along the kernel's list of a line's tokens, which
// checks the line too (tokens.go); by skimming text that is known to be valid; and through a stream, of which
// only the picked values are held (stream.go). Of duplicate names, each way takes the first.
package pick

import (
	"slices"
	"unicode/utf8"

	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

// A Step selects a member of an object, an element of an array, or either.
type Step struct {
	Name    string
	HasName bool
	Index   int // negative if the step selects no element
}

// A Picker finds the values at its paths. It serves one goroutine.
type Picker struct {
	// Values has the text at each path in the latest record, or nil where there is none.
	Values [][]byte

	root    node
	nodes   int    // below the root
	missing int    // of those nodes, in the current record
	record  uint64 // counts the records

	spans kernel.Spans
	held  []byte // the values from a stream
}

// A node is a step that one or more paths share.
type node struct {
	Step
	paths    []int // the indexes of those that end here
	children []*node
	foundIn  uint64 // the latest record that had it

	// initials has the bytes with which the text of a child's name can start, and longestName the size of the longest.
	initials    [256]bool
	longestName int
}

// New returns a Picker for the paths.
func New(paths [][]Step) *Picker {
	p := &Picker{Values: make([][]byte, len(paths))}
	for i, steps := range paths {
		n := &p.root
		for _, step := range steps {
			at := slices.IndexFunc(n.children, func(child *node) bool { return child.Step == step })
			if at < 0 {
				at = len(n.children)
				n.add(step)
				p.nodes++
			}
			n = n.children[at]
		}
		n.paths = append(n.paths, i)
	}
	return p
}

func (n *node) add(step Step) {
	n.children = append(n.children, &node{Step: step})
	n.longestName = max(n.longestName, len(step.Name))
	first := (step.Name + `"`)[0]
	n.initials[first], n.initials['\\'] = true, true
	for c := utf8.RuneSelf; first >= utf8.RuneSelf && c < len(n.initials); c++ {
		n.initials[c] = true // Any byte that is not UTF-8 spells U+FFFD.
	}
}

// start forgets the previous record.
func (p *Picker) start() {
	for i := range p.Values { //nolint:modernize // for these few, a call of the runtime takes longer
		if p.Values[i] != nil {
			p.Values[i] = nil
		}
	}
	p.record++
	p.missing = p.nodes
}

// claims reports whether a child of a container is the first that n selects, and notes it if so.
// The name has its quotes, and is nil for an element.
func (p *Picker) claims(n *node, name []byte, index int) bool {
	if n.foundIn == p.record || name == nil && n.Index != index || name != nil && !(n.HasName && text.Spells(name, n.Name)) {
		return false
	}
	n.foundIn = p.record
	p.missing--
	return true
}

func (p *Picker) store(n *node, value []byte) {
	for _, i := range n.paths {
		p.Values[i] = value
	}
}

// In picks from a valid value without blanks around it. The Values are parts of it.
func (p *Picker) In(value []byte) {
	p.start()
	p.inText(&p.root, value)
}

func (p *Picker) inText(n *node, value []byte) {
	if p.store(n, value); len(n.children) == 0 || !scan.IsOpener(value[0]) {
		return
	}
	c := scan.Children(value, 0)
	for index := 0; c.More() && p.missing > 0; index++ {
		var name []byte
		if value[0] == '{' {
			name = c.Name()
		}
		end := scan.Skim(value, c.Value, 1, 1)
		for _, child := range n.children {
			if p.claims(child, name, index) {
				p.inText(child, value[c.Value:scan.BlanksBefore(value, end)])
			}
		}
		c.Next(end)
	}
}
