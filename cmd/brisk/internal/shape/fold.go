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

// foldData folds the objects whose keys are data.
func (s *Shape) foldData() {
	s.root.visit(func(n *node) {
		if n.hasDataKeys() {
			s.fold(n)
		}
	})
}

// hasDataKeys reports whether the objects of n are maps rather than records. The names of a record are few, return
// from object to object, and lead to different things.
func (n *node) hasDataKeys() bool {
	const few, fair, many, hundred = 4, 8, 16, 100
	keys, objects := len(n.members), n.counts[object]
	if keys < few {
		return false
	}
	var data, paths int
	var commonest int64
	kind, isAlike := n.members[0].onlyKind()
	for _, m := range n.members {
		if looksLikeData(m.name) {
			data++
		}
		if strings.Contains(m.name, "/") {
			paths++
		}
		k, isOnly := m.onlyKind()
		isAlike, commonest = isAlike && isOnly && k == kind, max(commonest, m.total())
	}
	switch {
	case keys >= fair && data == keys:
		return true
	case !isAlike:
		return false
	case 2*paths > keys, keys >= hundred && objects == 1, keys >= many && 2*commonest <= objects:
		return true
	}
	return keys >= many && kind == object && n.membersShareNames()
}

// membersShareNames reports whether the members of n have mostly the same members themselves.
func (n *node) membersShareNames() bool {
	const leastUses = 4 // of a name, on average
	names, uses := map[string]bool{}, 0
	for _, m := range n.members {
		for _, inner := range m.members {
			names[inner.name] = true
			uses++
		}
	}
	return uses >= leastUses*len(names)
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
