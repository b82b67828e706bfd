package json

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/briskjson/json/internal/std"
	"github.com/briskjson/json/internal/stream"
)

// LineOptions configures [Lines].
type LineOptions struct {
	// API holds the settings; nil stands for the zero Config.
	API *API
	// Workers above 1 decodes that many lines at a time, in parallel. They are still yielded in order.
	// Zero stands for the API's [Config.Workers].
	Workers int
}

// A LineError is the error of one line of JSON Lines.
type LineError struct {
	Line int // Lines count from 1, and blank ones count too.
	Err  error
	// Text is the line without its line end and its byte order mark, for a log or a file of rejected lines.
	// It is cut, between characters, at 1 MiB or where reading stopped for [Config.MaxValueSize].
	Text string
}

// Error returns the line's number and the text of Err. A placed error starts with that number itself.
func (e *LineError) Error() string {
	first, _ := e.Err.(*PositionError)
	if list, ok := e.Err.(ErrorList); ok && len(list) > 0 {
		first = list[0]
	}
	if first != nil && first.Line == e.Line {
		return e.Err.Error()
	}
	return fmt.Sprintf("line %d: %v", e.Line, e.Err)
}

// Unwrap returns Err.
func (e *LineError) Unwrap() error { return e.Err }

// Lines decodes each line of r, in the format JSON Lines, into a new T. It accepts a byte order mark,
// CRLF, blank lines, lines of any length, and a last line without a line feed.
//
// For a bad line it yields a [*LineError] and goes on; offsets in it count from the start of the stream.
// An error that ends the loop is never a LineError: it is an error of r, as it is, or says that the input is
// UTF-16, UTF-32, or packed with gzip or the like.
//
// Only the looping goroutine reads r, and only when every complete line has been yielded. When the loop ends,
// so have all workers.
//
// After leaving the loop early, or after an error of r, ranging over the iterator again goes on with the next line.
// The iterator is not safe for concurrent use.
func Lines[T any](r io.Reader, opts LineOptions) iter.Seq2[T, error] {
	api := opts.API.orDefault()
	lines := stream.NewLines[T](r, lineDecoder{api}, cmp.Or(opts.Workers, api.decoding.Workers), api.decoding.MaxValueSize)
	return func(yield func(T, error) bool) {
		if err := lines.Each(yield); err != nil {
			yield(*new(T), withoutLineError(err))
		}
	}
}

// A lineDecoder is the stream.LineDecoder of an API.
type lineDecoder struct{ api *API }

func (d lineDecoder) Decode(line stream.Line, v any) (found, exposed bool, err error) {
	exposed, err = d.api.decoding.UnmarshalBuffer(line.Text, v, line.Offset)
	switch {
	case err == nil:
		return true, exposed, nil
	case d.api.decoding.IsComment(line.Text):
		return false, false, nil
	}
	return true, exposed, d.lineError(line, std.Absolute(err, line.Offset))
}

func (d lineDecoder) TooLong(line stream.Line) error {
	r := &d.api.decoding.Rules
	return d.lineError(line, r.Listed(r.TooLarge(line.Offset), 0))
}

func (d lineDecoder) lineError(line stream.Line, err error) error {
	return &LineError{Line: line.Number, Err: d.api.placeInLine(line, err), Text: line.Excerpt()}
}

// withoutLineError returns an error that ends a stream in a form that no loop takes for a bad line and skips.
// A reader fails with a LineError if it is fed by another loop over Lines, for example through a pipe.
func withoutLineError(err error) error {
	if _, ok := errors.AsType[*LineError](err); ok {
		return opaqueError{err}
	}
	return err
}

// An opaqueError shows its cause to errors.Is, but not to errors.As.
type opaqueError struct{ cause error }

func (e opaqueError) Error() string { return e.cause.Error() }

func (e opaqueError) Is(target error) bool { return errors.Is(e.cause, target) }
