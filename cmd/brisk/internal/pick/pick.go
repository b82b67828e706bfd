// Package pick finds the values at several paths in one pass over a record.
//
// The paths form a tree, which is followed in one of three ways: along the kernel's list of a line's tokens, which
// checks the line too (tokens.go); by skimming text that is known to be valid; and through a stream, of which
// only the picked values are held (stream.go). Of duplicate names, each way takes the first.
package pick

import (
	"slices"
	"strings"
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

	// A name is compared only with the children whose names start as it does, or with all if it starts with an escape.
	byInitial   [256]*node
	sameInitial *node // the next of those
	longestName int   // of the children
	isPlain     bool  // its own name needs no escape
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
	child := &node{Step: step, isPlain: !strings.ContainsAny(step.Name, `"\`) && utf8.ValidString(step.Name)}
	n.children = append(n.children, child)
	if step.HasName {
		first := (step.Name + `"`)[0]
		child.sameInitial, n.byInitial[first] = n.byInitial[first], child
		n.longestName = max(n.longestName, len(step.Name))
	}
}

// start forgets the previous record.
func (p *Picker) start() {
	clear(p.Values)
	p.record++
	p.missing = p.nodes
}

// claims reports whether a child of a container is the first that n selects, and notes it if so.
// The name has its quotes, and is nil for an element.
func (p *Picker) claims(n *node, name []byte, index int) bool {
	if n.foundIn == p.record || name == nil && n.Index != index || name != nil && (!n.HasName || !text.Spells(name, n.Name)) {
		return false
	}
	p.note(n)
	return true
}

// note notes that the current record has n.
func (p *Picker) note(n *node) {
	n.foundIn = p.record
	p.missing--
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
