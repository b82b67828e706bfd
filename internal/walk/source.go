package walk

import (
	"fmt"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/spacing"
	"github.com/briskjson/json/internal/text"
)

// A Source is valid text that a change reads, and never writes to.
type Source struct {
	Text  []byte
	Plain []byte // This is Text with blanks for its comments and trailing commas. Often it is Text itself.

	skimmed int         // So many bytes have been passed to find the ends of containers.
	ends    map[int]int // This has the end of each container of at least SmallSize bytes, by its start.
}

// SmallSize is the number of bytes that may be read again for each change, to save the memory of an index.
const SmallSize = 1024

// A Child is where a member or an element lies in a text.
type Child struct {
	Gap, Label, Value, End int // The first three are where the gap before it, its name and its value start.
}

// end returns the end of the value at Plain[i]. Each level of a path skims all that is inside it, which is fastest
// for the usual few. Deep paths would make that quadratic, so after some passes the ends are looked up.
func (s *Source) end(i int) int {
	const mostPasses = 8
	if !scan.IsOpener(s.Plain[i]) {
		return scan.Value(s.Plain, i, 0)
	}
	if s.ends == nil && s.skimmed/mostPasses > len(s.Plain)+SmallSize {
		s.ends = scan.ContainerEnds(s.Plain, SmallSize)
	}
	end, known := s.ends[i]
	if !known {
		end = scan.SkimValue(s.Plain, i)
		s.skimmed += end - i
	}
	return end
}

// Part returns Text[start:end], without a copy.
func (s *Source) Part(start, end int) string { return layout.String(s.Text[start:end]) }

// Gap returns the gap that lies from start to end.
func (s *Source) Gap(start, end int) spacing.Gap { return spacing.ParseGap(s.Part(start, end)) }

// Style returns the style of the container from start to end. Last is its last child, or for an empty one a child
// that has only an End, behind the opening bracket. What the container does not show of its style comes from outer.
func (s *Source) Style(outer spacing.Style, start, end int, last Child) spacing.Style {
	tail := s.Gap(last.End, end-1)
	if last.End == start+1 {
		outer.Learn(nil, nil, &tail, "")
		return outer
	}
	firstGap, lastGap := s.Gap(start+1, scan.Blanks(s.Plain, start+1)), s.Gap(last.Gap, last.Label)
	outer.Learn(&firstGap, &lastGap, &tail, s.Part(last.Label, last.Value))
	return outer
}

// A Reader moves over consecutive children in a Source. Its Child is the latest that Next has found.
type Reader struct {
	Child
	Source   *Source
	isObject bool
}

// Children returns a Reader that stands before the first child of the container at Plain[i].
func (s *Source) Children(i int) Reader { return s.ChildrenFrom(i+1, s.Plain[i] == '{') }

// ChildrenFrom returns a Reader that stands at Plain[i], which lies before a child of an object or an array.
func (s *Source) ChildrenFrom(i int, isObject bool) Reader { return Reader{Child{End: i}, s, isObject} }

// Next moves to the next child, and reports whether there is one before the closing bracket.
func (r *Reader) Next() bool {
	plain := r.Source.Plain
	i := scan.Blanks(plain, r.End)
	if plain[i] == ',' {
		i = scan.Blanks(plain, i+1)
	}
	if plain[i]|0x20 == '}' {
		return false
	}
	r.Gap, r.Label, r.Value = r.End, i, i
	if r.isObject {
		_, r.Value = scan.Name(plain, i)
	}
	r.End = r.Source.end(r.Value)
	return true
}

// lastChild returns that of the container at Plain[i], as Style takes it.
func (s *Source) lastChild(i int) Child {
	r := s.Children(i)
	for r.Next() {
	}
	return r.Child
}

// label returns the text of a child before its value, which is empty for an element.
func (s *Source) label(c Child) string { return s.Part(c.Label, c.Value) }

// QuotedIn returns the name that starts a member's label, with its quotes.
func QuotedIn(label string) []byte {
	b := layout.Bytes(label)
	return b[:text.End(b, 1)]
}

// NameIn returns the unescaped name that starts a member's label.
func NameIn(label string) string {
	quoted := QuotedIn(label)
	name, _ := text.Content(quoted, len(quoted))
	return layout.String(name)
}

// CheckSameName takes the labels of two children that one step selects. It returns an error if their names decode
// alike only because all invalid Unicode decodes as U+FFFD: a write to one of those must not change the other.
func CheckSameName(a, b string) error {
	if a == b {
		return nil
	}
	if x, y := QuotedIn(a), QuotedIn(b); string(x) == string(y) || text.IsUnicode(x) && text.IsUnicode(y) {
		return nil
	}
	return fmt.Errorf("%w %.200q: the names of two members differ only in invalid Unicode", fault.ErrDuplicateName, NameIn(a))
}
