package json

import (
	"iter"
	"math"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/scalar"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/tape"
)

// Len returns the number of an array's elements or of an object's members, and 0 for other kinds.
// In a Document it takes constant time.
func (v Value) Len() (n int) {
	switch {
	case v.Kind() < KindArray:
		return 0
	case v.isLoose():
		for child, rest := v.firstLoose(); child.Kind() != KindMissing; child, rest = v.nextLoose(rest) {
			n++
		}
	default:
		n = len(v.children())
	}
	if v.Kind() == KindObject {
		return n / 2
	}
	return n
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

// Field returns the first member of an object that has exactly this name, after unescaping.
// It looks at the names one by one.
func (v Value) Field(name string) Value {
	switch {
	case v.Kind() == KindMissing:
		return v
	case v.Kind() != KindObject:
	case v.isLoose():
		for key, rest := v.firstLoose(); key.Kind() != KindMissing; key, rest = v.nextLoose(rest) {
			var member Value
			if member, rest = v.nextLoose(rest); key.spells(name) {
				return member
			}
		}
	default:
		d := v.document()
		for children := v.children(); len(children) >= 2; children = children[2:] {
			if d.value(children[0]).spells(name) {
				return d.value(children[1])
			}
		}
	}
	return missing(missingName, name, int(v.Kind()))
}

// spells reports whether the string v has the content name.
func (v Value) spells(name string) bool {
	size := v.extent()
	return 2 <= size && size <= len(v.text) && scalar.Spells(layout.Bytes(v.text[1:size-1]), name)
}

// At returns the value at a path inside v, such as ".users.0.name".
//
// The leading dot is optional, [0] and ["odd.key"] work too, and "" and "." are v itself. A number is an
// index in an array and a name in an object. A path that starts with "/" is a JSON Pointer (RFC 6901).
// An ill-formed path gives a missing Value whose error wraps [ErrBadPath].
func (v Value) At(path string) Value { return v.at(path) }

func (v Value) at(where string) Value {
	if v.Kind() == KindMissing {
		return v
	}
	for i := path.Start(where); i < len(where); {
		step, err := path.Next(where, i)
		if v.Kind() == KindArray {
			v = v.Index(step.Index)
		} else {
			v = v.Field(step.Name)
		}
		if err != nil || v.Kind() == KindMissing {
			return missing(missingStep, where, i)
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
				name, _ := scalar.Content(key.window(), key.extent())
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
	element, rest := v.firstLoose()
	for i := 0; element.Kind() != KindMissing && yield(i, element); i++ {
		element, rest = v.nextLoose(rest)
	}
}

func (v Value) looseMembers(yield func([]byte, Value) bool) {
	for key, rest := v.firstLoose(); key.Kind() != KindMissing; key, rest = v.nextLoose(rest) {
		var member Value
		member, rest = v.nextLoose(rest)
		if name, _ := key.TextBytes(); !yield(name, member) {
			return
		}
	}
}

// firstLoose returns the first name or element of a loose container, and its end.
func (v Value) firstLoose() (child Value, end int) { return v.nextLoose(0) }

// nextLoose returns the name or value behind the bracket, comma or colon that comes next from offset i,
// and its end. At the end of the container the child is missing.
func (v Value) nextLoose(i int) (child Value, end int) {
	data := v.window()
	start := scan.Blanks(data, scan.Blanks(data, i)+1)
	if end = scan.Value(data, start, math.MaxInt32); end < 0 {
		return Value{}, len(data)
	}
	return v.looseChild(start, end), end
}
