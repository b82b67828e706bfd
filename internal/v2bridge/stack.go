//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package v2bridge

import (
	"reflect"
	"slices"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/text"
)

// A coder has an entry for each open container, and one for the top level. Its low bits count the tokens
// that have begun in the container, names included.
const (
	objectBit    = 1 << 63
	uncheckedBit = 1 << 62 // the coder does not look for duplicates among the names
	invalidBit   = 1 << 61 // an error has left the names in an unknown state
)

// A stack is the part of a coder that says where in the text it is.
type stack struct {
	outer      *[]uint64 // the entries of all levels but the innermost
	innermost  *uint64
	nameEnds   *[]int        // in names, for each open object. A negative one refers to the coder's buffer instead.
	names      *[]byte       // the current name of each open object, unquoted
	namespaces reflect.Value // an element for each open object, unless duplicate names are allowed
	options    layout.Pointer
	flags      *flagSet // of options

	isBorrowed      bool // see borrow
	hasPlainOptions bool // see restart

	callFlags flagSet // what each value starts with, since methods may change the flags
	top       mark    // where the text starts
	levels    []level // those that the last seat has opened
}

// A mark is a place in a stack.
type mark struct {
	outer, nameEnds, names int // their lengths
	innermost              uint64
}

// A level is a container that has been opened in a stack.
type level struct {
	offset int64 // of its bracket
	before mark
}

// attach makes s the stack of c, which lies at address.
func (s *stack) attach(c coder, address layout.Pointer, f *stackFields) {
	s.outer, s.innermost = f.outer.in(address), f.innermost.in(address)
	s.nameEnds, s.names = f.nameEnds.in(address), f.names.in(address)
	s.namespaces = reflect.NewAt(f.namespacesType, layout.Pointer(f.namespaces.in(address))).Elem()
	_, s.options = layout.Unpack(c.Options())
	s.flags = flagsIn(c.Options())
}

// here returns where the coder stands.
func (s *stack) here() mark {
	return mark{len(*s.outer), len(*s.nameEnds), len(*s.names), *s.innermost}
}

// restart does the part of the coder's Reset that concerns its stack and its options, at a fraction of the cost.
// It reports false, and Reset is due, unless these options and the last ones are mere flags.
func (s *stack) restart(opts ...Options) bool {
	var set OptionSet
	set.Add(opts...)
	wasPlain := s.hasPlainOptions
	s.hasPlainOptions = set.flags.Presence&^plainBits == 0
	if !wasPlain || !s.hasPlainOptions || cap(*s.outer) > mostKeptLevels || s.namespaces.Len() > 0 {
		*s.flags = flagSet{} // lets Reset pass
		return false
	}
	*s.flags = set.flags
	s.goBack(mark{})
	return true
}

// begin starts a text at the top level, or in the surroundings unless they are nil.
func (s *stack) begin(around Surroundings) {
	if around != nil {
		s.borrow(around.(*surroundings))
	}
	s.top, s.callFlags, s.levels = s.here(), *s.flags, s.levels[:0]
}

// seat puts the coder where the tracker stands, which is before a value or a name. It costs only what has changed
// in the path since the last seat.
func (s *stack) seat(t *path.Tracker, quoted bool) {
	depth := t.Depth()
	kept := min(len(s.levels), depth)
	for kept > 0 && s.levels[kept-1].offset != t.LevelOffset(kept-1) {
		kept--
	}
	first, from := 0, s.top
	if kept > 0 { // That container is still open, but at another child.
		first, from = kept-1, s.levels[kept-1].before
	}
	s.levels = s.levels[:first]
	s.goBack(from)
	for i := first; i < depth; i++ {
		s.open(t.Level(i))
	}
	s.addNamespaces()
	*s.flags = s.callFlags
	if quoted {
		s.flags.turnOn(unnamed.quoted, true)
	}
}

// addNamespaces gives each open object a namespace. They stay unused, but a method that reads past its value closes them.
func (s *stack) addNamespaces() {
	if s.callFlags.Values&duplicatesBit == 0 {
		s.growNamespaces()
	}
}

func (s *stack) growNamespaces() {
	if missing := len(*s.nameEnds) - s.namespaces.Len(); missing > 0 {
		s.namespaces.Grow(missing)
		s.namespaces.SetLen(len(*s.nameEnds))
	}
}

// goBack closes the levels that have been opened since m.
func (s *stack) goBack(m mark) {
	*s.outer = (*s.outer)[:m.outer]
	*s.nameEnds = (*s.nameEnds)[:m.nameEnds]
	*s.names = (*s.names)[:m.names]
	*s.innermost = m.innermost
}

// open enters a container, up to the start of its current child's value.
func (s *stack) open(l path.Level) {
	s.levels = append(s.levels, level{l.Offset, s.here()})
	*s.outer = append(*s.outer, *s.innermost+1)
	if !l.IsObject {
		*s.innermost = uint64(l.Index)
		return
	}
	*s.innermost = objectBit | uncheckedBit | uint64(2*l.Index)
	if l.Name != nil {
		*s.innermost++
		if !slices.Contains(l.Name, '\\') { // Names are too short for IndexByte to pay.
			*s.names = append(*s.names, l.Name[:len(l.Name)-len(`"`)]...)
		} else {
			*s.names, _, _ = text.AppendUnquoted(*s.names, l.Name)
		}
	}
	*s.nameEnds = append(*s.nameEnds, len(*s.names))
}

// A conduct is what a method has done with its coder.
type conduct uint8

const (
	didNothing conduct = iota
	didOneValue
	didOtherwise
)

// conductSince tells what has been done since the coder was seated at m.
func (s *stack) conductSince(m mark) conduct {
	if tokens := (*s.innermost - m.innermost) &^ invalidBit; len(*s.outer) == m.outer && tokens <= 1 {
		return conduct(tokens)
	}
	if len(*s.outer) <= m.outer || (*s.outer)[m.outer]&^invalidBit != m.innermost+1 { // It has left its value.
		s.levels = s.levels[:0]
	}
	return didOtherwise
}
