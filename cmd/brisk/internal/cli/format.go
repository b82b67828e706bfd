package cli

import (
	"cmp"
	"errors"
	"io"
	"path/filepath"
	"strings"

	"github.com/briskjson/json/cmd/brisk/internal/input"
	"github.com/briskjson/json/cmd/brisk/internal/output"
)

func (c *command) format() error {
	switch {
	case c.compact && c.hasIndent:
		return usagef("-c and --indent contradict each other")
	case c.write && c.filter != nil:
		return usagef("-w with --where would delete the other records; print to a new file instead")
	case c.checksFormat && (c.write || c.filter != nil):
		return usagef("--check changes and prints no record, so it takes neither -w nor --where")
	case c.checksFormat:
		return c.listUnformatted()
	case c.write:
		return c.rewriteAll(c.reformat)
	}
	c.printer.Indent, c.printer.Margin = !c.compact, c.indent
	j := c.newJob(c.formatPlan(false), c.printer, nil)
	err := j.run()
	if err == nil && j.kept == 0 {
		c.hintAtFilter(j)
	}
	return err
}

// formatPlan prints each record on lines of its own, in a sequence after its separator.
func (c *command) formatPlan(isSequence bool) plan {
	return c.eachKept(func(j *job) consumer {
		if !isSequence {
			return printingLines(j.printer)
		}
		return printingLines(j.printer).after(func() error {
			j.printer.Text(input.RecordSeparator)
			return nil
		})
	})
}

// listUnformatted is fmt --check. It prints the names of the files whose text -w would change.
func (c *command) listUnformatted() error {
	for _, name := range c.files() {
		before, after := newDigests()
		err := c.read(name, input.Options{Copy: before}, func(r *input.Reader) error { return c.formatTo(after, r) })
		if c.report(err); err == nil && !before.equals(after) {
			c.status = invalidInput
			c.printer.Verbatim([]byte(displayName(name) + "\n"))
			if err := c.printer.Commit(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *command) formatTo(w io.Writer, r *input.Reader) error {
	p := output.NewPrinter(w, output.Style{Indent: !c.compact, Margin: c.indent})
	if r.Form.HasMark {
		p.Text(input.ByteOrderMark)
	}
	if err := c.newJob(c.formatPlan(r.Form.IsSequence), p, nil).read(r); err != nil {
		return err
	}
	return cmp.Or(p.Commit(), p.Flush())
}

// reformat is the rewriter of fmt -w.
func (c *command) reformat(w *digest, r *input.Reader) (note string, err error) {
	if err := c.formatTo(w, r); err != nil {
		return "", err
	}
	if r.HadComments() {
		return "", errors.New("not replaced, since its comments would be lost; without -w it is printed without them")
	}
	if !r.Form.IsSequence && r.HadOneValuePerLine() && w.lines > r.Values && (r.Values > 1 || isNamedAsLines(c.reading)) {
		note = "was JSON Lines, and is not now that its records are indented; 'brisk fmt -c -w' turns it back"
	}
	return note, nil
}

// isNamedAsLines reports whether a file's name says that it is JSON Lines, which a single record cannot show.
func isNamedAsLines(name string) bool {
	extension := filepath.Ext(strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(name), ".gz"), ".zst"))
	return extension == ".jsonl" || extension == ".ndjson"
}
