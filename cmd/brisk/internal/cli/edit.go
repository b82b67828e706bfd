package cli

import (
	"cmp"
	"errors"
	"io"
	"strings"
	"sync/atomic"

	"github.com/briskjson/json"
	"github.com/briskjson/json/cmd/brisk/internal/input"
	"github.com/briskjson/json/cmd/brisk/internal/output"
	"github.com/briskjson/json/internal/rules"
	"github.com/briskjson/json/internal/walk"
)

// editAll makes a change to each record of the one input, and passes all other text on as it is.
func (c *command) editAll(ch change) error {
	if len(c.operands) > 1 {
		return usagef("%s takes one FILE, but there are %d", c.verb.name, len(c.operands))
	}
	isSeen := make([]atomic.Bool, len(ch.paths))
	var first *editor
	editTo := func(printer *output.Printer, r *input.Reader) error {
		j := c.newJob(plan{paths: wholeItem, newAction: func(j *job) action {
			e := &editor{changer: ch.newChanger(), job: j, where: ch.paths[0], isSeen: isSeen}
			if j.main == j {
				first = e
			}
			return action{picked: e.whole, parts: e.parts, gap: e.gap}
		}}, printer, nil)
		c.onGap = j.gap
		err := j.read(r)
		if err == nil && r.IsBlank() && r.HadComments() && ch.brackets != "" {
			j.tally = tally{records: 1, kept: 1, found: 1}
			err = first.startValue(ch.brackets, r.LineEnd())
		}
		if err == nil && first.afterBare && r.Form.IsSequence {
			err = first.gap([]byte("\n"))
		}
		return err
	}
	judge := func() error {
		j := first.job
		if j.found == 0 && j.records > 0 {
			return notFoundIn(strings.Join(ch.paths, " or "), j.records)
		}
		for i, where := range ch.paths {
			if j.found > 0 && !isSeen[i].Load() {
				c.notef("%v", notFoundIn(where, j.records))
			}
		}
		return c.judge(j, strings.Join(ch.paths, " or "))
	}
	c.onGap = func([]byte) error { return nil }
	if !c.write {
		if err := c.readAll(func(r *input.Reader) error { return editTo(c.printer, r) }); err != nil {
			return err
		}
		return judge()
	}
	return c.rewriteAll(func(w io.Writer, r *input.Reader) error {
		printer := output.NewPrinter(w, output.Style{})
		if r.Form.HasMark {
			printer.Text(rules.ByteOrderMark)
		}
		if err := cmp.Or(editTo(printer, r), printer.Flush()); err != nil {
			return err
		}
		return judge()
	})
}

// An editor is the action of one job that makes a change.
type editor struct {
	changer
	job    *job
	where  string
	isSeen []atomic.Bool // says for each path whether a record has had it

	inRecord  bool // a part of the current record has been printed
	afterBare bool // the last thing printed is a number or a literal, which needs a blank after it
	inLine    bool // the last gap has not ended with a line end
}

func (e *editor) gap(text []byte) error {
	if len(text) == 0 {
		return nil
	}
	if e.afterBare && text[0] == input.RecordSeparator[0] {
		e.job.printer.Text("\n")
	}
	e.afterBare, e.inLine = false, text[len(text)-1] != '\n' && text[len(text)-1] != '\r'
	e.job.printer.Verbatim(text)
	return e.job.printer.Commit()
}

// startValue makes the change in a new object or array, for a file that has only comments.
func (e *editor) startValue(brackets, lineEnd string) error {
	if e.inLine {
		e.job.printer.Text(lineEnd)
	}
	if _, err := e.whole([][]byte{[]byte(brackets[:1] + lineEnd + brackets[1:])}); err != nil {
		return err
	}
	return e.gap([]byte(lineEnd))
}

// Write prints a part of a changed record.
func (e *editor) Write(part []byte) (int, error) {
	if !e.inRecord && len(part) > 0 {
		if e.afterBare {
			e.job.printer.Text(" ") // Two numbers in place of {}{} would read as one.
		}
		e.inRecord, e.afterBare = true, strings.IndexByte(`{["`, part[0]) < 0
	}
	e.job.printer.Verbatim(part)
	return len(part), e.job.printer.Spill()
}

func (e *editor) whole(values [][]byte) (found bool, err error) {
	changed, err := e.Change(plainText(values[0]))
	if err == nil {
		found, err = e.noteFound()
	}
	if err != nil {
		return false, e.explain(err)
	}
	e.inRecord = false
	_, err = e.Write(changed)
	return found, err
}

func (e *editor) parts(r *input.Reader) (found bool, err error) {
	c := e.job.command
	e.inRecord = false
	if err := e.Stream(e, walk.Parts{Next: r.Part, Small: c.smallSize(), Largest: c.maxSize}); err != nil {
		return false, e.explain(err)
	}
	return e.noteFound()
}

// noteFound reports whether the record that has just been changed had any of the paths.
func (e *editor) noteFound() (found bool, err error) {
	for i := range e.isSeen {
		if e.Finds(i) && err == nil {
			_, err = e.job.first(&e.isSeen[i])
			found = true
		}
	}
	return found, err
}

// explain words a changer's refusal of a record.
func (e *editor) explain(err error) error {
	switch {
	case errors.Is(err, json.ErrNotFound):
		return recordError{notFoundError(e.where + " cannot be set: a step leads into a string, a number or a boolean, " +
			"or to a place that an array does not have")}
	case err == json.ErrLimit: // It is about --max-size, and eachRecord words it.
	case errors.Is(err, json.ErrBadPath), errors.Is(err, json.ErrDuplicateName), errors.Is(err, json.ErrLimit):
		return recordError{err}
	}
	return err
}
