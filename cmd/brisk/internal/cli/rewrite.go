package cli

import (
	"compress/gzip"
	"errors"
	"hash/maphash"
	"io"
	"slices"

	"github.com/klauspost/compress/zstd"

	"github.com/briskjson/json/cmd/brisk/internal/input"
	"github.com/briskjson/json/cmd/brisk/internal/replace"
)

// A rewriter writes the new text of a file.
type rewriter func(w io.Writer, r *input.Reader) error

// rewriteAll is -w. A file that fails stays as it is, and the others are still done.
func (c *command) rewriteAll(rewrite rewriter) error {
	switch {
	case slices.Contains(c.files(), standardInput):
		return usagef("-w needs files, and cannot replace the standard input")
	case c.skipBad:
		return usagef("-w with --skip-bad would delete the bad lines; print to a new file instead")
	}
	var d replace.Draft
	d.DiscardOnSignal()
	for _, name := range c.operands {
		c.report(c.replace(name, &d, rewrite))
		d.Discard()
	}
	return nil
}

func (c *command) replace(name string, d *replace.Draft, rewrite rewriter) error {
	if err := d.Create(name); err != nil {
		return &fileError{name, err}
	}
	texts := newDigests()
	err := c.read(name, input.Options{Copy: &texts.before}, func(r *input.Reader) error {
		packed, err := packAs(r.Form, d)
		if err != nil {
			return err
		}
		var encoded io.Writer = packed
		if r.Form.UTF16 != nil {
			encoded = r.Form.UTF16.NewEncoder().Writer(packed)
		}
		if err := rewrite(io.MultiWriter(&texts.after, encoded), r); err != nil {
			return err
		}
		if r.Form.HasReplacement() && texts.differ() {
			return errors.New("not replaced, since a U+FFFD in it may stand for damaged UTF-16, which would be lost; print to a new file instead")
		}
		return packed.Close()
	})
	if err != nil || !texts.differ() {
		return err
	}
	if err := d.Commit(); err != nil {
		return &fileError{name, err}
	}
	if err := d.Sync(); err != nil {
		c.notef("%s: replaced, but a crash may undo that, since its folder cannot be synced: %v", name, err)
	}
	return nil
}

// packAs returns a writer that packs as a file of the given form was. Closing it leaves w open.
func packAs(form input.Form, w io.Writer) (io.WriteCloser, error) {
	switch form.Packing {
	case input.Gzip:
		packed := gzip.NewWriter(w)
		packed.Name, packed.Comment = form.GzipName, form.GzipComment
		return packed, nil
	case input.Zstd:
		return zstd.NewWriter(w, zstd.WithEncoderConcurrency(1), zstd.WithZeroFrames(true))
	case input.Bzip2:
		return nil, errors.New("not replaced, since brisk reads bzip2 but cannot write it; print to a new file instead")
	}
	return unpacked{w}, nil
}

type unpacked struct{ io.Writer }

func (unpacked) Close() error { return nil }

// digests sum up a file's text and its new one, so that the two can be compared without holding either.
// Their seed is random, so no text can be made to pass for another.
type digests struct{ before, after maphash.Hash }

func newDigests() *digests {
	d := new(digests)
	d.after.SetSeed(d.before.Seed())
	return d
}

func (d *digests) differ() bool { return d.before.Sum64() != d.after.Sum64() }
