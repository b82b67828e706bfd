package edit

import "math/rand/v2"

// The entries of a container form a treap (Aragon and Seidel) in the order of the text. Each knows how many
// children its subtree has, so a position is found, added or removed in logarithmic time. A nil *entry is the empty tree.
type links struct {
	left, right *entry
	total       int
	priority    uint32 // It is random, and no entry below has a higher one.
}

// leaf returns the tree that has only e.
func leaf(e *entry) *entry {
	e.links = links{total: e.count, priority: rand.Uint32()}
	return e
}

// len returns the number of children in the tree.
func (e *entry) len() int {
	if e == nil {
		return 0
	}
	return e.total
}

func (e *entry) recount() *entry {
	e.total = e.left.len() + e.count + e.right.len()
	return e
}

func (e *entry) each(visit func(*entry)) {
	for ; e != nil; e = e.right {
		e.left.each(visit)
		visit(e)
	}
}

// find returns the entry with the child at position i, and how many children come before that one in the entry.
func (e *entry) find(i int) (found *entry, before int) {
	for {
		switch left := e.left.len(); {
		case i < left:
			e = e.left
		case i < left+e.count:
			return e, i - left
		default:
			e, i = e.right, i-left-e.count
		}
	}
}

// positionOf returns the position of the member with a serial, which must be in the tree.
func (e *entry) positionOf(serial int) (i int) {
	for {
		switch {
		case serial < e.serial:
			e = e.left
		case serial < e.serial+e.count:
			return i + e.left.len() + serial - e.serial
		default:
			e, i = e.right, i+e.left.len()+e.count
		}
	}
}

// splice returns the tree with another in place of n children from position i on. It cuts no run.
func (e *entry) splice(i, n int, with *entry) *entry {
	front, rest := e.split(i)
	_, back := rest.split(n)
	return concat(concat(front, with), back)
}

// split returns the trees of the first n children and of the others.
func (e *entry) split(n int) (front, back *entry) {
	switch {
	case n == 0:
		return nil, e
	case n == e.total:
		return e, nil
	case n <= e.left.len():
		front, e.left = e.left.split(n)
		return front, e.recount()
	}
	e.right, back = e.right.split(n - e.left.len() - e.count)
	return e.recount(), back
}

func concat(front, back *entry) *entry {
	switch {
	case front == nil:
		return back
	case back == nil:
		return front
	case front.priority > back.priority:
		front.right = concat(front.right, back)
		return front.recount()
	}
	back.left = concat(front, back.left)
	return back.recount()
}
