package encode

import (
	"strconv"

	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/text"
)

// No loop keeps track of where it is. The path of an error is read off the text that has been written.

// A placedError is an error of the user's function, with the path of the value that it was called for.
type placedError struct {
	source, path string
	err          error
}

func (e *placedError) Error() string {
	message := "json: " + e.source + ": " + e.err.Error()
	if e.path != "" {
		message += ", at " + e.path
	}
	return message
}

func (e *placedError) Unwrap() error { return e.err }

// offset returns the length of the whole output, whose last part is b.
func (e *state) offset(b []byte) int64 {
	if e.sink != nil {
		return e.sink.passed + int64(len(b))
	}
	return int64(len(b))
}

// placed wraps err with the path of the unfinished value that started after b, whose offset was start then.
func (e *state) placed(b []byte, start int64, source string, err error) error {
	var t trail
	switch {
	case e.sink == nil:
		t.follow(b[e.origin:], 0)
	case e.offset(b) == start: // nothing has been spilled since
		e.sink.trail.follow(b, e.sink.passed)
		fallthrough
	default:
		t = e.sink.trail
	}
	return &placedError{source, t.pathAt(start), err}
}

// A trail lists the arrays and objects that are open at the end of a text.
type trail []level

type level struct {
	offset   int64 // of its opening bracket
	isObject bool
	index    int64  // the commas so far
	name     []byte // of the current member, from after its opening quote; empty before it
}

// follow reads the next part of a compact text, which starts at offset and is cut between tokens.
func (t *trail) follow(part []byte, offset int64) {
	levels := *t
	for i := 0; i < len(part); i++ {
		switch c, top := part[i], len(levels)-1; c {
		case '"':
			end := text.End(part, i+1)
			if top >= 0 && levels[top].isObject && len(levels[top].name) == 0 {
				levels[top].name = append(levels[top].name, part[i+1:end]...)
			}
			i = end - 1
		case ',':
			levels[top].index++
			levels[top].name = levels[top].name[:0]
		case '[', '{':
			opened := level{offset: offset + int64(i), isObject: c == '{'}
			if len(levels) < cap(levels) {
				opened.name = levels[:top+2][top+1].name[:0]
			}
			levels = append(levels, opened)
		case ']', '}':
			levels = levels[:top]
		}
	}
	*t = levels
}

// pathAt returns the path of the unfinished value that starts at offset.
func (t trail) pathAt(offset int64) string {
	var steps []string
	for _, l := range t {
		switch {
		case l.offset >= offset:
		case l.isObject:
			name, _, _ := text.AppendUnquoted(nil, l.name)
			steps = append(steps, string(name))
		default:
			steps = append(steps, strconv.FormatInt(l.index, 10))
		}
	}
	return path.Format(steps)
}
