// Package shape sums up JSON values as a tree of paths, in bounded memory.
//
// Where an object's keys turn out to be data, its members are folded into one path (fold.go).
// The tree is printed as a table (table.go) or as Go types (gotypes.go).
package shape

import (
	"bytes"
	"strconv"

	"github.com/briskjson/json/cmd/brisk/internal/output"
	"github.com/briskjson/json/internal/stream"
)

type kind uint8

const (
	object kind = iota
	array
	text
	number
	boolean
	null
	kinds
)

// traits say which Go types can hold the numbers at a path.
type traits uint8

const (
	negative traits = 1 << iota
	fractional
	beyondFloat53 // an integer that a float64 may round
	beyondInt64
	beyondUint64 // or beyond float64, if it is no integer
)

// A node sums up the values at one path.
type node struct {
	name    string
	counts  [kinds]int64
	example string
	traits  traits
	isCut   bool // some of what lies below is not described

	members   []*node // in the order of their first appearance
	byName    map[string]*node
	anyMember *node // stands for all members, once they are folded
	element   *node
	heir      *node // that this one has been merged into
}

// A Shape sums up values. The zero Shape has seen none.
type Shape struct {
	root   node
	nodes  int
	isFull bool // folding has failed to make room
	name   []byte
}

const (
	mostNodes    = 20_000
	mostMembers  = 1000
	mostLevels   = 64
	longestName  = 200
	exampleBytes = 120
)

// IsEmpty reports whether no value has been added.
func (s *Shape) IsEmpty() bool { return s.root.total() == 0 }

// Add reads the value that starts with token and goes on in d.
func (s *Shape) Add(token []byte, d *stream.Decoder) error { return s.add(&s.root, token, d, 0) }

func (s *Shape) add(n *node, token []byte, d *stream.Decoder, depth int) error {
	k := kindOf(token[0])
	n.counts[k]++
	if k > array {
		n.addScalar(k, token)
		return nil
	}
	for index := 0; ; index++ {
		token, err := d.NextToken()
		if err != nil || token[0] == '}' || token[0] == ']' {
			return err
		}
		if s.nodes >= mostNodes && !s.isFull {
			s.makeRoom()
		}
		n = n.current()
		var child *node
		switch {
		case depth == mostLevels:
		case k == object:
			child = s.member(n, token, index)
		default:
			child = s.grow(&n.element)
		}
		if k == object {
			token, err = d.NextToken()
			if err != nil {
				return err
			}
		}
		if child != nil {
			err = s.add(child, token, d, depth+1)
		} else {
			n.isCut = true
			if kindOf(token[0]) <= array {
				err = d.Leave(d.Depth() - 1)
			}
		}
		if err != nil {
			return err
		}
	}
}

// current returns the node that stands for n, which may have been merged while its value was being read.
func (n *node) current() *node {
	for n.heir != nil {
		n = n.heir
	}
	return n
}

// grow returns the node in slot, which it makes if there is room.
func (s *Shape) grow(slot **node) *node {
	if *slot == nil && s.nodes < mostNodes {
		*slot = new(node)
		s.nodes++
	}
	return *slot
}

// member returns the node for the name token, which is the index-th of its object.
func (s *Shape) member(n *node, token []byte, index int) *node {
	if n.anyMember != nil {
		return n.anyMember
	}
	name := token[1 : len(token)-1]
	if bytes.IndexByte(name, '\\') >= 0 {
		s.name = output.AppendUnquoted(s.name[:0], token)
		name = s.name
	}
	if index < len(n.members) && n.members[index].name == string(name) {
		return n.members[index]
	}
	child := n.byName[string(name)]
	switch {
	case child != nil:
	case len(n.members) >= mostMembers || len(name) > longestName:
		s.fold(n)
		return n.anyMember
	case s.grow(&child) != nil:
		child.name = string(name)
		n.adopt(child)
	}
	return child
}

func (n *node) adopt(member *node) {
	if n.byName == nil {
		n.byName = map[string]*node{}
	}
	n.members, n.byName[member.name] = append(n.members, member), member
}

func (n *node) addScalar(k kind, token []byte) {
	if k == number {
		n.traits |= traitsOf(token)
	}
	if k != null && (n.example == "" || n.example == `""` && len(token) > len(`""`)) {
		n.example = string(token[:min(len(token), exampleBytes)])
	}
}

func (n *node) total() (sum int64) {
	for _, count := range n.counts {
		sum += count
	}
	return sum
}

func kindOf(first byte) kind {
	switch first {
	case '{':
		return object
	case '[':
		return array
	case '"':
		return text
	case 't', 'f':
		return boolean
	case 'n':
		return null
	}
	return number
}

func traitsOf(token []byte) (t traits) {
	if token[0] == '-' {
		t = negative
	}
	hasExponent := false
	for _, c := range token {
		if c == '.' || c > '9' {
			t, hasExponent = t|fractional, c > '9'
		}
	}
	const exactDigits, finiteDigits = 15, 308
	if t&fractional != 0 {
		if hasExponent || len(token) > finiteDigits {
			if _, err := strconv.ParseFloat(string(token), 64); err != nil {
				t |= beyondUint64
			}
		}
	} else if len(token) > exactDigits {
		t |= beyondFloat53
		if _, err := strconv.ParseInt(string(token), 10, 64); err != nil {
			t |= beyondInt64
			if _, err := strconv.ParseUint(string(token), 10, 64); err != nil {
				t |= beyondUint64
			}
		}
	}
	return t
}
