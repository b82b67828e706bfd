package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"sync/atomic"

	"github.com/briskjson/json"
	"github.com/briskjson/json/cmd/brisk/internal/input"
	"github.com/briskjson/json/cmd/brisk/internal/replace"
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

// A countedFile counts the bytes that any goroutine reads from it.
type countedFile struct {
	file *os.File
	done atomic.Int64
}

func (f *countedFile) Read(p []byte) (int, error) {
	n, err := f.file.Read(p)
	f.done.Add(int64(n))
	return n, replace.WithoutPath(err)
}

var errCutOff = errors.New("the output is closed")

// beforeRead keeps the output and the progress bar up to date. The size is negative for all but a regular file.
func (c *command) beforeRead(done, size int64) error {
	if size >= 0 {
		c.progress.Update(c.reading, done, size)
	} else if c.printer.Flush() != nil { // since the read may wait
		return errCutOff
	}
	if c.isCutOff && c.status != success {
		return errCutOff
	}
	return nil
}

// read hands the text of a file to use. It adds what the flags of every verb say to the options.
func (c *command) read(name string, options input.Options, use func(*input.Reader) error) error {
	c.reading = displayName(name)
	err := c.readFile(name, options, use)
	if errors.Is(err, input.ErrTooLarge) {
		err = fmt.Errorf("%w; the limit is %s", err, formatSize(c.maxSize))
	}
	if err != nil {
		return &fileError{displayName(name), err}
	}
	return nil
}

func (c *command) readFile(name string, options input.Options, use func(*input.Reader) error) error {
	file := os.Stdin
	if name != standardInput {
		var err error
		file, err = os.Open(name)
		if err != nil {
			return replace.WithoutPath(err)
		}
		defer func() { _ = file.Close() }() // it was only read
	}
	counted, size := &countedFile{file: file}, int64(-1)
	if info, err := file.Stat(); err == nil {
		if info.IsDir() {
			return errors.New("is a directory")
		}
		if info.Mode().IsRegular() {
			size = info.Size()
		}
		if out, err := c.stdout.Stat(); err == nil && size >= 0 && os.SameFile(info, out) {
			return errors.New("is the output too; 'brisk fmt -w' is the way to replace a file")
		}
	}
	var first *json.PositionError
	var skipped int64
	if c.skipBad {
		options.OnBadLine = func(f *json.PositionError) {
			skipped += int64(input.DetailOf(f).Lines)
			if first == nil {
				first = f
			}
		}
	}
	options.Relaxed, options.MaxSize, options.KeepsMarks = c.relaxed, c.maxSize, c.write
	if c.onGap != nil {
		options.OnGap = func(text []byte) error { return c.onGap(text) }
	}
	if c.hasMaxSize {
		options.MaxWindow = c.maxSize
	}
	options.BeforeRead, options.NeverWaits = func() error { return c.beforeRead(counted.done.Load(), size) }, size >= 0
	r, err := input.NewReader(counted, options)
	if err != nil {
		return err
	}
	defer r.Close()
	err = use(r)
	if skipped > 0 {
		c.notef("%s: skipped %s; the first is line %d: %v", c.reading, count(skipped, "bad line"), first.Line, first.Err)
		if err == nil && r.Values == 0 {
			return allBadError{errors.New("there is no good line")}
		}
	}
	if _, isFault := errors.AsType[*json.PositionError](err); isFault && c.skipBad && r.Values == 0 {
		return allBadError{err}
	}
	// The other verbs fail for want of a record. These do not, since JSON Lines may have none.
	if err == nil && r.IsBlank() && (c.verb.name == "fmt" || c.verb.name == "table" || c.join) {
		c.notef("%s: %v", c.reading, errEmpty)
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
		err := c.read(name, input.Options{}, use)
		if _, isAllBad := errors.AsType[allBadError](err); isAllBad {
			c.report(err)
		} else if err != nil {
			return err
		}
	}
	return nil
}
