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
	index int // or isName
}

const isName = -1

func nameStep(name string) step { return step{layout.Bytes(name), isName} }

// A trail is the steps from the root to the value being visited. They become text only for a result.
type trail struct {
	steps []step
	text  []byte // scratch
}

func (t *trail) push(s step) { t.steps = append(t.steps, s) }

func (t *trail) pop() { t.steps = t.steps[:len(t.steps)-1] }

// String returns the normalized path (RFC 9535, section 2.7).
func (t *trail) String() string {
	t.text = append(t.text[:0], '$')
	for _, s := range t.steps {
		t.text = append(t.text, '[')
		if s.index == isName {
			t.text = appendName(t.text, s.name)
		} else {
			t.text = strconv.AppendInt(t.text, int64(s.index), 10)
		}
		t.text = append(t.text, ']')
	}
	return string(t.text)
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
