package compat

import (
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/briskjson/json/internal/scan"
)

// The models here are slow and plain, and share no code with the library.

const blanks = " \t\r\n"

// firstValue returns where the first value of text ends, where its first wrong byte is, or that it is cut short.
func firstValue(text string) (end int, status scan.Status) {
	probe := func(n int) (int, error) {
		d := json.NewDecoder(strings.NewReader(text[:n]))
		err := d.Decode(new(json.RawMessage))
		return int(d.InputOffset()), err
	}
	isWrong := func(err error) bool { return err != nil && err != io.EOF && err != io.ErrUnexpectedEOF }
	end, err := probe(len(text))
	switch {
	case err == nil:
		return end, scan.Done
	case !isWrong(err):
		return len(text), scan.More
	}
	// The offsets in errors are not exact, so look for the shortest prefix that is wrong.
	low, high := 0, len(text)
	for high-low > 1 {
		if _, err := probe((low + high) / 2); isWrong(err) {
			high = (low + high) / 2
		} else {
			low = (low + high) / 2
		}
	}
	return low, scan.Bad
}

// A lexeme is a token and the offset after it.
type lexeme struct {
	text string
	end  int
}

// grammaticalTokens returns the tokens that encoding/json finds in a stream, and the error that Unmarshal
// has for the value at which it stops: nil at a clean end, and io.ErrUnexpectedEOF if that is cut short.
func grammaticalTokens(text string) (tokens []lexeme, err error) {
	d := json.NewDecoder(strings.NewReader(text))
	d.UseNumber()
	valueStart := 0
	for start, depth := 0, 0; ; {
		if _, err := d.Token(); err != nil {
			break
		}
		end := int(d.InputOffset())
		token := strings.TrimLeft(text[start:end], blanks+",:")
		tokens, start = append(tokens, lexeme{token, end}), end
		depth += nestingChange(token)
		if depth == 0 {
			valueStart = end
		}
	}
	rest := text[valueStart:]
	if strings.Trim(rest, blanks) == "" {
		return tokens, nil
	}
	if _, status := firstValue(rest); status == scan.More {
		return tokens, io.ErrUnexpectedEOF
	}
	return tokens, shifted(json.Unmarshal([]byte(rest), new(json.RawMessage)), valueStart)
}

func shifted(err error, by int) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		syntax.Offset += int64(by)
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		mismatch.Offset += int64(by)
	}
	return err
}

func nestingChange(token string) int {
	switch token {
	case "[", "{":
		return 1
	case "]", "}":
		return -1
	}
	return 0
}

var tokenPattern = regexp.MustCompile(`^[ \t\r\n]*(?:([][{},:]|true|false|null|"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*")` +
	`|(-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?)(?:$|[][{},:" \t\r\n]))`)

// lex returns the tokens of text in any order, commas and colons too, and whether there is nothing else.
func lex(text string) (tokens []lexeme, clean bool) {
	for at := 0; ; {
		m := tokenPattern.FindStringSubmatchIndex(text[at:])
		if m == nil {
			return tokens, strings.Trim(text[at:], blanks) == ""
		}
		start, end := at+max(m[2], m[4]), at+max(m[3], m[5])
		tokens, at = append(tokens, lexeme{text[start:end], end}), end
	}
}

func unquoted(token string) (s string) {
	_ = json.Unmarshal([]byte(token), &s) // callers pass strings
	return s
}

// A node is a value of a valid document.
type node struct {
	raw      string
	start    int
	children []*node
	names    []string // of the children: unescaped names or indexes
}

func parseModel(text string) *node {
	tokens, _ := grammaticalTokens(text)
	next := func() (first lexeme) {
		first, tokens = tokens[0], tokens[1:]
		return first
	}
	var value func() *node
	value = func() *node {
		first, n := next(), new(node)
		last := first
		if nestingChange(first.text) > 0 {
			for nestingChange(tokens[0].text) >= 0 {
				name := strconv.Itoa(len(n.children))
				if first.text == "{" {
					name = unquoted(next().text)
				}
				n.names, n.children = append(n.names, name), append(n.children, value())
			}
			last = next()
		}
		n.start = first.end - len(first.text)
		n.raw = text[n.start:last.end]
		return n
	}
	return value()
}

// child returns the last child with this name, or nil.
func (n *node) child(name string) *node {
	for i, own := range slices.Backward(n.names) {
		if own == name {
			return n.children[i]
		}
	}
	return nil
}

// reversed returns a copy in which child finds the first child of each name.
func (n *node) reversed() *node {
	c := *n
	c.names, c.children = nil, nil
	for i, child := range slices.Backward(n.children) {
		c.names, c.children = append(c.names, n.names[i]), append(c.children, child.reversed())
	}
	return &c
}

// size counts n and the values in it.
func (n *node) size() int {
	size := 1
	for _, child := range n.children {
		size += child.size()
	}
	return size
}

func (n *node) depth() (depth int) {
	for _, child := range n.children {
		depth = max(depth, child.depth())
	}
	return depth + nestingChange(n.raw[:1])
}

func (n *node) hasDuplicateNames() bool {
	for i, child := range n.children {
		if n.child(n.names[i]) != child || child.hasDuplicateNames() {
			return true
		}
	}
	return false
}

var wholeEscapes = regexp.MustCompile(`\\[^u]|\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u(?:[^dD].|[dD][0-7])..`)

// isUnicode reports whether valid JSON is UTF-8 and escapes no half of a surrogate pair.
func isUnicode(text string) bool {
	return utf8.ValidString(text) && !strings.Contains(wholeEscapes.ReplaceAllString(text, ""), `\`)
}

var (
	stringOrComment = regexp.MustCompile(`(?s)"(?:[^"\\]|\\.)*"?|//[^\r\n\v\f\x{85}\x{2028}\x{2029}]*|/\*.*?\*/|/\*.*`)
	stringOrComma   = regexp.MustCompile(`(?s)"(?:[^"\\]|\\.)*"?|[,:[{][ \t\r\n]*,|,[ \t\r\n]*[]}]`)
)

// relaxed puts spaces in place of a byte order mark, comments and trailing commas.
func relaxed(text string) string {
	if rest, ok := strings.CutPrefix(text, "\ufeff"); ok {
		text = "   " + rest
	}
	text = stringOrComment.ReplaceAllStringFunc(text, func(s string) string {
		if s[0] == '"' || s[1] == '*' && !strings.HasSuffix(s[2:], "*/") {
			return s
		}
		return rep(" ", len(s))
	})
	return stringOrComma.ReplaceAllStringFunc(text, func(s string) string {
		if s[0] == ',' && s[len(s)-1] != ',' {
			return " " + s[1:]
		}
		return s
	})
}

var (
	pathStep    = regexp.MustCompile(`^(?:\.([^.[]+)|\.?\[(0|[1-9][0-9]*)\]|\.?\[("(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*")\])`)
	jsonPointer = regexp.MustCompile(`^(?:/(?:[^~/]|~[01])*)+$`)
)

// follow returns the value at path, or nil, and whether the path is well-formed.
func (n *node) follow(path string) (found *node, wellFormed bool) {
	step := func(name string, onlyInObject bool) {
		if n != nil && onlyInObject && n.raw[0] != '{' {
			n = nil
		} else if n != nil {
			n = n.child(name)
		}
	}
	switch {
	case path == "" || path == ".":
		return n, true
	case path == "$", strings.HasPrefix(path, "$."), strings.HasPrefix(path, "$["):
		return nil, false
	case path[0] == '/':
		for name := range strings.SplitSeq(path[1:], "/") {
			step(strings.NewReplacer("~0", "~", "~1", "/").Replace(name), false)
		}
		return n, jsonPointer.MatchString(path)
	case path[0] != '.':
		path = "." + path
	}
	for path != "" {
		m := pathStep.FindStringSubmatch(path)
		switch {
		case m == nil:
			return nil, false
		case strings.Contains(m[3], `\`):
			step(unquoted(m[3]), true)
		case m[3] != "":
			step(m[3][1:len(m[3])-1], true)
		default:
			step(m[1]+m[2], false)
		}
		path = path[len(m[0]):]
	}
	return n, true
}
