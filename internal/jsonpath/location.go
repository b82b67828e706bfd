package jsonpath

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/briskjson/json/internal/layout"
)

// A step leads from a container to one of its children.
type step struct {
	name  []byte
	index int // It is isName for a member.
}

const isName = -1

func nameStep(name string) step { return step{layout.Bytes(name), isName} }

// A location is the steps from the root to the value being visited. They become text only for a result.
// A nil location ignores its steps.
type location struct {
	steps []step
	text  []byte // String reuses this memory.
}

func (l *location) push(s step) {
	if l != nil {
		l.steps = append(l.steps, s)
	}
}

func (l *location) pop() {
	if l != nil {
		l.steps = l.steps[:len(l.steps)-1]
	}
}

// String returns the normalized path (RFC 9535, section 2.7).
func (l *location) String() string {
	l.text = append(l.text[:0], '$')
	for _, s := range l.steps {
		l.text = append(l.text, '[')
		if s.index == isName {
			l.text = appendName(l.text, s.name)
		} else {
			l.text = strconv.AppendInt(l.text, int64(s.index), 10)
		}
		l.text = append(l.text, ']')
	}
	return string(l.text)
}

// The letters that may follow a backslash in a name, apart from a quote, "/" and "u", and what each stands for.
const (
	escapeLetters = `bfnrt\`
	escapedBytes  = "\b\f\n\r\t\\"
)

func appendName(dst, name []byte) []byte {
	dst = append(dst, '\'')
	for _, c := range name {
		if c == '\'' {
			dst = append(dst, `\'`...)
		} else if c >= ' ' && c != '\\' {
			dst = append(dst, c)
		} else if i := strings.IndexByte(escapedBytes, c); i >= 0 {
			dst = append(dst, '\\', escapeLetters[i])
		} else {
			dst = fmt.Appendf(dst, `\u%04x`, c)
		}
	}
	return append(dst, '\'')
}
