package walk

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

// A Picker finds the values at many paths in the pass that checks a text. It serves one goroutine, and allocates
// nothing once its memory has grown. The paths form a tree of nodes, and a pass lists a site for each value that
// a node selects.
type Picker struct {
	// Values has the text at each path without [] in the latest record, or nil where there is none.
	Values [][]byte

	paths [][]path.Step
	nodes []node // The root is first, and the children of a node lie side by side.
	ends  []int  // This has the node at which each path ends.
	order []int  // The nodes' lists of paths are parts of this.

	data      []byte
	sites     []site // A site comes before those inside it.
	hasHidden bool
	outlines  bool       // The last child of each container on a path is wanted.
	names     text.Arena // Names with escapes are decoded here.
}

// A node is a step that one or more paths share.
type node struct {
	step  path.Step
	level int   // So many steps lead here.
	paths []int // These pass the node or end at it.
	isEnd bool  // Some path ends here.

	// The children are nodes[first:end], in the order of compareSteps. Those from named on are not [].
	first, named, end int
	initials          uint64 // This has the bit c%64 for each byte c that can start the name of one of those.

	site int    // This is its latest site, unless that belongs to another node.
	held []byte // This is its value from a stream.
}

// A site is a value that a node has selected.
type site struct {
	Child
	node     int
	level    int // It lies inside so many containers.
	parent   int // This is the site of the container around it, and -1 for the first site.
	hiddenBy int // This is the site of the next member with the same name, or 0.
	isHidden bool

	// These describe a container that has been searched, if the Picker wants outlines.
	last  Child
	count int
}

// Reset makes p search for these paths, which it keeps.
func (p *Picker) Reset(paths [][]path.Step) {
	n := len(paths)
	p.paths, p.Values, p.ends, p.order = paths, resized(p.Values, n), resized(p.ends, n), resized(p.order, n)
	for i := range n {
		p.order[i] = i
	}
	p.nodes = append(p.nodes[:0], node{paths: p.order})
	for i := 0; i < len(p.nodes); i++ {
		p.addChildren(i)
	}
}

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// addChildren sorts the paths of a node by their next step, and adds a node for each different one.
func (p *Picker) addChildren(parent int) {
	level, rest := p.nodes[parent].level, p.nodes[parent].paths
	compare := func(a, b int) int {
		if len(p.paths[a]) == level || len(p.paths[b]) == level {
			return cmp.Compare(len(p.paths[a]), len(p.paths[b]))
		}
		return compareSteps(&p.paths[a][level], &p.paths[b][level])
	}
	slices.SortFunc(rest, compare)
	for ; len(rest) > 0 && len(p.paths[rest[0]]) == level; rest = rest[1:] {
		p.ends[rest[0]], p.nodes[parent].isEnd = parent, true
	}
	first, forks, initials := len(p.nodes), 0, uint64(0)
	for len(rest) > 0 {
		step, size := p.paths[rest[0]][level], 1
		for size < len(rest) && compare(rest[0], rest[size]) == 0 {
			size++
		}
		if step.IsEach() {
			forks++
		} else {
			initials |= initialsOf(step.Name)
		}
		p.nodes, rest = append(p.nodes, node{step: step, level: level + 1, paths: rest[:size]}), rest[size:]
	}
	n := &p.nodes[parent]
	n.first, n.named, n.end, n.initials = first, first+forks, len(p.nodes), initials
}

// compareSteps puts [] first, and the other steps in the order of their names, which is that of their indexes too.
// Steps that select the same children are equal.
func compareSteps(a, b *path.Step) int {
	rank := func(s *path.Step) int {
		switch {
		case !s.HasName():
			return 0
		case s.Index >= 0:
			return 1
		}
		return 2
	}
	switch {
	case a.IsEach() == b.IsEach():
		return cmp.Or(compareNames(a.Name, b.Name), rank(a)-rank(b))
	case a.IsEach():
		return -1
	}
	return 1
}

// compareNames puts shorter names first.
func compareNames(a, b string) int {
	if len(a) != len(b) {
		return len(a) - len(b)
	}
	return strings.Compare(a, b)
}

// initialsOf returns the bits for the bytes that can follow the opening quote of a name.
func initialsOf(name string) uint64 {
	switch {
	case name == "":
		return 1 << ('"' % 64)
	case strings.HasPrefix(name, "\uFFFD"): // Any invalid byte reads as that.
		return math.MaxUint64
	}
	return 1<<(name[0]%64) | 1<<('\\'%64)
}

// Check checks the value that starts at data[i], and sets the Values to parts of it. It returns the index after
// the value, or -1 if that is invalid. It is fastest if scan.Slack bytes of any kind follow.
func (p *Picker) Check(data []byte, i int) (end int) { return p.checkFrom(0, data, i) }

// checkFrom is Check for a value that the node n has selected, and for the paths through that.
func (p *Picker) checkFrom(n int, data []byte, i int) (end int) {
	p.data, p.sites, p.hasHidden = data, p.sites[:0], false
	p.names.Reset(len(data))
	end = p.visit(n, -1, Child{Gap: i, Label: i, Value: i})
	if end < 0 {
		return end
	}
	for i := 1; p.hasHidden && i < len(p.sites); i++ {
		s := &p.sites[i]
		s.isHidden = s.hiddenBy > 0 || p.sites[s.parent].isHidden
	}
	for _, i := range p.nodes[n].paths {
		p.Values[i] = nil
		if s := p.latestSite(p.ends[i]); s != nil && !s.isHidden {
			p.Values[i] = data[s.Value:s.End:s.End]
		}
	}
	return end
}

// latestSite returns the last site of the node n in the current record, or nil.
func (p *Picker) latestSite(n int) *site {
	if i := p.nodes[n].site; i < len(p.sites) && p.sites[i].node == n {
		return &p.sites[i]
	}
	return nil
}

// visit adds the site for a child that the node n has selected, and those inside it. It returns the child's end, or -1.
func (p *Picker) visit(n, parent int, at Child) (end int) {
	own, selector := len(p.sites), &p.nodes[n]
	if earlier := p.latestSite(n); earlier != nil && earlier.parent == parent && !selector.step.IsEach() {
		earlier.hiddenBy, p.hasHidden = own, true
	}
	selector.site = own
	p.sites = append(p.sites, site{}) // Filling it in place saves a copy that would wait for these stores.
	s := &p.sites[own]
	s.Child, s.node, s.level, s.parent = at, n, selector.level, parent
	room := options.StandardDepth - selector.level
	if selector.first < selector.end && room > 0 && scan.IsOpener(scan.Peek(p.data, at.Value)) {
		end = p.visitChildren(selector, own, room-1)
	} else {
		end = scan.Value(p.data, at.Value, room)
	}
	p.sites[own].End = end
	return end
}

// visitChildren offers each child of the container at a site to the children of n. It returns as visit does.
func (p *Picker) visitChildren(n *node, own, room int) int {
	data, start := p.data, p.sites[own].Value
	at, index, next := Child{End: start + 1}, 0, n.named
	c := scan.Children(data, start)
	for ; c.More(); index++ {
		at = Child{Gap: at.End, Label: c.Start, Value: c.Value}
		var first, end int // These children of n select it, besides [].
		if data[start] == '[' {
			first, end = p.withIndex(next, n.end, index)
			next = end
			if first == n.end && n.first == n.named && index > 0 && !p.outlines {
				return scan.RestOfArray(data, c.Start, room+1)
			}
		} else if n.initials>>(data[c.Start+1]%64)&1 != 0 {
			name, _ := p.names.Content(data[c.Start:], len(c.Name()))
			first, end = p.withName(n.named, n.end, name)
		}
		if n.first < n.named {
			at.End = p.visit(n.first, own, at)
		}
		for k := first; k < end; k++ {
			at.End = p.visit(k, own, at)
		}
		if at.End == 0 {
			at.End = scan.Value(data, at.Value, room)
		}
		c.Next(at.End)
	}
	p.sites[own].last, p.sites[own].count = at, index
	return c.End()
}

// withIndex returns the range of those siblings in nodes[from:to] that have the index.
func (p *Picker) withIndex(from, to, index int) (first, end int) {
	for from < to && p.nodes[from].step.Index < index {
		from++
	}
	for end = from; end < to && p.nodes[end].step.Index == index; {
		end++
	}
	return from, end
}

// withName returns the range of those siblings in nodes[from:to] that select the members with the name.
func (p *Picker) withName(from, to int, name []byte) (first, end int) {
	first = from + sort.Search(to-from, func(i int) bool {
		own := p.nodes[from+i].step.Name
		return len(own) > len(name) || len(own) == len(name) && own >= string(name)
	})
	if first < to && !p.nodes[first].step.HasName() { // A step that is only an index comes before those with its digits.
		first++
	}
	for end = first; end < to && p.nodes[end].step.Name == string(name); {
		end++
	}
	return first, end
}

// Branches yields the values at the path i in the text of the latest Check, in order, each with true.
// A boolean, number or string that stands before a [] comes with false.
func (p *Picker) Branches(i int) iter.Seq2[[]byte, bool] {
	return func(yield func([]byte, bool) bool) {
		for k := range p.sites {
			s := &p.sites[k]
			fits := s.node == p.ends[i]
			if p.isOnPath(s, i) && (fits || p.refusesFork(s, p.paths[i])) && !yield(p.data[s.Value:s.End:s.End], fits) {
				return
			}
		}
	}
}

// Misses reports whether the path i is not found in the text of the latest Check.
func (p *Picker) Misses(i int) bool { return misses(p.paths[i], p.StepsTaken(i)) }

// StepsTaken returns how far the furthest branch of the path i has got in the text of the latest Check.
func (p *Picker) StepsTaken(i int) (taken int) {
	for k := range p.sites {
		if s := &p.sites[k]; s.level > taken && p.isOnPath(s, i) {
			taken = s.level
		}
	}
	return taken
}

func (p *Picker) isOnPath(s *site, i int) bool {
	return !s.isHidden && slices.Contains(p.nodes[s.node].paths, i)
}

// refusesFork reports whether the next of the steps is [], and the value at s is neither a container nor null.
func (p *Picker) refusesFork(s *site, steps []path.Step) bool {
	first := p.data[s.Value]
	return steps[s.level].IsEach() && !scan.IsOpener(first) && first != 'n'
}

// Release drops p's references to the text, and reports whether p is small enough to be kept for another use.
func (p *Picker) Release() bool {
	const mostKept = 1024
	isSmall := cap(p.sites)+cap(p.nodes)+cap(p.Values) <= mostKept
	clear(p.Values)
	p.data, p.names = nil, text.Arena{}
	return isSmall
}
