// Package path parses the one syntax by which every lookup names a value.
package path

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/text"
)

// The errors of lookups. They are returned wrapped, with the details.
var (
	ErrBadPath  = errors.New("json: bad path")
	ErrNotFound = errors.New("json: not found")
)

// A Step selects a member of an object or an element of an array.
type Step struct {
	Name  string
	Index int // the element, or -1 if the step selects none
	End   int // of the step's text in the path
}

// Parse appends the steps of path to dst. It allocates only to grow dst, or for a name with an escape.
func Parse(dst []Step, path string) ([]Step, error) {
	if path == "." {
		return dst, nil
	}
	if strings.HasPrefix(path, "/") {
		return parsePointer(dst, path)
	}
	for i := 0; i < len(path); {
		if path[i] == '.' {
			i++
		} else if i > 0 && path[i] != '[' {
			return nil, bad(path, i, `a "." or a "[" is missing`)
		}
		start := i
		for i < len(path) && path[i] != '.' && path[i] != '[' {
			i++
		}
		switch {
		case i > start:
			dst = append(dst, Step{path[start:i], index(path[start:i]), i})
		case i < len(path) && path[i] == '[':
			step, err := parseBracket(path, i)
			if err != nil {
				return nil, err
			}
			dst, i = append(dst, step), step.End
		default:
			return nil, bad(path, i, `a name is missing; the empty one is written [""]`)
		}
	}
	return dst, nil
}

// parseBracket reads [0] or ["name"] at path[i].
func parseBracket(path string, i int) (Step, error) {
	i++
	if !strings.HasPrefix(path[i:], `"`) {
		digits, _, closed := strings.Cut(path[i:], "]")
		if !closed || index(digits) < 0 {
			return Step{}, bad(path, i, `brackets hold an index or a name in double quotes`)
		}
		return Step{digits, index(digits), i + len(digits) + 1}, nil
	}
	end := text.End(layout.Bytes(path), i+1)
	if end < 0 || !strings.HasPrefix(path[end:], "]") {
		return Step{}, bad(path, i, `a name in brackets is a JSON string followed by "]"`)
	}
	name := path[i+1 : end-1]
	if strings.Contains(name, `\`) {
		unquoted, _, _ := text.AppendUnquoted(nil, layout.Bytes(path[i+1:]))
		name = string(unquoted)
	}
	return Step{name, -1, end + 1}, nil
}

// parsePointer reads a JSON Pointer (RFC 6901).
func parsePointer(dst []Step, path string) ([]Step, error) {
	for i := 0; i < len(path); {
		name, _, _ := strings.Cut(path[i+1:], "/")
		end := i + 1 + len(name)
		if tildes := strings.Count(name, "~"); tildes > 0 {
			if tildes != strings.Count(name, "~0")+strings.Count(name, "~1") {
				return nil, bad(path, i+1, `"~" is written "~0", and "/" is written "~1"`)
			}
			name = strings.ReplaceAll(strings.ReplaceAll(name, "~1", "/"), "~0", "~")
		}
		dst, i = append(dst, Step{name, index(name), end}), end
	}
	return dst, nil
}

// index returns the number that digits spells without a sign or leading zeros, or else -1.
// One too large for an int comes out as the largest, which no array reaches.
func index(digits string) (n int) {
	if digits == "" || digits[0] == '0' && len(digits) > 1 {
		return -1
	}
	for i := range len(digits) {
		switch digit := digits[i] - '0'; {
		case digit > 9:
			return -1
		case n >= math.MaxInt/10:
			n = math.MaxInt
		default:
			n = 10*n + int(digit)
		}
	}
	return n
}

func bad(path string, offset int, reason string) error {
	return fmt.Errorf("%w %q at offset %d: %s", ErrBadPath, strings.Clone(path), offset, reason)
}

// NotFound returns the error for a lookup of path that failed at step. Since misses are often
// expected, the text is made only when it is asked for.
func NotFound(path string, step Step) error { return &notFoundError{path, step.Name, step.End} }

type notFoundError struct {
	path, name string
	end        int
}

func (e *notFoundError) Error() string {
	if e.end == len(e.path) {
		return fmt.Sprintf("%v: no %q for the path %q", ErrNotFound, e.name, e.path)
	}
	return fmt.Sprintf("%v: no %q for %q of the path %q", ErrNotFound, e.name, e.path[:e.end], e.path)
}

func (*notFoundError) Unwrap() error { return ErrNotFound }

// Format writes names as a path such as ".items.3.id". A name that would be misread that way,
// or be hard to see, is written as ["a.b"].
func Format(names []string) string {
	var path []byte
	for _, name := range names {
		if name == "" || strings.ContainsFunc(name, needsBrackets) {
			path = append(text.AppendQuoted(append(path, '['), name, false), ']')
		} else {
			path = append(append(path, '.'), name...)
		}
	}
	return string(path)
}

func needsBrackets(r rune) bool { return r <= ' ' || strings.ContainsRune(`.[]"\`, r) }
