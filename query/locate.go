package query

import (
	"math/bits"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/std"
	"github.com/briskjson/json/internal/text"
)

// The loops in this file do what a scan.Cursor does, but compare a name where it stands and make fewer calls.
// A lookup in a small message is little more than these loops.

// A place is where a value should be.
type place struct {
	start  int
	closer byte // This ends the container around it, and is 0 at the top level.
}

// endsAt reports whether the value may end before data[end]. Without this test, input that is cut
// short inside a number would give another number.
func (p place) endsAt(data []byte, end int) bool {
	end = scan.FewBlanks(data, end)
	if p.closer == 0 {
		return end == len(data)
	}
	c := scan.Peek(data, end)
	return c == ',' || c == p.closer
}

// raw checks the value and returns it.
func (p place) raw(data []byte) ([]byte, error) {
	end := scan.Value(data, p.start, options.StandardDepth)
	if !p.endsAt(data, end) {
		return nil, std.Syntax(data)
	}
	return data[p.start:end:end], nil
}

// locate follows a path from the top level.
func locate(data []byte, where string) (place, error) {
	at := place{start: scan.FewBlanks(data, 0)}
	for i := path.Start(where); i < len(where); {
		var child position
		opener := scan.Peek(data, at.start)
		start, end := path.Plain(where, i)
		switch name := where[start:end]; {
		case opener != '{' || name == "":
			child, end = takeStep(data, at, where, i)
		case startsWithName(data[at.start+1:], name): // In a small object it is often the first, which saves the call.
			child = position{scan.FewBlanks(data, at.start+len(name)+len(`{"":`)), 1}
		default:
			child = findMember(data, at.start, name, true)
		}
		if child.depth == 0 {
			return place{}, failure(data, child, where, i)
		}
		at, i = place{child.at, scan.CloserOf(opener)}, end
	}
	return at, nil
}

// takeStep follows the step at where[i], whatever it and the value are, and returns the offset of the next.
func takeStep(data []byte, from place, where string, i int) (child position, next int) {
	step, err := path.Next(where, i)
	switch opener := scan.Peek(data, from.start); {
	case err != nil:
	case opener == '{':
		child = findMember(data, from.start, step.Name, false)
	case opener == '[' && step.Index >= 0:
		child = findElement(data, from.start, step.Index)
	case opener != '[' && !from.endsAt(data, scan.Value(data, from.start, 0)):
		child = broken
	}
	return child, step.End
}

// failure returns why the step at where[i] led to no child.
func failure(data []byte, stop position, where string, i int) error {
	if stop == broken && path.Check(where, i) == nil {
		return std.Syntax(data)
	}
	return path.Miss(where, i)
}

// A position is a point between two tokens, depth levels inside some container. At depth 0 it is behind it.
type position struct{ at, depth int }

// broken stands for a position in input that has turned out to be invalid.
var broken = position{at: -1}

// findMember moves to a member's value in the object that opens at data[i], or else behind the object.
// A plain name, as path.Plain has it, can be compared with the input as it stands.
func findMember(data []byte, i int, name string, plain bool) position {
	p := position{scan.FewBlanks(data, i+1), 1}
	if scan.Peek(data, p.at) == '}' {
		return position{p.at + 1, 0}
	}
	for ; p.depth > 0; p = behind(data, scan.SkimMembers(data, p.at, name), '}') {
		if plain {
			if startsWithName(data[p.at:], name) {
				return position{scan.FewBlanks(data, p.at+len(name)+len(`"":`)), 1}
			}
			if end := plainNameEnd(data, p.at); end > 0 { // It would have matched above.
				p.at = end
				continue
			}
		}
		end, value := scan.Name(data, p.at)
		if value < 0 {
			return broken
		}
		if text.Spells(data[p.at:end], name) {
			return position{value, 1}
		}
		p.at = value
	}
	return p
}

// plainNameEnd returns the index after the colon of a name at data[i] that has up to 16 bytes of plain ASCII,
// and the colon right behind it. For anything else it returns 0. Invariant: i >= 0.
func plainNameEnd(data []byte, i int) int {
	if len(data)-i < len(`"0123456789abcdef":`) || data[i] != '"' {
		return 0
	}
	marks := text.Special(layout.Load64(data, i+1))
	if marks == 0 {
		i += 8
		marks = text.Special(layout.Load64(data, i+1))
	}
	if i += 1 + bits.TrailingZeros64(marks)>>3; data[i] != '"' || data[i+1] != ':' {
		return 0
	}
	return i + len(`":`)
}

// startsWithName reports whether data starts with name in quotes and a colon.
func startsWithName(data []byte, name string) bool {
	if n := len(name); len(data) < n+3 || data[n+1] != '"' || data[n+2] != ':' {
		return false
	}
	for i := range len(name) {
		if name[i] != data[i+1] {
			return false
		}
	}
	return data[0] == '"'
}

// findElement moves to an element of the array that opens at data[i], or else behind the array.
func findElement(data []byte, i, index int) position {
	p := position{scan.FewBlanks(data, i+1), 1}
	switch {
	case scan.Peek(data, p.at) == ']':
		return position{p.at + 1, 0}
	case index > 0:
		return behind(data, scan.Skim(data, p.at, 1, index), ']')
	}
	return p
}

// behind returns the start of the child behind the comma at data[i], or the position behind the closer there.
func behind(data []byte, i int, closer byte) position {
	switch scan.Peek(data, i) {
	case ',':
		return position{scan.FewBlanks(data, i+1), 1}
	case closer:
		return position{i + 1, 0}
	}
	return broken
}
