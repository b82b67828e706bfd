package random

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
)

// Number returns a valid JSON number, often at the edge of some Go type.
func (s Source) Number() string {
	if s.OneIn(4) {
		return Pick(s, "0", "-0", "-1", "127", "128", "-129", "255", "256", "32768", "65536", "2147483648", "4294967296",
			"9223372036854775807", "9223372036854775808", "-9223372036854775808", "-9223372036854775809",
			"18446744073709551615", "18446744073709551616", "1.0", "1e2", "3.5e38", "1e999", "-1E+999", "1e-999")
	}
	digits := func() string { return strconv.FormatUint(s.Uint64()>>s.IntN(64), 10) }
	number := Pick(s, "", "", "-") + Pick(s, digits(), strconv.Itoa(s.IntN(100)))
	if s.OneIn(3) {
		number += "." + Pick(s, "", "", "000") + digits()
	}
	if s.OneIn(6) {
		number += Pick(s, "e", "E", "e+", "e-") + strconv.Itoa(s.IntN(45))
	}
	return number
}

// Quoted returns a valid JSON string, which may hold lone surrogates, invalid UTF-8 or another value's text.
func (s Source) Quoted() string {
	switch s.IntN(8) {
	case 0:
		return `"` + s.Number() + `"`
	case 1:
		return Pick(s, `"\ud83d"`, `"\ude42\ud83d\ude42"`, `"a\/\b\f\r"`, `"2020-02-29T01:02:03.5+01:00"`, `"2021-02-29T01:02:03Z"`,
			`"aGk"`, `"aG\nk="`, `"+1"`, `"NaN"`, `"0x1"`, `" 1"`, `"false"`, `"nul"`)
	}
	var b strings.Builder
	for _, c := range []byte(s.Text()) {
		switch {
		case c == '"' || c == '\\':
			b.WriteString(`\` + string(c))
		case c < ' ':
			fmt.Fprintf(&b, `\u%04x`, c)
		default:
			b.WriteByte(c)
		}
	}
	return `"` + b.String() + `"`
}

// JSON returns a valid text with at most depth levels of containers, with or without blanks.
func (s Source) JSON(depth int) string { return s.print(s.node(depth)) }

// Mutate returns another valid text that is much like the valid text given: values change their kind,
// and members are renamed, added, dropped, repeated and reordered.
func (s Source) Mutate(text string) string {
	root, _ := parse(text)
	for range 1 + s.IntN(3) {
		s.change(Pick(s, root.all(nil)...))
	}
	return s.print(root)
}

// Break cuts the text short or changes a few bytes, which mostly makes it invalid.
func (s Source) Break(text string) string {
	at := s.IntN(len(text) + 1)
	junk := Pick(s, ",", ":", "[", "]", "{", "}", `"`, `\`, `\u`, "0", "-", ".", "e", "x", "t", "null", " ", "\n", "\x00", "é", "\xff")
	rest := text[min(at+1, len(text)):]
	return text[:at] + Pick(s, "", rest, junk+rest, junk+text[at:])
}

// A node is a scalar, or an opening bracket with what the container holds.
type node struct {
	name     string // quoted; only in an object
	token    string
	children []*node
}

func (n *node) all(list []*node) []*node {
	list = append(list, n)
	for _, c := range n.children {
		list = c.all(list)
	}
	return list
}

func (n *node) clone() *node {
	c := &node{name: n.name, token: n.token}
	for _, child := range n.children {
		c.children = append(c.children, child.clone())
	}
	return c
}

// parse reads one value of a valid text, where separators can be taken for blanks.
func parse(text string) (n *node, rest string) {
	const between = " \t\r\n,:"
	text = strings.TrimLeft(text, between)
	end := 1
	switch text[0] {
	case '[', '{':
		n = &node{token: text[:1]}
		for rest = text[1:]; ; {
			if rest = strings.TrimLeft(rest, between); rest[0] == ']' || rest[0] == '}' {
				return n, rest[1:]
			}
			name := &node{}
			if n.token == "{" {
				name, rest = parse(rest)
			}
			var child *node
			child, rest = parse(rest)
			child.name = name.token
			n.children = append(n.children, child)
		}
	case '"':
		for ; text[end] != '"'; end++ {
			if text[end] == '\\' {
				end++
			}
		}
		end++
	default:
		if end = strings.IndexAny(text, between+"]}"); end < 0 {
			end = len(text)
		}
	}
	return &node{token: text[:end]}, text[end:]
}

func (s Source) node(depth int) *node {
	n := &node{name: s.Quoted()}
	if s.OneIn(2) {
		n.name = `"` + Pick(s, Pick(s, goNames, tagNames)...) + `"`
	}
	switch {
	case depth > 0 && !s.OneIn(3):
		n.token = Pick(s, "[", "{")
		for range s.IntN(4) {
			n.children = append(n.children, s.node(depth-1))
		}
	case s.OneIn(3):
		n.token = Pick(s, "null", "true", "false")
	case s.OneIn(2):
		n.token = s.Number()
	default:
		n.token = s.Quoted()
	}
	return n
}

func (s Source) change(n *node) {
	count := len(n.children)
	switch choice := s.IntN(10); {
	case choice == 0:
		n.token, n.children = "null", nil
	case choice <= 2 && n.name != "":
		n.name = s.respell(n.name)
	case choice == 3 && n.token[0] == '"':
		n.token = s.respell(n.token)
	case choice <= 4 || count == 0:
		other := s.node(Pick(s, 0, 0, 0, 2))
		n.token, n.children = other.token, other.children
	case choice == 5:
		s.Shuffle(count, func(i, j int) { n.children[i], n.children[j] = n.children[j], n.children[i] })
	case choice == 6:
		at := s.IntN(count)
		n.children = slices.Delete(n.children, at, at+1)
	case choice == 7:
		n.children = slices.Insert(n.children, s.IntN(count+1), s.node(2))
	default:
		twin := Pick(s, n.children...).clone()
		s.change(Pick(s, twin.all(nil)...))
		n.children = slices.Insert(n.children, s.IntN(count+1), twin)
	}
}

// respell changes the case, the escapes or the end of a quoted string.
func (s Source) respell(quoted string) string {
	inner := quoted[1 : len(quoted)-1]
	if inner == "" || strings.Contains(inner, `\`) {
		return quoted
	}
	runes := []rune(inner)
	at := s.IntN(len(runes))
	escaped := string(runes[:at])
	for _, unit := range utf16.Encode(runes[at : at+1]) {
		escaped += fmt.Sprintf(Pick(s, `\u%04x`, `\u%04X`), unit)
	}
	escaped += string(runes[at+1:])
	folded := strings.NewReplacer("k", "\u212a", "K", "\u212a", "s", "ſ", "S", "ſ", "_", "").Replace(inner)
	return `"` + Pick(s, strings.ToUpper(inner), strings.ToLower(inner), escaped, escaped, folded, inner+"s", string(runes[:at])) + `"`
}

func (s Source) print(root *node) string {
	var b strings.Builder
	spaced := s.OneIn(3)
	write := func(token string) {
		b.WriteString(token)
		if spaced {
			b.WriteString(Pick(s, "", "", " ", " ", "\n  ", "\r\n\t", "\n                 "))
		}
	}
	var visit func(*node)
	visit = func(n *node) {
		write(n.token)
		for i, c := range n.children {
			if i > 0 {
				write(",")
			}
			if n.token == "{" {
				write(c.name)
				write(":")
			}
			visit(c)
		}
		switch n.token {
		case "[":
			write("]")
		case "{":
			write("}")
		}
	}
	write("")
	visit(root)
	return b.String()
}
