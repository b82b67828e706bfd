package path

import (
	"strconv"

	"github.com/briskjson/json/internal/text"
)

// A Step selects a member of an object or an element of an array. Where an object has the name more than once,
// a read takes the last such member, as decoding does, and a write acts on all of them.
type Step struct {
	Name  string
	Index int // This is the element, or negative if the step selects none by its number.
	End   int // The step's text ends before this offset in the path.
	form  form
}

// A form is how a step is written.
type form uint8

const (
	bare      form = iota // .name or .0
	pointer               // /name or /0
	quoted                // ["name"], which selects no element
	bracketed             // [0]
	each                  // []
	element               // JSONPath's [0], which selects no member
)

// Member returns the step that selects the member with this name, and nothing in an array.
func Member(name string) Step { return Step{Name: name, Index: -1, form: quoted} }

// Element returns the step that selects the element with this index, and nothing in an object.
func Element(index int) Step { return Step{Name: strconv.Itoa(index), Index: index, form: element} }

// IsEach reports whether s is the step [], which stands for each element or member. Only ParseEach returns it.
func (s Step) IsEach() bool { return s.form == each }

// HasName reports whether s selects the members that are called s.Name.
func (s Step) HasName() bool { return s.form < each }

// Selects reports whether s leads to a child of a container. A member is given by its name as it is written,
// with the quotes, and an element by a nil name and its index.
func (s *Step) Selects(name []byte, index int) bool {
	if name == nil {
		return s.Index == index || s.form == each
	}
	return s.HasName() && text.Spells(name, s.Name) || s.form == each
}

// Appends reports whether s is "-", which in an array stands for the place after the last element.
func (s Step) Appends() bool { return s.Name == "-" && s.form != quoted }

// Extends reports whether a write at s adds an element to an array of the given length.
func (s Step) Extends(length int) bool { return s.Index == length || s.Appends() }

// MakesArray reports whether a write that has to build the container for s builds an array, and not an object.
func (s Step) MakesArray() bool { return s.Appends() || s.form == bracketed && s.Index == 0 }
