package walk

import (
	"strings"

	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

// A ListPicker is a Picker for very many small records, and for paths without []. The kernel checks a whole record
// and lists its tokens in one call, and the paths are followed along that list. That saves a third of a filter's
// time, and costs tables that repay their making only over many records. A test checks that the two agree.
type ListPicker struct {
	Picker
	spans kernel.Spans
	// For each node with children, this has those that may select a name whose first byte is c at the index c%64.
	byInitial []*[64]*candidate
}

// A candidate is a node that may select a member, in a list of those.
type candidate struct {
	name    string
	isPlain bool   // Without escapes, just the bytes of name spell it.
	word    uint64 // This has the first bytes of name and its closing quote.
	node    int
	only    int // If just one path comes to the node and ends there, this is its index. Otherwise it is -1.
	next    *candidate
}

// isNamed reports whether a name with its quotes is that of c. An escape makes a name longer.
func (c *candidate) isNamed(quoted []byte) bool {
	if size := len(quoted) - len(`""`); c.isPlain && size <= len(c.name) {
		if size < 8 && cap(quoted) > 8 { // One word spares a call.
			return (layout.Load64(quoted[:9], 1)^c.word)<<((56-8*size)&63) == 0 && size == len(c.name)
		}
		return string(quoted[1:1+size]) == c.name
	}
	return text.Spells(quoted, c.name)
}

// Reset is [Picker.Reset].
func (p *ListPicker) Reset(paths [][]path.Step) {
	p.Picker.Reset(paths)
	p.byInitial = make([]*[64]*candidate, len(p.nodes))
	for i, n := range p.nodes {
		if n.first == n.end {
			continue
		}
		table := new([64]*candidate)
		for k := n.first; k < n.end; k++ {
			child, only := &p.nodes[k], -1
			if child.isEnd && len(child.paths) == 1 {
				only = child.paths[0]
			}
			for c := range table {
				if name := child.step.Name; child.step.HasName() && initialsOf(name)>>c&1 != 0 {
					table[c] = &candidate{name, !strings.ContainsAny(name, "\"\\\uFFFD"), text.WordAt(name+`"`, 0), k, only, table[c]}
				}
			}
		}
		p.byInitial[i] = table
	}
}

// Check is [Picker.Check], but sets only the Values.
func (p *ListPicker) Check(data []byte, i int) (end int) {
	for k, values := 0, p.Values; k < len(values); k++ { // For so few, the call that clear makes costs more.
		values[k] = nil
	}
	if len(p.nodes) == 1 || !scan.IsOpener(scan.Peek(data, i)) {
		end = scan.Value(data, i, options.StandardDepth)
	} else if size := scan.ListTokens(data[i:], &p.spans); size > 0 {
		end = i + size
		p.visitListed(0, data[i+1:], 0, data[i])
	} else {
		return p.Picker.Check(data, i)
	}
	if end > 0 && p.nodes[0].isEnd {
		p.store(0, data[i:end])
	}
	return end
}

// store gives a value to the paths that end at the node n.
func (p *ListPicker) store(n int, value []byte) {
	for _, i := range p.nodes[n].paths {
		if p.ends[i] == n {
			p.Values[i] = value
		}
	}
}

// visitListed offers the children of a container, from the token t on, to those of the node n.
// It returns the token after the container.
func (p *ListPicker) visitListed(n int, data []byte, t int, opener byte) int {
	if opener == '{' {
		return p.visitMembers(p.byInitial[n], data, t)
	}
	for index, from := 0, p.nodes[n].first; data[p.spans.Starts[t]] != ']'; index++ {
		var k int
		for k, from = p.withIndex(from, p.nodes[n].end, index); k < from; k++ {
			p.takeListed(k, data, t)
		}
		t = p.skipListed(data, t)
	}
	return t + 1
}

// visitMembers is visitListed for an object. Most members have no candidate, and its loop passes those without a call.
func (p *ListPicker) visitMembers(table *[64]*candidate, data []byte, t int) int {
	for starts := p.spans.Starts[:]; ; {
		start := int(starts[t])
		t++
		if layout.Byte(data, start) == '}' {
			return t
		}
		c := table[layout.Byte(data, start+1)%64]
		for c != nil && c.isPlain && int(p.spans.Ends[t-1])-start < len(c.name)+len(`""`) {
			c = c.next
		}
		switch {
		case c != nil:
			t = p.offerMember(c, data, t)
		case scan.IsOpener(layout.Byte(data, int(starts[t]))):
			t = p.skipListed(data, t)
		default:
			t++
		}
	}
}

// offerMember offers the member whose value starts with the token t to c and the candidates after it.
// It returns the token after that value.
func (p *ListPicker) offerMember(c *candidate, data []byte, t int) (next int) {
	quoted := data[p.spans.Starts[t-1]:p.spans.Ends[t-1]]
	for ; c != nil; c = c.next {
		if !c.isNamed(quoted) {
			continue
		}
		if value := p.spans.Starts[t]; c.only >= 0 && !scan.IsOpener(data[value]) {
			p.Values[c.only], next = data[value:p.spans.Ends[t]], t+1
		} else {
			next = p.takeListed(c.node, data, t)
		}
	}
	if next == 0 {
		return p.skipListed(data, t)
	}
	return next
}

// takeListed gives the node n the value that starts with the token t, and returns the token after that value.
func (p *ListPicker) takeListed(n int, data []byte, t int) (next int) {
	selector, start := &p.nodes[n], p.spans.Starts[t]
	for _, i := range selector.paths { // An earlier member of the same name may have set them.
		p.Values[i] = nil
	}
	if selector.first < selector.end && scan.IsOpener(data[start]) {
		next = p.visitListed(n, data, t+1, data[start])
	} else {
		next = p.skipListed(data, t)
	}
	if selector.isEnd {
		p.store(n, data[start:p.spans.Ends[next-1]])
	}
	return next
}

// nestingChange is 1 for an opening bracket and -1 for a closing one.
var nestingChange = [256]int8{'{': 1, '[': 1, '}': -1, ']': -1}

// skipListed returns the token after the value that starts with the token t.
func (p *ListPicker) skipListed(data []byte, t int) int {
	for depth := 0; ; {
		depth += int(nestingChange[layout.Byte(data, int(p.spans.Starts[t]))])
		t++
		if depth == 0 {
			return t
		}
	}
}
