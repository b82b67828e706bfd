package shape

import (
	"cmp"
	"slices"
	"strings"
)

// fold merges all members of n into one.
func (s *Shape) fold(n *node) {
	if n.anyMember != nil {
		return
	}
	members := n.members
	n.members, n.byName, n.anyMember = nil, nil, new(node)
	s.nodes++
	for _, member := range members {
		s.merge(n.anyMember, member)
	}
}

// merge adds what from has seen to n, and returns the node that has it all. Either may be nil.
func (s *Shape) merge(n, from *node) *node {
	if n == nil || from == nil {
		return cmp.Or(n, from)
	}
	for k, count := range from.counts {
		n.counts[k] += count
	}
	n.example, n.traits, n.isCut = cmp.Or(n.example, from.example), n.traits|from.traits, n.isCut || from.isCut
	n.element = s.merge(n.element, from.element)
	if n.anyMember != nil || from.anyMember != nil {
		s.fold(n)
		s.merge(n.anyMember, from.anyMember)
	}
	for _, member := range from.members {
		if same := cmp.Or(n.anyMember, n.byName[member.name]); same != nil {
			s.merge(same, member)
		} else {
			n.adopt(member)
		}
	}
	if len(n.members) > mostMembers {
		s.fold(n)
	}
	*from = node{heir: n}
	s.nodes--
	return n
}

// makeRoom folds objects until half of the nodes are free: first those whose keys look like data,
// then those with the most keys.
func (s *Shape) makeRoom() {
	s.foldData()
	var objects []*node
	s.root.visit(func(n *node) {
		if len(n.members) > 1 {
			objects = append(objects, n)
		}
	})
	slices.SortStableFunc(objects, func(a, b *node) int { return cmp.Compare(len(b.members), len(a.members)) })
	for _, n := range objects {
		if s.nodes <= mostNodes/2 {
			return
		}
		s.fold(n.current())
	}
	s.isFull = s.nodes > mostNodes*3/4
}

// foldData folds the objects that have a fair number of keys, all of them numbers, dates, hashes or the like.
func (s *Shape) foldData() {
	const fairNumber = 8
	s.root.visit(func(n *node) {
		if len(n.members) >= fairNumber && !slices.ContainsFunc(n.members, func(m *node) bool { return !looksLikeData(m.name) }) {
			s.fold(n)
		}
	})
}

func looksLikeData(name string) bool {
	const shortestHash = 16
	isHash := len(name) >= shortestHash && strings.Trim(name, "0123456789abcdefABCDEF-") == ""
	return isHash || name != "" && strings.Trim(name, "0123456789-+.:/ TZ") == "" && strings.ContainsAny(name, "0123456789")
}

// visit calls f for n and then for all that is below it by then.
func (n *node) visit(f func(*node)) {
	if n == nil {
		return
	}
	f(n)
	for _, member := range n.members {
		member.visit(f)
	}
	n.anyMember.visit(f)
	n.element.visit(f)
}
