package query

import (
	"cmp"
	"unicode/utf8"

	"github.com/briskjson/json/internal/dialect"
	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/scalar"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

// peek returns data[i], or 0, which starts no token, if i is out of range.
func peek(data []byte, i int) byte {
	if uint(i) < uint(len(data)) {
		return data[i]
	}
	return 0
}

func isOpener(c byte) bool { return c == '[' || c == '{' }

// closerOf returns the bracket that matches an opening one.
func closerOf(opener byte) byte { return opener + ']' - '[' }

// A place is where a value should be.
type place struct {
	start  int
	closer byte // of the container around it; 0 at the top level
}

// endsAt reports whether the value may end before data[end]. Without this test, input that is cut
// short inside a number would give another number.
func (p place) endsAt(data []byte, end int) bool {
	end = skipBlanks(data, end)
	if p.closer == 0 {
		return end == len(data)
	}
	c := peek(data, end)
	return c == ',' || c == p.closer
}

// raw checks the value and returns it.
func (p place) raw(data []byte) ([]byte, error) {
	end := scan.Value(data, p.start, dialect.MaxDepth)
	if !p.endsAt(data, end) {
		return nil, fault.Syntax(data)
	}
	return data[p.start:end:end], nil
}

// locate follows a path from the top level.
func locate(data []byte, where string) (place, error) {
	at := place{start: skipBlanks(data, 0)}
	for i := path.Start(where); i < len(where); {
		step, err := path.Next(where, i)
		if err != nil {
			return place{}, err
		}
		var child position
		opener := peek(data, at.start)
		switch {
		case opener == '{':
			child = findMember(data, at.start, step.Name)
		case opener == '[' && step.Index >= 0:
			child = findElement(data, at.start, step.Index)
		case opener != '[' && !at.endsAt(data, scan.Value(data, at.start, 0)):
			child = broken
		}
		if child == broken {
			return place{}, cmp.Or(path.Check(where, i), fault.Syntax(data))
		} else if child.depth == 0 {
			return place{}, path.Miss(where, i)
		}
		at, i = place{child.at, closerOf(opener)}, step.End
	}
	return at, nil
}

// A position is a point between two tokens, depth levels inside some container. At depth 0 it is behind it.
type position struct{ at, depth int }

// broken stands for a position in input that has turned out to be invalid.
var broken = position{at: -1}

// findMember moves to a member's value in the object that opens at data[i], or else behind the object.
func findMember(data []byte, i int, name string) position {
	p := enter(data, i)
	for ; p.depth > 0; p = p.advance(data, 1, '}') {
		if end := plainName(data, p.at, name); peek(data, end) == ':' {
			return position{skipBlanks(data, end+1), 1}
		}
		var spelling []byte
		if spelling, p.at = readName(data, p.at); p.at < 0 {
			return broken
		}
		if scalar.Spells(spelling, name) {
			break
		}
	}
	return p
}

// findElement moves to an element of the array that opens at data[i], or else behind the array.
func findElement(data []byte, i, index int) position {
	p := enter(data, i)
	if p.depth > 0 && index > 0 {
		return p.advance(data, index, ']')
	}
	return p
}

// enter moves to the first child of the container that opens at data[i], or else behind it.
func enter(data []byte, i int) position {
	closer := closerOf(data[i])
	if i = skipBlanks(data, i+1); peek(data, i) == closer {
		return position{i + 1, 0}
	}
	return position{i, 1}
}

// advance moves from inside one child of a container to the start of the child n later.
// If there is none, it moves behind the container.
func (p position) advance(data []byte, n int, closer byte) position {
	i := scan.Skim(data, p.at, p.depth, n)
	switch peek(data, i) {
	case ',':
		return position{skipBlanks(data, i+1), 1}
	case closer:
		return position{i + 1, 0}
	}
	return broken
}

// plainName returns the end of the string at data[i] if that is name in ASCII without escapes, and otherwise -1.
func plainName(data []byte, i int, name string) (end int) {
	last := i + 1 + len(name)
	if peek(data, last) != '"' || layout.Byte(data, i) != '"' {
		return -1
	}
	for k := range len(name) {
		if c := name[k]; c != layout.Byte(data, i+1+k) || c-' ' >= utf8.RuneSelf-' ' || c == '"' || c == '\\' {
			return -1
		}
	}
	return last + 1
}

// skipBlanks is scan.Blanks without a call. That is faster for the few that lie around the tokens of a path.
func skipBlanks(data []byte, i int) int {
	const blanks uint64 = 1<<' ' | 1<<'\n' | 1<<'\t' | 1<<'\r'
	for uint(i) < uint(len(data)) && data[i] <= ' ' && blanks>>(data[i]&63)&1 != 0 {
		i++
	}
	return i
}

// readName returns the bytes between the quotes of the name at data[i], and the start of the value behind it or -1.
func readName(data []byte, i int) (spelling []byte, value int) {
	if peek(data, i) != '"' {
		return nil, -1
	}
	end := text.End(data, i+1)
	colon := skipBlanks(data, end)
	if peek(data, colon) != ':' {
		return nil, -1
	}
	return data[i+1 : end-1], skipBlanks(data, colon+1)
}
