// Package pathmodel draws documents and paths for tests, and says what a path means on the value that encoding/json
// decodes into an any. The documents are small, and full of repeated names, escaped names and odd spacing.
package pathmodel

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/briskjson/json/internal/test/testenv/random"
)

// names are few, so that they repeat. None has a form that a write refuses to create, but "a.b" can be in its way.
var names = []string{"a", "b", "a", "b", "id", "0", "1", "-", "", "é", "😀", "$schema", "#id", "a.b", "a/~b", `q"`, "a name of more than 16 bytes"}

// Document returns a valid text. It is on one line, with or without blanks, or indented, or spaced at random.
func Document(s random.Source) []byte {
	w := writer{Source: s, colon: ":"}
	switch s.IntN(4) {
	case 0:
		w.colon, w.space = ": ", " "
	case 1:
		w.colon, w.eol, w.unit = ": ", random.Pick(s, "\n", "\r\n"), random.Pick(s, "  ", "\t")
	case 2:
		w.isRagged = true
	}
	w.gap("")
	w.value(0, s.OneIn(20))
	w.gap(w.eol)
	return w.text
}

// Damaged returns a text with one change, which mostly makes it invalid.
func Damaged(s random.Source, text []byte) []byte {
	at := s.IntN(len(text))
	switch s.IntN(4) {
	case 0:
		return slices.Clone(text[:at])
	case 1:
		return slices.Concat(text[:at], []byte(random.Pick(s, `/* 2, "a": 3, */`, "// 1,\n", ` {"a":1}`)), text[at:])
	}
	return []byte(s.Break(string(text)))
}

type writer struct {
	random.Source
	text                    []byte
	colon, space, eol, unit string
	isRagged                bool
}

func (w *writer) write(text string) { w.text = append(w.text, text...) }

func (w *writer) gap(regular string) {
	if w.isRagged {
		regular = random.Pick(w.Source, "", "", " ", "  ", "\n", "\n  ", "\n\n\t")
	}
	w.write(regular)
}

func (w *writer) value(depth int, isScalar bool) {
	if isScalar {
		w.write(random.Pick(w.Source, "null", "null", "true", "-1.5e2", strconv.Itoa(w.IntN(1000)), strconv.Itoa(w.IntN(1000)),
			`"x"`, `"\"a\":[1,"`, `"`+strings.Repeat("long ", w.IntN(40))+`"`))
		return
	}
	brackets, count := random.Pick(w.Source, "{}", "{}", "[]"), w.IntN(6)
	w.write(brackets[:1])
	for i := range count {
		if i > 0 {
			w.gap("")
			w.write("," + w.space)
		}
		w.gap(w.eol + strings.Repeat(w.unit, depth+1))
		if brackets == "{}" {
			w.name(random.Pick(w.Source, names...))
		}
		w.value(depth+1, w.IntN(4) <= depth)
	}
	if count > 0 {
		w.gap(w.eol + strings.Repeat(w.unit, depth))
	} else {
		w.gap("")
	}
	w.write(brackets[1:])
}

func (w *writer) name(name string) {
	w.write(`"`)
	for _, r := range name {
		if r != '"' && !w.OneIn(8) {
			w.write(string(r))
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			w.write(fmt.Sprintf(`\u%04x`, unit))
		}
	}
	w.write(`"`)
	w.gap("")
	w.write(w.colon)
	w.gap("")
}

// A Step is one step of a path, as the model sees it.
type Step struct {
	Name string // A name of digits is an index too, unless it is quoted.
	Form Form
}

// A Form is how a step is written outside a JSON Pointer.
type Form int

// The forms of steps.
const (
	Bare      Form = iota // .name
	Quoted                // ["name"]
	Bracketed             // [0]
	Each                  // []
)

// A Path is steps, and one way to write them.
type Path struct {
	Steps     []Step
	Text      string
	IsPointer bool
}

// Draw returns a path that mostly leads somewhere in v. With forks, it may have the step [].
func Draw(s random.Source, v any, forks bool) (p Path) {
	p.IsPointer = s.OneIn(5)
	for !s.OneIn(8) {
		name := random.Pick(s, names...)
		switch container := v.(type) {
		case map[string]any:
			if len(container) > 0 && !s.OneIn(5) {
				name = random.Pick(s, slices.Sorted(maps.Keys(container))...)
			}
		case []any:
			if !s.OneIn(8) {
				name = strconv.Itoa(s.IntN(len(container) + 1))
			}
		default:
			if !s.OneIn(3) {
				return p
			}
		}
		v, _ = child(v, Step{Name: name})
		p.add(s, name, forks)
	}
	return p
}

func (p *Path) add(s random.Source, name string, forks bool) {
	step := Step{Name: name}
	switch {
	case p.IsPointer:
		p.Text += Path{Steps: []Step{step}}.Pointer()
	case forks && s.OneIn(4):
		step, p.Text = Step{Form: Each}, p.Text+"[]"
	case step.index() >= 0 && s.OneIn(2):
		step.Form, p.Text = Bracketed, p.Text+"["+name+"]"
	case name == "" || strings.ContainsAny(name, `."`) || s.OneIn(10):
		step.Form, p.Text = Quoted, p.Text+"["+strconv.Quote(name)+"]"
	case p.Text == "" && s.OneIn(2):
		p.Text = name
	default:
		p.Text += "." + name
	}
	p.Steps = append(p.Steps, step)
}

// Pointer returns the JSON Pointer for a path without [].
func (p Path) Pointer() (pointer string) {
	for _, step := range p.Steps {
		pointer += "/" + strings.NewReplacer("~", "~0", "/", "~1").Replace(step.Name)
	}
	return pointer
}

// JSONPath returns the query that selects in v what p does, for a path without [].
func (p Path) JSONPath(v any) string {
	query := "$"
	for _, step := range p.Steps {
		if _, isArray := v.([]any); isArray && step.index() >= 0 {
			query += "[" + step.Name + "]"
		} else {
			query += "[" + strconv.Quote(step.Name) + "]"
		}
		v, _ = child(v, step)
	}
	return query
}
