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
func Check(data []byte, where string) (start, end int, err error) {
	f := finder{data: data, path: where}
	if !f.run() {
		return 0, 0, f.failure()
	}
	return f.start, f.end, nil
}

// Skim is Check for trusted text. It passes other children by their strings and brackets alone, stops at the first
// match, and checks only that value and the byte after it, so that input that is cut short gives no other number.
func Skim(data []byte, where string) (start, end int, err error) {
	f := finder{data: data, path: where, skims: true}
	if !f.run() {
		return 0, 0, f.failure()
	}
	return f.start, f.end, nil
}

// A finder follows one path. Its methods take the start of a value, the offset in the path of the steps that are
// left there, and how many more levels may open. They return the value's end, or else broken or settled.
type finder struct {
	data  []byte
	path  string
	skims bool

	// These tell of the latest attempt, since a repeated name starts another.
	start, end int
	stoppedAt  int // This is the offset of the step that has failed, or the length of the path.
	isBroken   bool
}

const (
	broken  = -1 // The text or the path is invalid.
	settled = -2 // A finder that skims has its answer.
)

// run reports whether the value is found.
func (f *finder) run() bool {
	end := f.follow(scan.FewBlanks(f.data, 0), path.Start(f.path), options.StandardDepth)
	f.isBroken = end != settled && scan.FewBlanks(f.data, end) != len(f.data)
	return !f.isBroken && f.stoppedAt == len(f.path)
}

// failure returns why run has failed. A fault of the path goes before one of the text.
func (f *finder) failure() error {
	if !f.isBroken {
		return path.Miss(f.path, f.stoppedAt)
	}
	if err := path.Check(f.path, f.stoppedAt); err != nil {
		return err
	}
	return std.Syntax(f.data)
}

func (f *finder) follow(i, at, room int) int {
	f.stoppedAt = at
	if at == len(f.path) {
		f.start, f.end = i, scan.Value(f.data, i, room)
		return f.end
	}
	opener := scan.Peek(f.data, i)
	if !scan.IsOpener(opener) || room == 0 {
		return scan.Value(f.data, i, 0)
	}
	i = scan.FewBlanks(f.data, i+1)
	if scan.Peek(f.data, i) == scan.CloserOf(opener) {
		return f.leave(i)
	}
	if start, end := path.Plain(f.path, at); opener == '{' && start < end {
		return f.members(i, f.path[start:end], true, end, room-1)
	}
	step, err := path.Next(f.path, at)
	switch {
	case err != nil:
		return broken
	case opener == '{':
		return f.members(i, step.Name, false, step.End, room-1)
	}
	return f.elements(i, step.Index, step.End, room-1)
}

// leave returns the result for a container whose search has ended. Unless f skims, that is at its closer, data[i].
func (f *finder) leave(i int) int {
	if f.skims {
		return settled
	}
	return i + 1
}

// members starts at the first member of an object, and goes on with the steps at next in each that has the name.
// A plain name, as path.Plain has it, can be compared with the input as it stands.
func (f *finder) members(i int, name string, isPlain bool, next, room int) int {
	for data := f.data; ; i = scan.Blanks(data, i+1) {
		value, matches := 0, false
		if isPlain {
			matches = startsWithName(data[i:], name)
			if matches {
				value = i + len(name) + len(`"":`)
			} else {
				value = plainNameEnd(data, i)
			}
		}
		if value == 0 {
			var end int
			end, value = scan.Name(data, i)
			if value < 0 {
				return broken
			}
			matches = text.Spells(data[i:end], name)
		}
		switch {
		case matches:
			i = f.follow(scan.FewBlanks(data, value), next, room)
		case f.skims:
			i = scan.SkimMembers(data, value, name)
		default:
			i = scan.Value(data, scan.FewBlanks(data, value), room)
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

// elements starts at the first element of an array, and goes on with the steps at next in the one with that index.
func (f *finder) elements(i, index, next, room int) int {
	data := f.data
	if index < 0 && f.skims {
		return settled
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
		i = f.follow(i, next, room)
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
