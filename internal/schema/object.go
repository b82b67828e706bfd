package schema

import (
	"slices"
	"strings"

	"github.com/briskjson/json/internal/text"
)

// An object is a JSON object that keeps its order. As a schema, the empty one allows any value.
type object []member

type member struct {
	name  string
	value string // as JSON
}

// String returns o as JSON.
func (o object) String() string {
	members := make([]string, len(o))
	for i, m := range o {
		members[i] = quote(m.name) + ":" + m.value
	}
	return "{" + strings.Join(members, ",") + "}"
}

func (o object) index(name string) int {
	return slices.IndexFunc(o, func(m member) bool { return m.name == name })
}

// without returns a copy of o that lacks the given keyword.
func (o object) without(keyword string) object {
	return slices.DeleteFunc(slices.Clone(o), func(m member) bool { return m.name == keyword })
}

// with returns the schema of the values that meet both o and the keyword.
func (o object) with(keyword, value string) object {
	switch i := o.index(keyword); {
	case i < 0:
		return append(slices.Clip(o), member{keyword, value})
	case o[i].value == value:
		return o
	}
	return object{{"allOf", array(o.String())}, {keyword, value}}
}

// ofType returns the schema of the given JSON types, and perhaps of null.
func ofType(takesNull bool, names ...string) object {
	if takesNull {
		names = append(names, "null")
	}
	switch len(names) {
	case 0:
		return object{{"not", "{}"}}
	case 1:
		return object{{"type", quote(names[0])}}
	}
	return object{{"type", array(quoteEach(names)...)}}
}

// anyOf returns the schema of the values that meet one of the given ones.
func anyOf(schemas ...object) object {
	texts := make([]string, len(schemas))
	for i, s := range schemas {
		texts[i] = s.String()
	}
	return object{{"anyOf", array(texts...)}}
}

// matching returns the keyword for the strings that one of the regular expressions matches as a whole.
func matching(alternatives ...string) member {
	return member{"pattern", quote("^" + group(alternatives) + "$")}
}

// group joins regular expressions to one that can be concatenated with others.
func group(alternatives []string) string {
	if len(alternatives) == 1 {
		return alternatives[0]
	}
	return "(" + strings.Join(alternatives, "|") + ")"
}

func array(values ...string) string { return "[" + strings.Join(values, ",") + "]" }

func quote(s string) string { return string(text.AppendQuoted(nil, s, false)) }

func quoteEach(all []string) []string {
	quoted := make([]string, len(all))
	for i, s := range all {
		quoted[i] = quote(s)
	}
	return quoted
}
