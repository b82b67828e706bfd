package json

import (
	"fmt"
	"io"
	"math"
	"slices"
	"sync/atomic"

	"github.com/briskjson/json/internal/decode"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/tape"
	"github.com/briskjson/json/internal/text"
)

// A Document is checked JSON text with an index of its values, which are converted only when asked for.
// The index takes 8 bytes for each value and each name, and 8 more for each container that is not empty.
// A document of 4 GiB or more is refused with [ErrLimit].
//
// Goroutines can share a Document and its Values between calls of Reset.
// The zero Document is ready for Reset, and has the default settings. Do not copy one that is in use.
type Document struct {
	text    string // This is the caller's bytes, or buffer.
	tape    tape.Tape
	api     *API   // It is nil for the default settings.
	borrows bool   // A result of Text may point into text.
	buffer  []byte // This holds what comes from a reader.

	unescaped text.Arena // TextBytes and Members put their copies here.
	original  []byte     // This is the input of Parse or Reset, which differs from text by its comments.

	locator atomic.Pointer[path.Locator] // This is where the last placed error of Value.Decode lay.

	// A large value that a codec gets has a Document too, which is part of the call that is going on.
	inCodec  bool
	offset   int64 // This is where text starts in the input of that call.
	choices  decode.Choices
	mark     decode.Mark // This belongs to the value at the offset markedAt.
	markedAt int64
}

// Parse checks all of data, which is one JSON value, and indexes it. The Document keeps data and never
// changes it; the caller must not either. Invalid input gives the error that [Unmarshal] would.
func Parse(data []byte) (*Document, error) { return defaultAPI.Parse(data) }

// ParseReader is [Parse] for all that r holds.
func ParseReader(r io.Reader) (*Document, error) { return defaultAPI.ParseReader(r) }

// Parse is [Parse] with a's settings, which the Document keeps.
func (a *API) Parse(data []byte) (*Document, error) {
	d := &Document{api: a}
	if err := d.Reset(data); err != nil {
		return nil, err
	}
	return d, nil
}

// ParseReader is [ParseReader] with a's settings, which the Document keeps.
// It stops reading once the input is larger than [Config.MaxValueSize] allows.
func (a *API) ParseReader(r io.Reader) (*Document, error) {
	d := &Document{api: a}
	if err := d.ResetReader(r); err != nil {
		return nil, err
	}
	return d, nil
}

// Root returns the whole value. It is missing if there was no Reset yet, or the last one failed.
func (d *Document) Root() Value {
	root, ok := d.tape.Root()
	if !ok {
		return Value{}
	}
	return d.value(root)
}

// Reset is [Parse] into d, whose memory and settings it keeps.
//
// It ends the life of all Values from d, and of the bytes that they returned. Using one afterwards
// gives meaningless results, though it cannot corrupt memory.
func (d *Document) Reset(data []byte) error {
	d.borrows = d.settings().decoding.Strings == options.StringsBorrowed
	return d.index(data)
}

// ResetReader is [ParseReader] into d. See [Document.Reset].
func (d *Document) ResetReader(r io.Reader) error {
	d.clear()
	d.borrows = false
	if err := d.fill(r); err != nil {
		return err
	}
	return d.index(d.buffer)
}

// MarshalJSON is [Value.MarshalJSON] of the root.
func (d *Document) MarshalJSON() ([]byte, error) { return d.Root().MarshalJSON() }

// UnmarshalJSON is [Document.Reset] with a copy of data. It reuses no memory, since decoding may copy a Document.
func (d *Document) UnmarshalJSON(data []byte) error {
	*d = Document{api: d.api}
	return d.Reset(slices.Clone(data))
}

func (d *Document) settings() *API { return d.api.orDefault() }

func (d *Document) clear() {
	d.text, d.original = "", nil
	if d.locator.Load() != nil {
		d.locator.Store(nil)
	}
	d.tape.Clear()
}

var errDocumentSize = fmt.Errorf("%w: a Document holds less than 4 GiB", ErrLimit)

func (d *Document) index(data []byte) error {
	if err := d.build(data); err != nil {
		return d.place(data, err)
	}
	d.original = data
	return nil
}

// place returns the refusal of data as the settings want it.
func (d *Document) place(data []byte, refusal error) error {
	return d.settings().placeIn(data, d.settings().decoding.Listed(refusal, 0))
}

func (d *Document) build(data []byte) error {
	d.clear()
	if len(data) > tape.MaxSize {
		return errDocumentSize
	}
	rules := &d.settings().decoding.Rules
	data, err := rules.Prepare(data)
	if err != nil {
		return err
	}
	if !d.tape.Build(data, rules.Depth()) {
		return rules.Refusal(data)
	}
	if err := rules.Check(data); err != nil {
		d.clear()
		return err
	}
	d.text = layout.String(data)
	d.unescaped.Reset(len(data))
	return nil
}

// fill reads r to its end into the buffer. It holds at most a limit's worth of blanks and as much of a value.
func (d *Document) fill(r io.Reader) error {
	const (
		leastRead      = 512
		mostEmptyReads = 100
	)
	rules, limit := &d.settings().decoding.Rules, tape.MaxSize
	if rules.MaxValueSize > 0 {
		limit = min(limit, rules.MaxValueSize)
	}
	clear(d.buffer) // r must not see the last document.
	d.buffer = d.buffer[:0]
	if sized, ok := r.(interface{ Len() int }); ok {
		d.buffer = slices.Grow(d.buffer, max(min(sized.Len(), limit, math.MaxInt32-1), 0)+1)
	}
	for start, emptyReads := 0, 0; emptyReads < mostEmptyReads; emptyReads++ {
		held := len(d.buffer)
		if held == cap(d.buffer) {
			d.buffer = slices.Grow(d.buffer, max(min(held, limit-(held-start)), leastRead))
		}
		n, err := r.Read(d.buffer[held:cap(d.buffer)])
		d.buffer = d.buffer[:held+n]
		start = scan.Blanks(d.buffer, start)
		excess := len(d.buffer) - start - limit
		switch {
		case len(d.buffer) > tape.MaxSize:
			return errDocumentSize
		case start > limit || excess > 0 && scan.Blanks(d.buffer, start+limit) < len(d.buffer):
			return d.place(d.buffer, rules.TooLarge(int64(start)))
		case excess > 0:
			d.buffer = d.buffer[:start+limit] // Blanks behind the value need not be kept.
		}
		switch {
		case err == io.EOF:
			return nil
		case err != nil:
			return err
		case n > 0:
			emptyReads = -1
		}
	}
	return io.ErrNoProgress
}
