package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/briskjson/json"
	"github.com/briskjson/json/cmd/brisk/internal/input"
	"github.com/briskjson/json/internal/rules"
	"github.com/briskjson/json/internal/stream"
)

const standardInput = "-"

// files returns the names of the inputs.
func (c *command) files() []string {
	if len(c.operands) == 0 {
		return []string{standardInput}
	}
	return c.operands
}

func displayName(name string) string {
	if name == standardInput {
		return "<stdin>"
	}
	return name
}

// A watchedFile keeps the output and the progress bar up to date while it is read.
type watchedFile struct {
	command    *command
	file       *os.File
	name       string
	isRegular  bool
	done, size int64
}

var errCutOff = errors.New("the output is closed")

func (f *watchedFile) Read(p []byte) (int, error) {
	c := f.command
	if f.isRegular {
		c.progress.Update(f.name, f.done, f.size)
	} else if c.printer.Flush() != nil { // since this read may wait
		return 0, errCutOff
	}
	if c.isCutOff && c.status != success {
		return 0, errCutOff
	}
	n, err := f.file.Read(p)
	f.done += int64(n)
	return n, withoutPath(err)
}

// read hands the text of a file to use. If onBadLine is nil, --skip-bad decides on bad lines.
func (c *command) read(name string, onBadLine func(*input.Fault), use func(*input.Reader) error) error {
	err := c.readFile(name, onBadLine, use)
	if errors.Is(err, json.ErrLimit) {
		err = fmt.Errorf("%w: a string or a number, or for JSONPath a record, has to be held whole", input.ErrTooLarge)
	}
	if errors.Is(err, input.ErrTooLarge) {
		err = fmt.Errorf("%w; the limit is %s", err, formatSize(c.maxSize))
	}
	if err != nil {
		return &fileError{displayName(name), err}
	}
	return nil
}

func (c *command) readFile(name string, onBadLine func(*input.Fault), use func(*input.Reader) error) error {
	file := os.Stdin
	if name != standardInput {
		var err error
		if file, err = os.Open(name); err != nil {
			return withoutPath(err)
		}
		defer func() { _ = file.Close() }() // it was only read
	}
	watched := &watchedFile{command: c, file: file, name: displayName(name)}
	if info, err := file.Stat(); err == nil {
		if info.IsDir() {
			return errors.New("is a directory")
		}
		watched.isRegular, watched.size = info.Mode().IsRegular(), info.Size()
		if out, err := c.stdout.Stat(); err == nil && watched.isRegular && os.SameFile(info, out) {
			return errors.New("is the output too; 'brisk fmt -w' is the way to replace a file")
		}
	}
	var first *input.Fault
	var skipped int64
	if c.skipBad {
		onBadLine = func(f *input.Fault) {
			if skipped += int64(f.Lines); first == nil {
				first = f
			}
		}
	}
	r, err := input.NewReader(watched, input.Options{Relaxed: c.relaxed, MaxSize: c.maxSize, OnBadLine: onBadLine})
	if err != nil {
		return err
	}
	if err = use(r); skipped > 0 {
		c.notef("%s: skipped %s; the first is line %d: %s", watched.name, count(skipped, "bad line"), first.Line, first.Cause)
		if err == nil && r.Values == 0 {
			return allBadError{errors.New("there is no good line")}
		}
	}
	if _, isFault := errors.AsType[*input.Fault](err); isFault && c.skipBad && r.Values == 0 {
		return allBadError{err}
	}
	// The other verbs fail for want of a record. These two do not, since JSON Lines may have none.
	if err == nil && r.IsBlank() && (c.verb.name == "fmt" || c.join) {
		c.notef("%s: %v", watched.name, errEmpty)
	}
	return err
}

// newDecoder returns a Decoder of text that is known to be valid.
func (c *command) newDecoder(text io.Reader) *stream.Decoder {
	d := new(stream.Decoder)
	var accepted rules.Rules
	accepted.MaxValueSize = c.maxSize
	d.Init(text, nil, &accepted)
	return d
}

// An allBadError is about a file in which --skip-bad found no good record.
type allBadError struct{ error }

func (e allBadError) Unwrap() error { return e.error }

// readAll hands each input to use, up to the first error. An allBadError is only reported, since
// nothing of that file has been used.
func (c *command) readAll(use func(*input.Reader) error) error {
	for _, name := range c.files() {
		err := c.read(name, nil, use)
		if _, isAllBad := errors.AsType[allBadError](err); isAllBad {
			c.report(err)
		} else if err != nil {
			return err
		}
	}
	return nil
}
