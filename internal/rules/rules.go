// Package rules has the settings that change which input is accepted. Each is a pass of its own,
// before or after the grammar's, so that it holds for skipped values too and costs nothing when off.
package rules

import (
	"bytes"
	"fmt"
	"io"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/std"
)

// Rules says which input is accepted. The zero value accepts what encoding/json does.
//
// A document in memory goes through Prepare, then through the grammar with Depth, and then through
// Check if it was valid or Refusal if it was not. Validate does all of that. A stream goes through Filter.
type Rules struct {
	RejectDuplicateNames bool
	RejectInvalidUTF8    bool
	Relaxed              bool
	MaxDepth             int // 0: encoding/json's limit, with its error
	MaxValueSize         int // 0: none
}

// Depth returns the levels of nesting that are allowed.
func (r *Rules) Depth() int {
	if r.MaxDepth > 0 {
		return r.MaxDepth
	}
	return options.StandardDepth
}

// IsStrict reports whether Check can fail.
func (r *Rules) IsStrict() bool { return r.RejectDuplicateNames || r.RejectInvalidUTF8 }

// Prepare returns the text that the grammar is to see: data, or a copy of the same length.
func (r *Rules) Prepare(data []byte) ([]byte, error) {
	if !r.Relaxed && r.MaxValueSize == 0 {
		return data, nil
	}
	return r.prepare(data)
}

func (r *Rules) prepare(data []byte) ([]byte, error) {
	if r.MaxValueSize > 0 && len(data) > r.MaxValueSize && len(bytes.Trim(data, " \t\r\n")) > r.MaxValueSize {
		return nil, r.TooLarge(int64(scan.Blanks(data, 0)))
	}
	if r.Relaxed {
		return Relax(data), nil
	}
	return data, nil
}

// IsComment reports whether data, which is not blank, has no value and is accepted for that.
func (r *Rules) IsComment(data []byte) bool {
	return r.Relaxed && scan.Blanks(Relax(data), 0) == len(data)
}

// Check applies the strict rules to a valid document.
func (r *Rules) Check(data []byte) error {
	if !r.IsStrict() {
		return nil
	}
	c := checker{rules: r}
	if _, err := c.feed(data); err != nil {
		err.Path = fault.PathText(data, int(err.Offset))
		return err
	}
	return nil
}

// Refusal returns the error for a document that the grammar refused.
func (r *Rules) Refusal(data []byte) error {
	if r.MaxDepth == 0 {
		return std.Syntax(data)
	}
	var v scan.Validator
	v.Reset(r.MaxDepth)
	n, status := v.Scan(data)
	switch {
	case status == scan.Bad && v.TooDeep(data[n]):
		return r.TooDeep(int64(n))
	case r.MaxDepth <= options.StandardDepth:
		return std.Syntax(data)
	case status == scan.Done:
		return std.SyntaxAfter(`""`, data[n:], int64(n))
	}
	return std.SyntaxAfter(v.StandIn(data[:n]), data[n:], int64(n))
}

// Validate returns the prepared text of a document, or why it is refused.
func (r *Rules) Validate(data []byte) ([]byte, error) {
	data, err := r.Prepare(data)
	switch {
	case err != nil:
		return nil, err
	case !r.Grammatical(data):
		return nil, r.Refusal(data)
	}
	return data, r.Check(data)
}

// Grammatical reports whether prepared text is one value that is not too deep.
func (r *Rules) Grammatical(data []byte) bool {
	return scan.Blanks(data, scan.Value(data, scan.Blanks(data, 0), r.Depth())) == len(data)
}

// Filter returns a reader of the text that the grammar is to see. It fails in place of the byte
// at which a strict rule is broken. The caller must expect ErrEndOfNumber.
func (r *Rules) Filter(reader io.Reader) io.Reader {
	if r.Relaxed {
		reader = &relaxedReader{source: reader, blanker: newBlanker(), signalsNumbers: true}
	}
	if r.IsStrict() {
		reader = &strictReader{source: reader, checker: checker{rules: r}}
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
