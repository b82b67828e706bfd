// Package path parses the one syntax by which every lookup names a value, and finds the path, line
// and column of an offset in a text.
package path

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/text"
)

// The errors of lookups. They are returned wrapped, with the details.
var (
	ErrBadPath  = errors.New("json: bad path")
	ErrNotFound = errors.New("json: not found")
)

// Parse appends the steps of path to dst. It allocates only to grow dst, or for a name with an escape.
func Parse(dst []Step, path string) ([]Step, error) { return parse(dst, path, false) }

// ParseEach is Parse for a path that may select many values: it also accepts the step [], as in ".pages[].items"
// or ".[]". A JSON Pointer has no such step, so there "[]" is a name.
func ParseEach(dst []Step, path string) ([]Step, error) { return parse(dst, path, true) }

func parse(dst []Step, path string, takesEach bool) ([]Step, error) {
	for i := Start(path); i < len(path); i = dst[len(dst)-1].End {
		if rest, ok := strings.CutPrefix(strings.TrimPrefix(path[i:], "."), "[]"); takesEach && ok {
			dst = append(dst, Step{"[]", -1, len(path) - len(rest), each})
			continue
		}
		step, err := Next(path, i)
		if err != nil {
			return nil, err
		}
		dst = append(dst, step)
	}
	return dst, nil
}

// IsJSONPath reports whether path is a query of RFC 9535, which the parsers here refuse. "$schema" is a name.
func IsJSONPath(path string) bool {
	return path != "" && path[0] == '$' && (len(path) == 1 || path[1] == '.' || path[1] == '[')
}

// Start returns the offset of the first step of path, or len(path) if it has none.
func Start(path string) int {
	if path == "." {
		return 1
	}
	return 0
}

// Next reads the step at path[i], where i is from Start or the End of the step before.
func Next(path string, i int) (Step, error) {
	switch {
	case path[0] == '/':
		return parsePointer(path, i)
	case i == 0 && IsJSONPath(path):
		return Step{}, bad(path, 0, `this function takes no JSONPath; the member "$" is written ".$"`)
	case path[i] == '.':
		i++
	case i > 0 && path[i] != '[':
		return Step{}, bad(path, i, `a "." or a "[" is missing`)
	}
	start := i
	for i < len(path) && path[i] != '.' && path[i] != '[' {
		i++
	}
	switch {
	case i > start:
		return Step{asDecoded(path[start:i]), index(path[start:i]), i, bare}, nil
	case i < len(path) && path[i] == '[':
		return parseBracket(path, i)
	}
	return Step{}, bad(path, i, `a name is missing; the empty one is written [""]`)
}

// Plain is a short cut for Next that inlines. If the step at path[i] is a name of ASCII letters, digits,
// "_" and "-", it returns where that starts and ends. Otherwise end is not above start.
func Plain(path string, i int) (start, end int) {
	if path[i] == '.' {
		i++
	} else if i > 0 {
		return 0, 0
	}
	for end = i; uint(end) < uint(len(path)); end++ {
		if c := path[end]; !plainBytes[c] {
			if c != '.' && c != '[' {
				return 0, 0
			}
			break
		}
	}
	return i, end
}

var plainBytes = func() (plain [256]bool) {
	for _, c := range "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-" {
		plain[c] = true
	}
	return plain
}()

// parseBracket reads [0] or ["name"] at path[i].
func parseBracket(path string, i int) (Step, error) {
	i++
	if !strings.HasPrefix(path[i:], `"`) {
		digits, _, closed := strings.Cut(path[i:], "]")
		if !closed || index(digits) < 0 {
			return Step{}, bad(path, i, `brackets hold an index or a name in double quotes`)
		}
		return Step{digits, index(digits), i + len(digits) + 1, bracketed}, nil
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
	return Step{asDecoded(name), -1, end + 1, quoted}, nil
}

// parsePointer reads the step of a JSON Pointer (RFC 6901) at path[i].
func parsePointer(path string, i int) (Step, error) {
	name, _, _ := strings.Cut(path[i+1:], "/")
	end := i + 1 + len(name)
	if tildes := strings.Count(name, "~"); tildes > 0 {
		if tildes != strings.Count(name, "~0")+strings.Count(name, "~1") {
			return Step{}, bad(path, i+1, `"~" is written "~0", and "/" is written "~1"`)
		}
		name = strings.ReplaceAll(strings.ReplaceAll(name, "~1", "/"), "~0", "~")
	}
	return Step{asDecoded(name), index(name), end, pointer}, nil
}

// asDecoded replaces each byte of name that is not UTF-8 by U+FFFD, as reading or writing a member's name does.
func asDecoded(name string) string {
	if utf8.ValidString(name) {
		return name
	}
	return string([]rune(name))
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

// Miss returns the error for a lookup that read path with Next and got no further than the step at offset i.
// An ill-formed path is reported as such, wherever its fault lies.
func Miss(path string, i int) error {
	if err := Check(path, i); err != nil {
		return err
	}
	step, _ := Next(path, i)
	return NotFound(path, step)
}

// Annotate adds to the error of a conversion the path that led to the value.
func Annotate(path string, err error) error {
	if path == "" {
		return err
	}
	return fmt.Errorf("%w, at the path %q", err, path)
}

// Check returns the fault of path from the step at offset i on, if there is one.
func Check(path string, i int) error {
	for i < len(path) {
		step, err := Next(path, i)
		if err != nil {
			return err
		}
		i = step.End
	}
	return nil
}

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

// FormatPrintable is Format that also escapes the characters which JSON allows in a string, but which a terminal
// takes for a command or which reorder the text around them.
func FormatPrintable(names []string) string {
	var path strings.Builder
	for i, name := range names {
		step := Format(names[i : i+1])
		if !strings.ContainsFunc(name, isControl) {
			path.WriteString(step)
			continue
		}
		if step[0] == '.' {
			step = inBrackets(name)
		}
		for _, r := range step {
			if isControl(r) {
				fmt.Fprintf(&path, `\u%04x`, r)
			} else {
				path.WriteRune(r)
			}
		}
	}
	return path.String()
}

func isControl(r rune) bool {
	return r >= 0x7f && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

func needsBrackets(r rune) bool { return r <= ' ' || strings.ContainsRune(`.[]"\`, r) }
