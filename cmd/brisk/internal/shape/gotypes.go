package shape

import (
	"bytes"
	"fmt"
	"go/format"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// GoTypes returns a Go file whose type Record decodes each of the values.
func (s *Shape) GoTypes() ([]byte, error) {
	s.foldData()
	g := generator{names: names{}}
	const root = "Record"
	var types bytes.Buffer
	if s.root.isStruct() {
		g.declare(&s.root, root, "")
	} else {
		fmt.Fprintf(&types, "\ntype %s ", g.names.claim(root))
		// A defined type would lose the methods of one from package json.
		typ := g.typeOf(&s.root, "Item", "")
		if strings.HasPrefix(strings.TrimPrefix(typ, "*"), "json.") {
			types.WriteString("= ")
		}
		types.WriteString(typ + "\n")
	}
	for i := 0; i < len(g.structs); i++ {
		g.writeStruct(&types, g.structs[i])
	}
	head := "package main\n"
	if g.needsJSON {
		head += "\nimport \"encoding/json\"\n"
	}
	return format.Source(append([]byte(head), types.Bytes()...))
}

type generator struct {
	names     names
	structs   []namedNode
	needsJSON bool
}

type namedNode struct {
	*node
	typeName string
}

// onlyKind returns the kind that n's values have, null aside.
func (n *node) onlyKind() (only kind, ok bool) {
	for k := range null {
		if n.counts[k] > 0 && n.counts[k]+n.counts[null] == n.total() {
			return k, true
		}
	}
	return 0, false
}

func (n *node) isStruct() bool {
	k, ok := n.onlyKind()
	return ok && k == object && !n.isCut && slices.ContainsFunc(n.members, func(m *node) bool { return fitsTag(m.name) })
}

// typeOf returns the type for n. A struct is called name, with its parent's in front if that is taken.
func (g *generator) typeOf(n *node, name, parent string) string {
	if n == nil {
		return "any"
	}
	pointer := ""
	if n.counts[null] > 0 {
		pointer = "*"
	}
	switch k, ok := n.onlyKind(); {
	case n.isStruct():
		return pointer + g.declare(n, name, parent)
	case !ok || n.isCut:
		return g.anything(n)
	case k == object && n.anyMember == nil:
		return "map[string]" + g.anything(n)
	case k == object:
		return "map[string]" + g.typeOf(n.anyMember, singular(name), parent)
	case k == array:
		return "[]" + g.typeOf(n.element, singular(name), parent)
	case k == text:
		return pointer + "string"
	case k == boolean:
		return pointer + "bool"
	}
	return pointer + g.numberType(n.traits)
}

// anything returns any, unless that might round or refuse a number.
func (g *generator) anything(n *node) string {
	typ := "any"
	n.visit(func(n *node) {
		if n.isCut || n.traits&(beyondFloat53|beyondUint64) != 0 {
			typ, g.needsJSON = "json.RawMessage", true
		}
	})
	return typ
}

func (g *generator) numberType(t traits) string {
	switch {
	case t&(fractional|beyondInt64) == 0:
		return "int64"
	case t&(fractional|negative|beyondUint64) == 0:
		return "uint64"
	case t&(beyondFloat53|beyondUint64) == 0:
		return "float64"
	}
	g.needsJSON = true
	return "json.Number"
}

func (g *generator) declare(n *node, name, parent string) string {
	if g.names[name] > 0 && len(parent) < longestName {
		name = parent + name
	}
	name = g.names.claim(name)
	g.structs = append(g.structs, namedNode{n, name})
	return name
}

func (g *generator) writeStruct(w *bytes.Buffer, s namedNode) {
	fields := names{}
	fmt.Fprintf(w, "\ntype %s struct {\n", s.typeName)
	for _, member := range s.members {
		if !fitsTag(member.name) {
			fmt.Fprintf(w, "// The key %+q is left out: a struct tag cannot name it.\n", member.name)
			continue
		}
		name := identifier(member.name)
		typ, tag := g.typeOf(member, name, s.typeName), member.name
		if member.total() < s.counts[object] {
			typ, tag = nillable(typ), tag+",omitzero"
		} else if tag == "-" {
			tag += ","
		}
		fmt.Fprintf(w, "%s %s `json:%q`\n", fields.claim(name), typ, tag)
	}
	w.WriteString("}\n")
}

// nillable returns a type whose zero value no JSON but null gives. With omitzero it tells an absent member
// from false, 0, "" and [], which so are written back.
func nillable(typ string) string {
	if typ == "any" || typ == "json.RawMessage" || typ[0] == '*' || typ[0] == '[' || strings.HasPrefix(typ, "map[") {
		return typ
	}
	return "*" + typ
}

// fitsTag reports whether encoding/json takes name from a tag.
func fitsTag(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(c rune) bool {
		return !isAlphanumeric(c) && !strings.ContainsRune("!#$%&()*+-./:;<=>?@[]^_{|}~ ", c)
	})
}

func isAlphanumeric(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }

// names counts the claims to each identifier of a scope.
type names map[string]int

func (n names) claim(name string) string {
	unique := name
	for n[unique] > 0 {
		n[name]++
		unique = name + strconv.Itoa(n[name])
	}
	n[unique]++
	return unique
}

const initialisms = " API CPU CSS DNS HTML HTTP HTTPS ID IP JSON SKU SQL SSH TCP TLS TTL UDP UI URI URL UTC UUID XML "

// identifier returns an exported Go name for a key.
func identifier(key string) string {
	var spaced []rune
	for _, c := range key {
		if len(spaced) > 0 && unicode.IsUpper(c) && unicode.IsLower(spaced[len(spaced)-1]) {
			spaced = append(spaced, ' ')
		}
		spaced = append(spaced, c)
	}
	var name string
	for word := range strings.FieldsFuncSeq(string(spaced), func(c rune) bool { return !isAlphanumeric(c) }) {
		if upper := strings.ToUpper(word); strings.Contains(initialisms, " "+upper+" ") {
			word = upper
		}
		first, size := utf8.DecodeRuneInString(word)
		name += string(unicode.ToUpper(first)) + word[size:]
	}
	if first, _ := utf8.DecodeRuneInString(name); !unicode.IsUpper(first) {
		return "X" + name
	}
	return name
}

// singular names one of the things that an English plural stands for.
func singular(name string) string {
	for _, ending := range [...][2]string{{"ies", "y"}, {"sses", "ss"}, {"uses", "us"}, {"ss", "ss"}, {"us", "us"}, {"s", ""}} {
		if stem, ok := strings.CutSuffix(name, ending[0]); ok && stem != "" {
			return stem + ending[1]
		}
	}
	return name
}
