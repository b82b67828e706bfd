package tape

import (
	"github.com/briskjson/json/internal/scan"
)

// Build indexes data, and reports whether it is one JSON value with at most maxDepth levels of nesting.
// If not, t is empty. Invariant: len(data) <= MaxSize.
func (t *Tape) Build(data []byte, maxDepth int) bool {
	t.Clear()
	if scan.Blanks(data, scan.Value(data, scan.Blanks(data, 0), maxDepth)) != len(data) {
		return false
	}
	nodes, open, first := append(t.nodes, newNode(len("[]"), 0)), t.open[:0], 0
	for i := scan.Blanks(data, 0); i < len(data); i = scan.Blanks(data, i) {
		switch data[i] {
		case ',', ':':
			i++
		case '[', '{':
			open = append(open, newNode(i, first))
			i, first = i+1, len(open)
		case ']', '}':
			i++
			opener, head := open[first-1], len(nodes)
			nodes = append(append(nodes, newNode(i-opener.Start(), len(open)-first)), open[first:]...)
			open, first = append(open[:first-1], newNode(opener.Start(), head)), opener.Extent()
		default:
			end := scan.Value(data, i, 0)
			open, i = append(open, newNode(i, end-i)), end
		}
	}
	t.nodes, t.open = append(nodes, open[0]), open
	return true
}
