package cli

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/briskjson/json"
	"github.com/briskjson/json/cmd/brisk/internal/input"
	"github.com/briskjson/json/cmd/brisk/internal/output"
	"github.com/briskjson/json/edit"
	"github.com/briskjson/json/internal/jsonpath"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/text"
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
	if path.IsJSONPath(ch.where) {
		ch.compiled, err = compileJSONPath(ch.where)
		if err != nil {
			return err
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
	editTo := func(printer *output.Printer, r *input.Reader) (*job, error) {
		var first *editor
		j := c.newJob(plan{paths: wholeItem, newAction: func(j *job) action {
			e := &editor{change: ch, api: api, printer: j.printer}
			if j.main == j {
				first = e
			}
			return action{picked: e.record, gap: e.gap}
		}}, printer, nil)
		c.onGap = j.gap
		err := j.read(r)
		if err == nil && r.IsBlank() && r.HadComments() && !ch.mayMiss && ch.compiled == nil {
			j.tally = tally{records: 1, kept: 1, found: 1}
			err = first.startObject(r.LineEnd())
		}
		if err == nil && first.afterBare && r.Form.IsSequence {
			err = first.gap([]byte("\n"))
		}
		return j, err
	}
	c.onGap = func([]byte) error { return nil }
	if !c.write {
		var j *job
		err := c.readAll(func(r *input.Reader) (err error) {
			j, err = editTo(c.printer, r)
			return err
		})
		if err != nil {
			return err
		}
		return c.judge(j, ch.where)
	}
	return c.rewriteAll(func(w io.Writer, r *input.Reader) error {
		printer := output.NewPrinter(w, output.Style{})
		if r.Form.HasMark {
			printer.Text(input.ByteOrderMark)
		}
		j, err := editTo(printer, r)
		if err = cmp.Or(err, printer.Flush()); err != nil {
			return err
		}
		return c.judge(j, ch.where)
	})
}

// An editor is the action of one job that makes a change.
type editor struct {
	change
	api       *json.API
	printer   *output.Printer
	afterBare bool // the last thing printed is a number or a literal, which needs a blank after it
	inLine    bool // the last gap has not ended with a line end
}

func (e *editor) gap(text []byte) error {
	if len(text) == 0 {
		return nil
	}
	if e.afterBare && text[0] == input.RecordSeparator[0] {
		e.printer.Text("\n")
	}
	e.afterBare, e.inLine = false, text[len(text)-1] != '\n' && text[len(text)-1] != '\r'
	e.printer.Verbatim(text)
	return e.printer.Commit()
}

// startObject makes the change in a new object, for a file that has only comments.
func (e *editor) startObject(lineEnd string) error {
	if e.inLine {
		e.printer.Text(lineEnd)
	}
	if _, err := e.record([][]byte{[]byte("{" + lineEnd + "}")}); err != nil {
		return err
	}
	return e.gap([]byte(lineEnd))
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
		found, err = e.selectsIn(doc)
		if err != nil {
			return false, recordError{errors.New(input.WithoutPackage(err))}
		}
	}
	if e.afterBare {
		e.printer.Text(" ") // Two numbers in place of {}{} would read as one.
	}
	e.afterBare = strings.IndexByte(`{["`, edited[0]) < 0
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
