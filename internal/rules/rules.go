// Package rules decides which input is accepted, and is the one source of the errors for input that is not.
// Its settings hold for skipped values too, and cost nothing when they are off.
package rules

import (
	"bytes"
	"fmt"
	"io"
	"sync"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
)

// Rules applies the options that say which input is accepted. The zero value accepts what encoding/json does.
//
// A document in memory goes through Prepare, then through the grammar with Depth, and then through
// Check if it was valid or Refusal if it was not. Validate does all of that.
type Rules struct{ options.Options }

// IsStrict reports whether Check can fail.
func (r *Rules) IsStrict() bool { return r.Has(options.Strict) }

// Prepare returns the text that the grammar is to see: data, or a copy of the same length.
func (r *Rules) Prepare(data []byte) ([]byte, error) {
	if !r.Has(options.Relaxed) && r.MaxValueSize == 0 {
		return data, nil
	}
	return r.prepare(data)
}

func (r *Rules) prepare(data []byte) ([]byte, error) {
	if r.isTooLarge(data) {
		return nil, r.TooLarge(int64(scan.Blanks(data, 0)))
	}
	if r.Has(options.Relaxed) {
		return Relax(data), nil
	}
	return data, nil
}

func (r *Rules) isTooLarge(data []byte) bool {
	return !r.fits(len(data)) && !r.fits(len(bytes.Trim(data, " \t\r\n")))
}

// fits reports whether MaxValueSize allows a value of that size.
func (r *Rules) fits(size int) bool { return r.MaxValueSize <= 0 || size <= r.MaxValueSize }

// IsComment reports whether data, which is not blank, has no value and is accepted for that.
func (r *Rules) IsComment(data []byte) bool {
	return r.Has(options.Relaxed) && scan.Blanks(Relax(data), 0) == len(data)
}

// Check applies the strict rules to a valid document.
func (r *Rules) Check(data []byte) error {
	if !r.IsStrict() {
		return nil
	}
	c := checkers.Get().(*Checker)
	err := c.Check(r, data)
	c.release()
	return err
}

// Accepts reports whether prepared text is one value that keeps the grammar and the strict rules. That mostly takes one pass.
func (r *Rules) Accepts(data []byte) bool {
	c := checkers.Get().(*Checker)
	end := c.Skip(r, data, scan.Blanks(data, 0), r.Depth())
	c.release()
	return end >= 0 && scan.Blanks(data, end) == len(data)
}

// release gives c back to the pool.
func (c *Checker) release() {
	if c.Footprint() <= maxPooledChecker {
		checkers.Put(c)
	}
}

var checkers = sync.Pool{New: func() any { return new(Checker) }}

// maxPooledChecker is the most bytes that a Checker of the pool may keep between calls.
const maxPooledChecker = 64 << 10

// Validate returns the prepared text of a document, or why it is refused.
func (r *Rules) Validate(data []byte) ([]byte, error) {
	data, err := r.Prepare(data)
	if err == nil {
		err = r.CheckGrammar(data, len(data))
	}
	if err == nil {
		err = r.Check(data)
	}
	return data, err
}

// Grammatical reports whether prepared text is one value that is not too deep.
func (r *Rules) Grammatical(data []byte) bool { return r.endsValue(data, len(data)) }

// Filter returns a reader of the text that the grammar is to see. The caller must expect ErrEndOfNumber.
func (r *Rules) Filter(reader io.Reader) io.Reader {
	if r.Has(options.Relaxed) {
		reader = &relaxedReader{source: reader, blanker: newBlanker()}
	}
	return reader
}

// TooDeep returns the error for the bracket at offset, which opens a level too many.
func (r *Rules) TooDeep(offset int64) error {
	return &fault.Placed{Offset: offset, Err: fmt.Errorf("%w: nesting is deeper than MaxDepth (%d)", fault.ErrLimit, r.Depth())}
}

// TooLarge returns the error for the value or token that starts at offset.
func (r *Rules) TooLarge(offset int64) error {
	return &fault.Placed{Offset: offset, Err: fmt.Errorf("%w: a value is larger than MaxValueSize (%d bytes)", fault.ErrLimit, r.MaxValueSize)}
}

// Listed returns the error for a document that is refused as the options want it: as it is, or as a *fault.List
// whose offset counts from the given one of the document.
func (r *Rules) Listed(refusal error, offset int64) error {
	placed, ok := refusal.(*fault.Placed)
	if !ok || r.Errors == options.ErrorsStandard {
		return refusal
	}
	return &fault.List{Faults: []fault.Placed{{Offset: offset + placed.Offset, Hint: placed.Hint, Err: placed.Err}}}
}
