package pick

import (
	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
)

// longestListed is the size up to which a value is likely to have no more tokens than one list takes.
const longestListed = 8 * kernel.MaxSpans

// Check is In for text[start:end], which may be invalid, and reports whether that is exactly one value.
// It is fastest if scan.Slack bytes of any kind follow.
func (p *Picker) Check(text []byte, start, end int) bool {
	text = text[start:min(end+scan.Slack, len(text))]
	value := text[:end-start]
	if p.nodes > 0 && len(value) <= longestListed && scan.IsOpener(value[0]) && p.list(text, len(value)) {
		p.start()
		p.store(&p.root, value)
		p.inTokens(&p.root, value[1:], 0, value[0] == '{')
		return true
	}
	if !scan.IsOpener(value[0]) {
		text = value // A number must not run on into the slack.
	}
	if scan.Value(text, 0, options.StandardDepth) != len(value) {
		return false
	}
	p.In(value)
	return true
}

// list lists the tokens after the opener of the container text[:size], and reports whether it could check them all.
func (p *Picker) list(text []byte, size int) bool {
	if !kernel.Vector() {
		return false
	}
	var nesting scan.Nesting
	nesting.Reset()
	nesting.Push(text[0])
	read, count, after := nesting.Tokens(text[1:], '[', options.StandardDepth, &p.spans, kernel.MaxSpans)
	nesting.Follow(after)
	p.spans.Within(read, count)
	return read == size-1 && nesting.Closer() == 0
}

// inTokens picks from the container whose first child starts with the listed token t. It returns the token
// after the container, unless nothing is missing any more.
func (p *Picker) inTokens(n *node, text []byte, t int, isObject bool) int {
	for index := 0; p.missing > 0; index++ {
		start := p.spans.Starts[t]
		if text[start]|0x20 == '}' {
			return t + 1
		}
		var name []byte
		if isObject {
			if t++; !n.initials[text[start+1]] {
				t = p.skipTokens(text, t)
				continue
			}
			name = text[start:p.spans.Ends[t-1]]
		}
		next := 0
		for _, child := range n.children {
			if p.claims(child, name, index) {
				next = p.takeTokens(child, text, t)
			}
		}
		if next == 0 {
			next = p.skipTokens(text, t)
		}
		t = next
	}
	return t
}

// takeTokens picks from the value that starts with token t, and returns as inTokens does.
func (p *Picker) takeTokens(n *node, text []byte, t int) (next int) {
	start := p.spans.Starts[t]
	first := text[start]
	if !scan.IsOpener(first) {
		p.store(n, text[start:p.spans.Ends[t]])
		return t + 1
	}
	if len(n.children) > 0 {
		next = p.inTokens(n, text, t+1, first == '{')
	}
	if len(n.paths) > 0 {
		next = p.skipTokens(text, t)
		p.store(n, text[start:p.spans.Starts[next-1]+1])
	}
	return next
}

// nestingChange is 1 for an opening bracket and -1 for a closing one.
var nestingChange = [256]int8{'{': 1, '[': 1, '}': -1, ']': -1}

// skipTokens returns the token after the value that starts with token t.
func (p *Picker) skipTokens(text []byte, t int) int {
	for depth := 0; ; {
		depth += int(nestingChange[text[p.spans.Starts[t]]])
		if t++; depth == 0 {
			return t
		}
	}
}
