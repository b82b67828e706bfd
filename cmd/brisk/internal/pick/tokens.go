package pick

import (
	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

// Check is In for the value that starts at data[start] and may be no JSON. It returns its end, or -1.
func (p *Picker) Check(data []byte, start int) (end int) {
	if p.nodes > 0 && scan.IsOpener(scan.Peek(data, start)) {
		if size := p.list(data[start:]); size > 0 {
			value := data[start : start+size]
			p.start()
			p.store(&p.root, value)
			p.inTokens(&p.root, value[1:], 0, value[0] == '{')
			return start + size
		}
	}
	end = scan.Value(data, start, options.StandardDepth)
	if end > 0 {
		p.In(data[start:end])
	}
	return end
}

// list lists the tokens after the opener of a container, and returns its size if it could check them all.
func (p *Picker) list(data []byte) (size int) {
	if !kernel.Vector() {
		return 0
	}
	var nesting scan.Nesting
	nesting.Reset()
	nesting.Push(data[0])
	read, count, after := nesting.Tokens(data[1:], '[', options.StandardDepth, &p.spans, kernel.MaxSpans)
	nesting.Follow(after)
	p.spans.Within(read, count)
	if nesting.Closer() != 0 {
		return 0
	}
	return 1 + read
}

// inTokens picks from the container whose first child starts with the listed token t. It returns the token
// after the container, unless nothing is missing any more.
func (p *Picker) inTokens(n *node, data []byte, t int, isObject bool) int {
	for index := 0; ; index++ {
		start := p.spans.Starts[t]
		if data[start]|0x20 == '}' {
			return t + 1
		}
		next := 0
		if !isObject {
			next = p.offerToAll(n, nil, index, data, t)
		} else if t++; data[start+1] == '\\' {
			next = p.offerToAll(n, data[start:p.spans.Ends[t-1]], index, data, t)
		} else {
			for child := n.byInitial[data[start+1]]; child != nil; child = child.sameInitial {
				if child.foundIn != p.record && child.isNamed(data[start:p.spans.Ends[t-1]]) {
					p.note(child)
					next = p.takeTokens(child, data, t)
				}
			}
		}
		if next == 0 {
			t = p.skipTokens(data, t)
		} else if t = next; p.missing == 0 {
			return t
		}
	}
}

// isNamed reports whether a name in valid UTF-8, with its quotes, is that of n. An escape makes a name longer.
func (n *node) isNamed(quoted []byte) bool {
	if size := len(n.Name) + len(`""`); len(quoted) <= size {
		return len(quoted) == size && n.isPlain && string(quoted[1:size-1]) == n.Name
	}
	return text.Spells(quoted, n.Name)
}

// offerToAll lets each child of n that claims it take the value that starts with token t. It returns 0 if none does.
func (p *Picker) offerToAll(n *node, name []byte, index int, data []byte, t int) (next int) {
	for _, child := range n.children {
		if p.claims(child, name, index) {
			next = p.takeTokens(child, data, t)
		}
	}
	return next
}

// takeTokens picks from the value that starts with token t, and returns as inTokens does.
func (p *Picker) takeTokens(n *node, data []byte, t int) (next int) {
	start := p.spans.Starts[t]
	first := data[start]
	if !scan.IsOpener(first) {
		p.store(n, data[start:p.spans.Ends[t]])
		return t + 1
	}
	if len(n.children) > 0 {
		next = p.inTokens(n, data, t+1, first == '{')
	}
	if len(n.paths) > 0 {
		next = p.skipTokens(data, t)
		p.store(n, data[start:p.spans.Starts[next-1]+1])
	}
	return next
}

// nestingChange is 1 for an opening bracket and -1 for a closing one.
var nestingChange = [256]int8{'{': 1, '[': 1, '}': -1, ']': -1}

// skipTokens returns the token after the value that starts with token t.
func (p *Picker) skipTokens(data []byte, t int) int {
	for depth := 0; ; {
		depth += int(nestingChange[data[p.spans.Starts[t]]])
		if t++; depth == 0 {
			return t
		}
	}
}
