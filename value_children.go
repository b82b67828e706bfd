package json

import (
	"iter"
	"math"
	"unicode/utf8"

	"github.com/briskjson/json/internal/layout"
	paths "github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/tape"
	"github.com/briskjson/json/internal/text"
)

// Len returns the number of an array's elements or of an object's members, and 0 for other kinds.
// In a Document it takes constant time.
func (v Value) Len() (n int) {
	switch {
	case v.Kind() < KindArray:
		return 0
	case v.isLoose():
		for c := v.looseChildren(); c.More(); n++ {
			v.takeLoose(&c)
		}
		return n
	case v.Kind() == KindObject:
		return len(v.children()) / 2
	}
	return len(v.children())
}

// Index returns the element i of an array, counting from 0. In a Document it takes constant time.
func (v Value) Index(i int) Value {
	switch {
	case v.Kind() == KindMissing:
		return v
	case v.Kind() != KindArray:
	case v.isLoose():
		for at, element := range v.Elements() {
			if at == i {
				return element
			}
		}
	default:
		if children := v.children(); uint(i) < uint(len(children)) {
			return v.document().value(children[i])
		}
	}
	return missing(missingIndex, v.Kind().String(), i)
}

// Field returns the member of an object that has exactly this name, after unescaping. Of several it returns the
// last, as decoding does. It looks at the names one by one.
func (v Value) Field(name string) Value {
	switch {
	case v.Kind() == KindMissing:
		return v
	case v.Kind() != KindObject:
	case v.isLoose():
		last := missing(missingName, name, int(KindObject))
		for c := v.looseChildren(); c.More(); {
			found := text.Spells(c.Name(), name)
			if member := v.takeLoose(&c); found {
				last = member
			}
		}
		return last
	default:
		d := v.document()
		children := v.children()
		for i := len(children) - 2; i >= 0; i -= 2 {
			if mayStartWith(d.text, children[i].Start()+1, name) && d.value(children[i]).spells(name) {
				return d.value(children[i+1])
			}
		}
	}
	return missing(missingName, name, int(v.Kind()))
}

// mayStartWith is a quick test that rules out most names. It reports whether the string whose content starts at
// text[i] can spell name, by its first byte.
func mayStartWith(text string, i int, name string) bool {
	return name == "" || uint(i) < uint(len(text)) && (text[i] == name[0] || text[i] == '\\' || text[i] >= utf8.RuneSelf)
}

// spells reports whether the string v has the content name.
func (v Value) spells(name string) bool {
	size := v.extent()
	return 2 <= size && size <= len(v.text) && text.Spells(layout.Bytes(v.text[:size]), name)
}

// At returns the value at a path inside v, such as ".users.0.name".
//
// The leading dot is optional, [0] and ["odd.key"] work too, and "" and "." are v itself. A number is an
// index in an array and a name in an object. A path that starts with "/" is a JSON Pointer (RFC 6901).
// An ill-formed path gives a missing Value whose error wraps [ErrBadPath].
func (v Value) At(path string) Value {
	if v.Kind() == KindMissing {
		return v
	}
	for i := paths.Start(path); i < len(path); {
		step, err := paths.Next(path, i)
		if v.Kind() == KindArray {
			v = v.Index(step.Index)
		} else {
			v = v.Field(step.Name)
		}
		if err != nil || v.Kind() == KindMissing {
			return missing(missingStep, path, i)
		}
		i = step.End
	}
	return v
}

// Elements yields the index and the value of each element of an array, and nothing for other kinds.
func (v Value) Elements() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		switch {
		case v.Kind() != KindArray:
		case v.isLoose():
			v.looseElements(yield)
		default:
			for i, child := range v.children() {
				if !yield(i, v.document().value(child)) {
					return
				}
			}
		}
	}
}

// Members yields the name and the value of each member of an object in the document's order, duplicates
// too, and nothing for other kinds. A name is as from [Value.TextBytes].
func (v Value) Members() iter.Seq2[[]byte, Value] {
	return func(yield func([]byte, Value) bool) {
		switch {
		case v.Kind() != KindObject:
		case v.isLoose():
			v.looseMembers(yield)
		default:
			d := v.document()
			for children := v.children(); len(children) >= 2; children = children[2:] {
				key := d.value(children[0])
				name, _ := d.unescaped.Content(key.window(), key.extent())
				if !yield(name, d.value(children[1])) {
					return
				}
			}
		}
	}
}

// children returns the nodes inside an indexed container.
func (v Value) children() []tape.Node { return v.document().tape.Children(v.extent()) }

func (v Value) looseElements(yield func(int, Value) bool) {
	c := v.looseChildren()
	for i := 0; c.More() && yield(i, v.takeLoose(&c)); {
		i++
	}
}

func (v Value) looseMembers(yield func([]byte, Value) bool) {
	for c := v.looseChildren(); c.More(); {
		if name, _ := text.Content(v.window()[c.Start:], len(c.Name())); !yield(name, v.takeLoose(&c)) {
			return
		}
	}
}

// looseChildren returns a cursor at the first child of a loose container.
func (v Value) looseChildren() scan.Cursor { return scan.Children(v.window(), 0) }

// takeLoose returns the value of the child of v that c is at, and moves c on.
func (v Value) takeLoose(c *scan.Cursor) Value {
	start, end := c.Value, scan.Value(v.window(), c.Value, math.MaxInt32)
	c.Next(end)
	if end < 0 {
		return Value{} // The bytes have changed since they were checked.
	}
	return v.looseChild(start, end)
}
