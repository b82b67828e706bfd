package cli

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/briskjson/json/cmd/brisk/internal/input"
	"github.com/briskjson/json/cmd/brisk/internal/output"
)

// rewriteAll is fmt -w. A file that fails stays as it is, and the others are still done.
func (c *command) rewriteAll() error {
	switch {
	case slices.Contains(c.files(), standardInput):
		return usagef("-w needs files, and cannot replace the standard input")
	case c.skipBad:
		return usagef("-w with --skip-bad would delete the bad lines; print to a new file instead")
	}
	var d draft
	d.discardOnSignal()
	for _, name := range c.operands {
		c.report(c.rewrite(name, &d))
		d.discard()
	}
	return nil
}

func (c *command) rewrite(name string, d *draft) error {
	if err := d.create(name); err != nil {
		return &fileError{name, err}
	}
	var form input.Form
	var endsLines bool
	err := c.read(name, nil, func(r *input.Reader) error {
		lines, err := c.formatTo(d.file, r)
		if err != nil {
			return withoutPath(err)
		}
		if r.HadComments() {
			return errors.New("not replaced, since its comments would be lost; without -w it is printed without them")
		}
		form, endsLines = r.Form, r.HadOneValuePerLine() && lines > r.Values && (r.Values > 1 || isNamedAsLines(name))
		return nil
	})
	if err != nil || d.hasSameText(form.Gzip != nil) {
		return err
	}
	if err := d.commit(); err != nil {
		return &fileError{name, fmt.Errorf("not replaced: %w", withoutPath(err))}
	}
	if err := syncFolder(filepath.Dir(d.target)); err != nil {
		c.notef("%s: replaced, but a crash may undo that, since its folder cannot be synced: %v", name, withoutPath(err))
	}
	if form.Encoding != "" {
		c.notef("%s: was %s, and is plain UTF-8 now", name, form.Encoding)
	}
	if endsLines {
		c.notef("%s: was JSON Lines, and is not now that its records are indented; 'brisk fmt -c -w' turns it back", name)
	}
	return nil
}

// isNamedAsLines reports whether a file's name says that it is JSON Lines, which a single record cannot show.
func isNamedAsLines(name string) bool {
	extension := filepath.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
	return extension == ".jsonl" || extension == ".ndjson"
}

// formatTo writes the text of r, compressed if it was, and returns the number of lines.
func (c *command) formatTo(w io.Writer, r *input.Reader) (lines int64, err error) {
	finish := func() error { return nil }
	if r.Form.Gzip != nil {
		packed := gzip.NewWriter(w)
		packed.Name, packed.Comment = r.Form.Gzip.Name, r.Form.Gzip.Comment
		w, finish = packed, packed.Close
	}
	counter := &lineCounter{writer: w}
	p := output.NewPrinter(counter, output.Style{Indent: !c.compact})
	if err := c.printRecords(p, r); err != nil {
		return 0, err
	}
	if err := p.Flush(); err != nil {
		return 0, err
	}
	return counter.lines, finish()
}

// A lineCounter counts the line ends that are written through it.
type lineCounter struct {
	writer io.Writer
	lines  int64
}

func (c *lineCounter) Write(p []byte) (int, error) {
	c.lines += int64(bytes.Count(p, []byte{'\n'}))
	return c.writer.Write(p)
}
