package pathmodel

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
)

// Decode returns the value that encoding/json decodes from text, with numbers as they are written.
func Decode(text []byte) (v any, err error) {
	if err := json.Unmarshal(text, new(json.RawMessage)); err != nil {
		return nil, err
	}
	d := json.NewDecoder(bytes.NewReader(text))
	d.UseNumber()
	err = d.Decode(&v)
	return v, err
}

func (s Step) index() int {
	if i, err := strconv.Atoi(s.Name); err == nil && s.Form != Quoted && strconv.Itoa(i) == s.Name {
		return i
	}
	return -1
}

func (s Step) appends() bool { return s.Name == "-" && s.Form == Bare }

func child(v any, step Step) (_ any, found bool) {
	if array, ok := v.([]any); ok && 0 <= step.index() && step.index() < len(array) {
		return array[step.index()], true
	}
	object, _ := v.(map[string]any)
	v, found = object[step.Name]
	return v, found
}

// Find returns the value at a path without [].
func (p Path) Find(v any) (_ any, found bool) {
	for _, step := range p.Steps {
		v, found = child(v, step)
		if !found {
			return nil, false
		}
	}
	return v, true
}

// Copies returns each value in a valid text that a path without [] leads to, also in and through hidden members.
func (p Path) Copies(text []byte) []json.RawMessage {
	level := []json.RawMessage{text}
	for _, step := range p.Steps {
		var next []json.RawMessage
		for _, container := range level {
			names, values := Children(container)
			for i, value := range values {
				if names == nil && i == step.index() || names != nil && names[i] == step.Name {
					next = append(next, value)
				}
			}
		}
		level = next
	}
	return level
}

// Branches is what a path with [] finds in a text.
type Branches struct {
	Values   []json.RawMessage // These are in the order of the text.
	Refusals int               // So many booleans, numbers and strings stand before a [].
	Missing  bool              // The branches that got furthest lack their next step.
}

// FindAll follows a path that may have [] through a valid text. It needs the text, since [] shows each member in order.
func (p Path) FindAll(text []byte) (b Branches) {
	furthest := 0
	var follow func(value []byte, level int)
	follow = func(value []byte, level int) {
		furthest = max(furthest, level)
		if level == len(p.Steps) {
			b.Values = append(b.Values, value)
			return
		}
		names, values := Children(value)
		step, selected := p.Steps[level], -1
		for i := range values {
			if step.Form == Each {
				follow(values[i], level+1)
			} else if names == nil && i == step.index() || names != nil && names[i] == step.Name {
				selected = i
			}
		}
		if selected >= 0 {
			follow(values[selected], level+1)
		}
		if step.Form == Each && !bytes.ContainsAny(value[:1], "[{n") {
			b.Refusals++
		}
	}
	follow(bytes.TrimSpace(text), 0)
	b.Missing = furthest < len(p.Steps) && p.Steps[furthest].Form != Each
	return b
}

// Children returns the elements of a valid array, or all members of a valid object with their names.
func Children(value []byte) (names []string, values []json.RawMessage) {
	d := json.NewDecoder(bytes.NewReader(value))
	opener, _ := d.Token()
	for d.More() {
		if opener == json.Delim('{') {
			name, _ := d.Token()
			names = append(names, name.(string))
		}
		var raw json.RawMessage
		if err := d.Decode(&raw); err != nil {
			panic(err)
		}
		values = append(values, raw)
	}
	return names, values
}

// An Outcome is how a write ends.
type Outcome int

// The outcomes of a write.
const (
	Done     Outcome = iota
	NotFound         // It gives ErrNotFound.
	BadPath          // It gives ErrBadPath.
)

// Set returns v with a value at a path without []. It does not change v.
func (p Path) Set(v, value any) (any, Outcome) {
	result, ok := set(v, p.Steps, value)
	switch {
	case !ok:
		return nil, NotFound
	case p.buildsBesideDottedName(v):
		return nil, BadPath
	}
	return result, Done
}

func set(v any, steps []Step, value any) (_ any, ok bool) {
	if len(steps) == 0 {
		return value, true
	}
	step := steps[0]
	if v == nil {
		v = map[string]any{}
		if step.appends() || step == (Step{"0", Bracketed}) {
			v = []any{}
		}
	}
	switch v := v.(type) {
	case map[string]any:
		object := maps.Clone(v)
		object[step.Name], ok = set(v[step.Name], steps[1:], value)
		return object, ok
	case []any:
		array, i := slices.Clone(v), step.index()
		if step.appends() || i == len(v) {
			array, i = append(array, nil), len(v)
		}
		if 0 <= i && i < len(array) {
			array[i], ok = set(array[i], steps[1:], value)
		}
		return array, ok
	}
	return nil, false
}

// buildsBesideDottedName knows the one dotted name that documents have.
func (p Path) buildsBesideDottedName(v any) bool {
	for i := 0; i+1 < len(p.Steps) && !p.IsPointer; i++ {
		pair := Path{Steps: p.Steps[i : i+2]}
		_, exists := pair.Find(v)
		if _, hasDotted := child(v, Step{Name: "a.b"}); hasDotted && !exists && slices.Equal(pair.Steps, []Step{{Name: "a"}, {Name: "b"}}) {
			return true
		}
		v, _ = child(v, p.Steps[i])
	}
	return false
}

// Delete returns v without the value at a path without []. It does not change v.
func (p Path) Delete(v any) (any, Outcome) {
	if len(p.Steps) == 0 {
		return nil, BadPath
	}
	if _, found := p.Find(v); !found {
		return nil, NotFound
	}
	return Without(v, p), Done
}

// Without returns v without all that any of the paths selects. They may have [], and have a step at least.
func Without(v any, paths ...Path) any {
	// inside returns the rests of the paths that select a child, and whether one of them ends there.
	inside := func(selects func(Step) bool) (rests []Path, ends bool) {
		for _, p := range paths {
			if p.Steps[0].Form == Each || selects(p.Steps[0]) {
				rests, ends = append(rests, Path{Steps: p.Steps[1:]}), ends || len(p.Steps) == 1
			}
		}
		return rests, ends
	}
	switch v := v.(type) {
	case map[string]any:
		object := map[string]any{}
		for name, member := range v {
			if rests, ends := inside(func(s Step) bool { return s.Name == name }); !ends {
				object[name] = Without(member, rests...)
			}
		}
		return object
	case []any:
		array := []any{}
		for i, element := range v {
			if rests, ends := inside(func(s Step) bool { return s.index() == i }); !ends {
				array = append(array, Without(element, rests...))
			}
		}
		return array
	}
	return v
}
