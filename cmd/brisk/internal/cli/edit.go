package cli

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/briskjson/json"
	"github.com/briskjson/json/cmd/brisk/internal/input"
	"github.com/briskjson/json/cmd/brisk/internal/output"
	"github.com/briskjson/json/edit"
	"github.com/briskjson/json/internal/text"
	"github.com/briskjson/json/jsonpath"
)

// A change is what set or delete does to each record.
type change struct {
	where    string
	compiled *jsonpath.Path // is nil unless where is JSONPath
	apply    func(*edit.Doc) error
	mayMiss  bool // a record that lacks the PATH is passed on as it is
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
		return usagef(`%s has jq's syntax %s, but set takes one plain PATH; a name with such characters is written ["a|b"]`, where, syntax)
	}
	value, err := c.parseValue(operand)
	if err != nil {
		return err
	}
	return c.editAll(change{where: where, apply: func(d *edit.Doc) error { return d.Set(where, value) }})
}

func (c *command) delete() error {
	where, err := c.takePath("a PATH", "it is written: brisk delete .user.password FILE")
	if err != nil {
		return err
	}
	return c.editAll(change{where: where, mayMiss: true, apply: func(d *edit.Doc) error { return d.Delete(where) }})
}

// parseValue returns what package edit is to be given for the operand VALUE.
func (c *command) parseValue(operand string) (any, error) {
	switch value := json.RawMessage(strings.Trim(operand, " \t\r\n")); {
	case !utf8.ValidString(operand):
		return nil, usagef("the VALUE is not valid UTF-8")
	case c.raw:
		return json.RawMessage(text.AppendQuoted(nil, operand, false)), nil
	case !json.Valid(value):
		err := json.Unmarshal(value, new(json.RawMessage))
		return nil, usagef("the VALUE %.60q is not JSON (%v); for a string, give -r or put it in double quotes", operand, err)
	case bytes.ContainsAny(value, "\r\n"):
		// Its line ends would break JSON Lines. Package edit lays out anything but a RawMessage like its neighbours.
		return struct{ json.Marshaler }{value}, nil
	default:
		return value, nil
	}
}

// prepare refuses a change that could suit no record, before any input is read.
func (ch *change) prepare() (err error) {
	if strings.HasPrefix(ch.where, "$") {
		if ch.compiled, err = jsonpath.Compile(ch.where); err != nil {
			return badJSONPath(err)
		}
	} else if _, err := singlePath(ch.where, "to change each of them use JSONPath, as in '$.items[*].id'"); err != nil {
		return err
	}
	trial, err := edit.Open([]byte("null"))
	if err == nil {
		err = ch.apply(trial)
	}
	if err != nil && !errors.Is(err, json.ErrNotFound) {
		return usageError(input.WithoutPackage(err))
	}
	return nil
}

// editAll makes a change to each record of the one input, and passes all other text on as it is.
func (c *command) editAll(ch change) error {
	if len(c.operands) > 1 {
		return usagef("%s takes one FILE, but there are %d", c.verb.name, len(c.operands))
	} else if err := ch.prepare(); err != nil {
		return err
	}
	api := json.New(json.Config{NoEscapeHTML: true, Relaxed: c.relaxed})
	p := plan{paths: wholeRecord, newAction: func(j *job) action {
		e := &editor{change: ch, api: api, printer: j.printer}
		return action{picked: e.record, gap: e.gap}
	}}
	var j *job
	c.onGap = func(text []byte) error { return j.gap(text) }
	if !c.write {
		j = c.newJob(p, c.printer, nil)
		if err := j.run(); err != nil {
			return err
		}
		return c.judgeChange(j, ch)
	}
	return c.rewriteAll(func(w *digest, r *input.Reader) (note string, err error) {
		j = c.newJob(p, output.NewPrinter(w, output.Style{}), nil)
		if r.Form.HasMark {
			j.printer.Text(input.ByteOrderMark)
		}
		if err := j.read(r); err != nil {
			return "", err
		} else if err := j.printer.Flush(); err != nil {
			return "", err
		}
		return "", c.judgeChange(j, ch)
	})
}

// judgeChange is judge, except that JSONPath may select nothing, as in package edit.
func (c *command) judgeChange(j *job, ch change) error {
	if ch.compiled != nil && j.records > 0 && j.found == 0 {
		c.notef("%s selects nothing in %s; %s", ch.where, count(j.records, "record"), hintAtPath(ch.where))
		return nil
	}
	return c.judge(j, ch.where)
}

// An editor is the action of one job that makes a change.
type editor struct {
	change
	api         *json.API
	printer     *output.Printer
	afterRecord bool // nothing has been printed since a record
}

func (e *editor) gap(text []byte) error {
	e.afterRecord = e.afterRecord && len(text) == 0
	e.printer.Verbatim(text)
	return e.printer.Commit()
}

func (e *editor) record(values [][]byte) (found bool, err error) {
	doc, err := edit.OpenWith(e.api, values[0])
	if err == nil {
		err = e.apply(doc)
	}
	switch found = err == nil; {
	case errors.Is(err, json.ErrNotFound) && !e.mayMiss:
		return false, recordError{notFoundError(e.where + " cannot be set: a step leads into a string, a number or a boolean, " +
			"or to a place that an array does not have")}
	case err != nil && !errors.Is(err, json.ErrNotFound):
		return false, recordError{errors.New(input.WithoutPackage(err))}
	}
	edited := doc.Bytes()
	if e.compiled != nil && bytes.Equal(edited, values[0]) {
		if found, err = e.selectsIn(doc); err != nil {
			return false, recordError{errors.New(input.WithoutPackage(err))}
		}
	}
	if e.afterRecord && strings.IndexByte(`{["`, edited[0]) < 0 {
		e.printer.Text(" ") // Two numbers in place of {}{} would read as one.
	}
	e.afterRecord = true
	e.printer.Verbatim(edited)
	return found, nil
}

// selectsIn reports whether the JSONPath selects anything.
func (e *editor) selectsIn(doc *edit.Doc) (bool, error) {
	root, err := doc.Get("")
	if err != nil {
		return false, err
	}
	for range e.compiled.Select(root) {
		return true, nil
	}
	return false, nil
}
