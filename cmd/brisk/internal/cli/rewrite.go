package cli

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"sync"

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
	err := c.read(name, nil, func(r *input.Reader) error {
		form = r.Form
		if err := c.formatTo(d.file, r); err != nil {
			return withoutPath(err)
		}
		if r.HadComments() {
			return errors.New("not replaced, since its comments would be lost; without -w it is printed without them")
		}
		return nil
	})
	if err != nil {
		return err
	}
	if err := d.commit(); err != nil {
		return &fileError{name, fmt.Errorf("not replaced: %w", withoutPath(err))}
	}
	if form.Encoding != "" {
		c.notef("%s: was %s, and is plain UTF-8 now", name, form.Encoding)
	}
	return nil
}

// formatTo writes the text of r, compressed if it was.
func (c *command) formatTo(w io.Writer, r *input.Reader) error {
	finish := func() error { return nil }
	if r.Form.Gzip != nil {
		packed := gzip.NewWriter(w)
		packed.Name, packed.Comment = r.Form.Gzip.Name, r.Form.Gzip.Comment
		w, finish = packed, packed.Close
	}
	p := output.NewPrinter(w, output.Style{Indent: !c.compact})
	if err := c.printRecords(p, r); err != nil {
		return err
	}
	if err := p.Flush(); err != nil {
		return err
	}
	return finish()
}

// A draft is a temporary file that takes the place of another in one step, or else is removed.
type draft struct {
	mutex    sync.Mutex // against the handler of signals
	file     *os.File
	target   string
	original os.FileInfo
}

// create starts a draft beside the file that name leads to.
func (d *draft) create(name string) (err error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.original, err = os.Stat(name); err == nil {
		d.target, err = filepath.EvalSymlinks(name)
	}
	switch {
	case err != nil:
		return withoutPath(err)
	case !d.original.Mode().IsRegular():
		return errors.New("-w replaces only regular files")
	}
	// A rename asks only the folder for permission.
	probe, err := os.OpenFile(d.target, os.O_WRONLY, 0)
	if err != nil {
		return fmt.Errorf("not replaced: %w", withoutPath(err))
	}
	_ = probe.Close()
	if d.file, err = os.CreateTemp(filepath.Dir(d.target), ".brisk-*.tmp"); err != nil {
		return fmt.Errorf("cannot create a file in its folder: %w", withoutPath(err))
	}
	return nil
}

func (d *draft) commit() error {
	keepOwner(d.file, d.original)
	for _, step := range []func() error{
		func() error { return d.file.Chmod(d.original.Mode()) }, d.file.Sync, d.file.Close, d.checkUnchanged,
	} {
		if err := step(); err != nil {
			return err
		}
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	err := os.Rename(d.file.Name(), d.target)
	if err == nil {
		d.file = nil
	}
	return err
}

// checkUnchanged keeps what another program has written meanwhile, as to a log.
func (d *draft) checkUnchanged() error {
	now, err := os.Stat(d.target)
	if err == nil && (now.Size() != d.original.Size() || !now.ModTime().Equal(d.original.ModTime())) {
		return errors.New("it changed while it was read")
	}
	return err
}

func (d *draft) discard() {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.remove()
	d.file = nil
}

func (d *draft) remove() {
	if d.file != nil {
		_ = d.file.Close()
		_ = os.Remove(d.file.Name())
	}
}

func (d *draft) discardOnSignal() {
	signals := make(chan os.Signal, 1)
	for _, s := range endingSignals() {
		if !signal.Ignored(s) { // as under nohup
			signal.Notify(signals, s)
		}
	}
	go func() {
		received := <-signals
		d.mutex.Lock() // for good
		// Closing would make a write fail and be reported, but Windows removes no open file.
		if d.file != nil && os.Remove(d.file.Name()) != nil {
			d.remove()
		}
		endBy(received)
	}()
}
