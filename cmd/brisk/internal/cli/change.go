package cli

import (
	"bytes"
	"io"
	"regexp"
	"runtime/debug"
	"strings"
	"unicode/utf8"

	"github.com/briskjson/json"
	"github.com/briskjson/json/cmd/brisk/internal/input"
	"github.com/briskjson/json/edit"
	"github.com/briskjson/json/internal/jsonpath"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/text"
	"github.com/briskjson/json/internal/walk"
)

// A changer makes the change of set or delete to records, for one job. Its methods are those of [walk.Editor].
type changer interface {
	Change(record walk.Text) ([]byte, error)
	Stream(output io.Writer, record walk.Parts) error
	Finds(path int) bool
}

// A change is what set or delete does to each record.
type change struct {
	paths      []string
	newChanger func() changer
	brackets   string // are those of the value that it starts in a file of only comments, if it starts one
}

func (c *command) set() error {
	const example = `it is written: brisk set .server.port 8080 FILE`
	if len(c.operands) < 2 {
		return usagef("a PATH and a VALUE are needed; %s", example)
	}
	operand := c.operands[1]
	c.operands = append(c.operands[:1:1], c.operands[2:]...)
	where, err := c.takePath("a PATH", example)
	if err != nil {
		return err
	}
	// Elsewhere such a path finds nothing, but here it would be built.
	if syntax := operatorIn(where); syntax != "" {
		return usagef(`%s has jq's syntax %s but set takes one plain PATH; a name with such characters is written ["a|b"]`, where, syntax)
	}
	value, err := c.parseValue(operand)
	if err != nil {
		return err
	}
	verbatim := !bytes.ContainsAny(value, "\r\n") // Its line ends would break JSON Lines.
	if path.IsJSONPath(where) {
		return c.editSelected(where, func(d *edit.Doc) error {
			if verbatim {
				return d.Set(where, value)
			}
			return d.Set(where, struct{ json.Marshaler }{value}) // Anything but a RawMessage is laid out like its neighbours.
		})
	}
	steps, err := parseSteps(where)
	if err != nil {
		return err
	}
	if _, err := walk.NewSetter(where, steps, value, verbatim); err != nil {
		return usageError(input.WithoutPackage(err))
	}
	ch := change{paths: []string{where}, newChanger: func() changer {
		setter, _ := walk.NewSetter(where, steps, value, verbatim) // It has just been tried.
		return setter
	}}
	switch {
	case hasFork(steps):
	case len(steps) > 0 && steps[0].MakesArray():
		ch.brackets = "[]"
	default:
		ch.brackets = "{}"
	}
	return c.editAll(ch)
}

// parseValue returns the JSON for the operand VALUE.
func (c *command) parseValue(operand string) (json.RawMessage, error) {
	switch value := []byte(strings.Trim(operand, " \t\r\n")); {
	case !utf8.ValidString(operand):
		return nil, usagef("the VALUE is not valid UTF-8")
	case c.raw:
		return text.AppendQuoted(nil, operand, false), nil
	case !json.Valid(value):
		err := json.Unmarshal(value, new(json.RawMessage))
		return nil, usagef("the VALUE %.60q is not JSON (%v); for a string, give -r or put it in double quotes", operand, err)
	default:
		return value, nil
	}
}

func (c *command) delete() error {
	where, err := c.takePath("a PATH", "it is written: brisk delete .user.password FILE")
	if err != nil {
		return err
	}
	if path.IsJSONPath(where) {
		return c.editSelected(where, func(d *edit.Doc) error { return d.Delete(where) })
	}
	paths := splitPaths(where)
	steps := make([][]path.Step, len(paths))
	for i, one := range paths {
		steps[i], err = parseSteps(one)
		if err != nil {
			return err
		}
		if len(steps[i]) == 0 {
			return usagef("bad path %q: the whole value cannot be deleted", one)
		}
	}
	return c.editAll(change{paths: paths, newChanger: func() changer { return walk.NewDeleter(steps) }})
}

// splitPaths cuts a list at each comma that stands outside brackets and before the start of a path.
func splitPaths(list string) (paths []string) {
	start := 0
	for _, at := range regexp.MustCompile(quotedName+`|\[[^\[\]]*\]|,`).FindAllStringIndex(list, -1) {
		if list[at[0]] == ',' && strings.IndexAny(list[at[1]:], "./[") == 0 {
			paths, start = append(paths, list[start:at[0]]), at[1]
		}
	}
	return append(paths, list[start:])
}

// editSelected is editAll for a JSONPath.
func (c *command) editSelected(where string, apply func(*edit.Doc) error) error {
	query, err := compileJSONPath(where)
	if err != nil {
		return err
	}
	api := json.New(json.Config{NoEscapeHTML: true, Relaxed: c.relaxed})
	newChanger := func() changer { return &docChanger{api: api, query: query, apply: apply} }
	if _, err := newChanger().Change(plainText([]byte("null"))); err != nil { // Then it could suit no record.
		return usageError(input.WithoutPackage(err))
	}
	return c.editAll(change{paths: []string{where}, newChanger: newChanger})
}

func plainText(text []byte) walk.Text { return walk.Text{Written: text, Plain: text} }

// A docChanger is the changer for a JSONPath, which needs each record whole.
type docChanger struct {
	api   *json.API
	query *jsonpath.Path
	apply func(*edit.Doc) error
	found bool
}

func (c *docChanger) Finds(int) bool { return c.found }

func (c *docChanger) Change(record walk.Text) ([]byte, error) {
	doc, err := edit.OpenWith(c.api, record.Written)
	if err == nil {
		err = c.apply(doc)
	}
	if err != nil {
		return nil, err
	}
	changed := doc.Bytes()
	c.found = !bytes.Equal(changed, record.Written)
	if c.found {
		return changed, nil
	}
	root, err := doc.Get("")
	for range c.query.Select(root) {
		c.found = true
		break
	}
	return changed, err
}

func (c *docChanger) Stream(output io.Writer, record walk.Parts) error {
	text, err := gather(record)
	if err != nil {
		return err
	}
	// The stages of an edit each leave a copy or an index behind. Those have no pointers, and are cheap to collect.
	const large, eagerPercent = 1 << 20, 10
	if len(text) > large {
		debug.FreeOSMemory()
		defer debug.SetGCPercent(debug.SetGCPercent(eagerPercent))
	}
	text, err = c.Change(walk.Text{Written: text})
	for len(text) > 0 && err == nil { // The output copies what it gets.
		size := len(text)
		if size > large {
			size = path.WholeCharacters(text[:large])
		}
		_, err = output.Write(text[:size])
		text = text[size:]
	}
	return err
}

// gather returns all of a record as it is written.
func gather(record walk.Parts) ([]byte, error) {
	var parts [][]byte // A buffer that grows would leave several times its size behind.
	for size := 0; size <= record.Largest; {
		part, err := record.Next()
		if err == io.EOF {
			return bytes.Join(parts, nil), nil
		} else if err != nil {
			return nil, err
		}
		parts, size = append(parts, bytes.Clone(part.Written)), size+len(part.Written)
	}
	return nil, json.ErrLimit
}
