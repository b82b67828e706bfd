package cli

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"path/filepath"
	"strings"

	"github.com/briskjson/json/cmd/brisk/internal/input"
	"github.com/briskjson/json/cmd/brisk/internal/output"
	"github.com/briskjson/json/internal/rules"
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
	return j.run(func(r *input.Reader) error {
		err := j.read(r)
		if err == nil && r.HadComments() {
			c.notef("%s: its comments are left out", c.reading)
		}
		return err
	})
}

// formatPlan prints each record on lines of its own, in a sequence after its separator.
func (c *command) formatPlan(isSequence bool) plan {
	return c.eachKept(func(j *job) action {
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
		texts := newDigests()
		err := c.read(name, input.Options{Copy: &texts.before}, func(r *input.Reader) error {
			_, err := c.formatTo(&texts.after, r)
			return err
		})
		c.report(err)
		if err == nil && texts.differ() {
			c.status = invalidInput
			c.printer.Verbatim([]byte(displayName(name) + "\n"))
			if err := c.printer.Commit(); err != nil {
				return err
			}
		}
	}
	return nil
}

// formatTo writes the text that -w gives a file, and counts its lines.
func (c *command) formatTo(w io.Writer, r *input.Reader) (lines int64, err error) {
	ends := &lineEndWriter{next: w, like: r}
	p := output.NewPrinter(ends, output.Style{Indent: !c.compact, Margin: c.indent})
	if r.Form.HasMark {
		p.Text(rules.ByteOrderMark)
	}
	err = cmp.Or(c.newJob(c.formatPlan(r.Form.IsSequence), p, nil).read(r), p.Commit(), p.Flush())
	return ends.lines, err
}

// A lineEndWriter turns line feeds into the line ends of a file, as far as those are known at its first write.
type lineEndWriter struct {
	next    io.Writer
	like    *input.Reader
	lineEnd string
	lines   int64
}

func (w *lineEndWriter) Write(p []byte) (int, error) {
	w.lineEnd = cmp.Or(w.lineEnd, w.like.LineEnd())
	w.lines += int64(bytes.Count(p, []byte("\n")))
	if w.lineEnd == "\n" {
		return w.next.Write(p)
	}
	_, err := w.next.Write(bytes.ReplaceAll(p, []byte("\n"), []byte(w.lineEnd)))
	return len(p), err
}

// reformat is the rewriter of fmt -w.
func (c *command) reformat(w io.Writer, r *input.Reader) error {
	switch lines, err := c.formatTo(w, r); {
	case err != nil:
		return err
	case r.HadComments():
		return errors.New("not replaced, since its comments would be lost; without -w it is printed without them")
	case !r.Form.IsSequence && r.HadOneValuePerLine() && lines > r.Values && (r.Values > 1 || isNamedAsLines(c.reading)):
		return errors.New("not replaced, since it is JSON Lines and would not be once its records are indented; give -c, or print it without -w")
	}
	return nil
}

// isNamedAsLines reports whether a file's name says that it is JSON Lines, which a single record cannot show.
func isNamedAsLines(name string) bool {
	extension := filepath.Ext(strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(name), ".gz"), ".zst"))
	return extension == ".jsonl" || extension == ".ndjson"
}
