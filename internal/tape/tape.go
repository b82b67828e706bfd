// Package tape indexes a JSON document: one flat array, without pointers, that says where each value is.
//
// The children of a container lie next to each other, behind a head with its size and their count;
// in an object, names and values alternate. So any element is one step away, whatever lies before it.
//
//	text   {"a":[1,2],"b":3}
//	tape   0       1     2 3   4     5   6         7   8 9
//	       (empty) head  1 2   head  "a" array→1   "b" 3 object→4
//
// A container is written when it closes, so the root is the last node.
package tape

import (
	"math"
	"sort"

	"github.com/briskjson/json/internal/scan"
)

// MaxSize is the length of the longest document, since offsets have 32 bits.
const MaxSize = min(math.MaxUint32, math.MaxInt)

// A Node stands for a value or a name, or is the head of a container.
type Node uint64

// NewNode returns the node with the given start and extent. A head has the size and the count of children there.
func NewNode(start, extent int) Node { return Node(uint32(start)) | Node(extent)<<32 }

// Start returns the offset of the first byte of a value or a name.
func (n Node) Start() int { return int(uint32(n)) }

// Extent returns the size in bytes of a name or a scalar, and for a container the index of its head.
func (n Node) Extent() int { return int(n >> 32) }

// A Tape is the index of one document. The zero Tape is empty, and ready for Build.
type Tape struct {
	nodes []Node

	// Only Build uses these, which are kept for their memory.
	open    []Node // These are the children of the containers that have not closed yet.
	nesting scan.Nesting
}

// Root returns the node of the whole document, if there is one.
func (t *Tape) Root() (root Node, ok bool) {
	if len(t.nodes) == 0 {
		return 0, false
	}
	return t.nodes[len(t.nodes)-1], true
}

// Size returns the size in bytes of the container with the given head. Like Children it takes any index,
// since a caller's may date from an earlier document.
func (t *Tape) Size(head int) int {
	if uint(head) >= uint(len(t.nodes)) {
		return 0
	}
	return t.nodes[head].Start()
}

// Children returns the nodes inside the container with the given head.
func (t *Tape) Children(head int) []Node {
	if uint(head) >= uint(len(t.nodes)) {
		return nil
	}
	after := t.nodes[head+1:]
	return after[:min(uint(t.nodes[head].Extent()), uint(len(after)))]
}

// Inside returns the node of the value that starts at the given offset, which is the container around
// or a value inside it.
func (t *Tape) Inside(around Node, start int) Node {
	for around.Start() < start {
		children := t.Children(around.Extent())
		after := sort.Search(len(children), func(i int) bool { return children[i].Start() > start })
		if after == 0 {
			break // The tape is that of another document by now.
		}
		around = children[after-1]
	}
	return around
}

// Clear empties t and keeps its memory.
func (t *Tape) Clear() { t.nodes = t.nodes[:0] }
