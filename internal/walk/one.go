package walk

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
// They also read the path as they go. A lookup in a small message is little more than these loops.

// Check returns the bounds of the value at a path. It checks all of data in the same pass: the containers on the
// path here, and each other child by one call of the validator.
//
// If the value is an array, it also fills in list, unless that is nil.
func Check(data []byte, where string, list *scan.ElementList) (start, end int, err error) {
	var f finder
	f.data, f.path, f.list = data, where, list
	end = f.follow(scan.FewBlanks(data, 0), path.Start(where), options.StandardDepth)
	if isValid := scan.FewBlanks(data, end) == len(data); !isValid || f.stoppedAt < len(where) {
		return 0, 0, failure(data, where, f.stoppedAt, isValid)
	}
	return f.start, f.end, nil
}

// Skim is Check for trusted text. It passes other children by their strings and brackets alone, stops at the first
// match, and checks only that value and the byte after it, so that input that is cut short gives no other number.
func Skim(data []byte, where string) (start, end int, err error) {
	var f finder
	f.data, f.path, f.skims = data, where, true
	end = f.follow(scan.FewBlanks(data, 0), path.Start(where), options.StandardDepth)
	if isValid := end == settled || scan.FewBlanks(data, end) == len(data); !isValid || f.stoppedAt < len(where) {
		return 0, 0, failure(data, where, f.stoppedAt, isValid)
	}
	return f.start, f.end, nil
}

// A finder follows one path. Its methods take the start of a value, the offset in the path of the steps that are
// left there, and how many more levels may open. They return the value's end, or else broken or settled.
type finder struct {
	data  []byte
	path  string
	skims bool
	list  *scan.ElementList

	// These tell of the latest attempt, since a repeated name starts another.
	start, end int
	stoppedAt  int // This is the offset of the step that has failed, or the length of the path.
}

const (
	broken  = -1 // The text or the path is invalid.
	settled = -2 // A finder that skims has its answer.
)

// failure returns why a finder that has stopped at an offset of the path has no value. A fault of the path goes
// before one of the text. As a method it would move all that a finder points to onto the heap.
func failure(data []byte, where string, stoppedAt int, isValid bool) error {
	if isValid {
		return path.Miss(where, stoppedAt)
	}
	if err := path.Check(where, stoppedAt); err != nil {
		return err
	}
	return std.Syntax(data)
}

// follow takes the steps from the offset at on. The loop over an object's members is part of it, since in a small
// message the calls cost more than the search.
func (f *finder) follow(i, at, room int) int {
	f.stoppedAt = at
	data := f.data
	switch opener := scan.Peek(data, i); {
	case at == len(f.path) && f.list != nil && opener == '[' && room > 0:
		f.start, f.end = i, f.list.Check(data, i, room)
		return f.end
	case at == len(f.path):
		f.start, f.end = i, scan.Value(data, i, room)
		return f.end
	case opener == '[' && room > 0:
		return f.elements(scan.FewBlanks(data, i+1), at, room-1)
	case opener != '{' || room == 0:
		return scan.Value(data, i, 0)
	}
	start, next := path.Plain(f.path, at)
	name, isPlain := f.path[start:next], start < next // A plain name can be compared with the input as it stands.
	if !isPlain {
		step, err := path.Next(f.path, at)
		if err != nil {
			return broken
		}
		name, next = step.Name, step.End
	}
	i = scan.FewBlanks(data, i+1)
	if scan.Peek(data, i) == '}' {
		return f.leave(i)
	}
	for room--; ; i = scan.Blanks(data, i+1) {
		value, matches := 0, isPlain && isNameAt(data, i, name)
		if matches {
			value = i + len(name) + len(`"":`)
		} else if isPlain {
			value = plainNameEnd(data, i)
		}
		if value == 0 {
			var end int
			end, value = scan.Name(data, i)
			if value < 0 {
				return broken
			}
			matches = text.Spells(data[i:end], name)
		}
		value = scan.FewBlanks(data, value)
		switch {
		case matches && next == len(f.path) && f.list == nil: // This is the second case above, without the call.
			f.start, f.stoppedAt = value, next
			i = scan.Value(data, value, room)
			f.end = i
		case matches:
			i = f.follow(value, next, room)
		case f.skims:
			i = scan.SkimMembers(data, value, name)
		default:
			i = scan.Value(data, value, room)
		}
		i = scan.FewBlanks(data, i)
		switch c := scan.Peek(data, i); {
		case c != ',' && c != '}':
			return min(i, broken)
		case c == '}', matches && f.skims:
			return f.leave(i)
		}
	}
}

// leave returns the result for a container whose search has ended. Unless f skims, that is at its closer, data[i].
func (f *finder) leave(i int) int {
	if f.skims {
		return settled
	}
	return i + 1
}

// elements is follow inside an array, from its first token on.
func (f *finder) elements(i, at, room int) int {
	data := f.data
	step, err := path.Next(f.path, at)
	index := step.Index
	switch {
	case err != nil:
		return broken
	case scan.Peek(data, i) == ']', index < 0 && f.skims:
		return f.leave(i)
	}
	for ; index > 0; i = scan.Blanks(data, i+1) {
		if f.skims {
			i, index = scan.Skim(data, i, 1, index), 0
		} else {
			i, index = scan.FewBlanks(data, scan.Value(data, i, room)), index-1
		}
		switch scan.Peek(data, i) {
		case ',':
		case ']':
			return f.leave(i)
		default:
			return broken
		}
	}
	if index < 0 {
		i = scan.Value(data, i, room)
	} else {
		i = f.follow(i, step.End, room)
	}
	i = scan.FewBlanks(data, i)
	switch c := scan.Peek(data, i); {
	case c != ',' && c != ']':
		return min(i, broken)
	case c == ']', f.skims:
		return f.leave(i)
	}
	return scan.RestOfArray(data, i+1, room+1)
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
	i += 1 + bits.TrailingZeros64(marks)>>3
	if data[i] != '"' || data[i+1] != ':' {
		return 0
	}
	return i + len(`":`)
}

// isNameAt reports whether name stands at data[i], in quotes and with a colon. Invariant: i >= 0.
func isNameAt(data []byte, i int, name string) bool {
	if quote := i + 1 + len(name); quote+1 >= len(data) || data[quote] != '"' || data[quote+1] != ':' {
		return false
	}
	for k := range len(name) {
		if name[k] != layout.Byte(data, i+1+k) {
			return false
		}
	}
	return data[i] == '"'
}
