package json

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/std"
	"github.com/briskjson/json/internal/stream"
)

// LineOptions configures [Lines].
type LineOptions struct {
	// API holds the settings; nil stands for the zero Config.
	API *API
	// Workers above 1 decodes that many lines at a time, in parallel. They are still yielded in order.
	Workers int
}

// A LineError is the error of one line of JSON Lines.
type LineError struct {
	Line int // from 1, counting blank lines too
	Err  error
}

// Error returns the line's number and the text of Err.
func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

// Unwrap returns Err.
func (e *LineError) Unwrap() error { return e.Err }

// Lines decodes each line of r, in the format JSON Lines, into a new T. It accepts a byte order mark,
// CRLF, blank lines, lines of any length, and a last line without a line feed.
//
// For a bad line it yields a [*LineError] and goes on; offsets in it count from the start of the stream.
// An error of r is yielded last, as it is. Only the looping goroutine reads r, and only when every
// complete line has been yielded. When the loop ends, so have all workers.
func Lines[T any](r io.Reader, opts LineOptions) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		d := lineDecoder[T]{api: opts.API.orStandard()}
		decode, size := d.decodeRun, serialRunSize
		if opts.Workers > 1 {
			team := newLineTeam[T](d.api, min(opts.Workers, maxWorkers))
			defer team.stop()
			decode, size = team.decodeRun, min(team.size*runSizePerWorker, maxRunSize)
		}
		reader := stream.NewLineReader(r, size, d.api.decoding.Rules.MaxValueSize)
		for run, more := (lineRun{number: 1}), true; more; {
			var err error
			switch run.text, run.offset, err = reader.Next(); {
			case err == io.EOF:
				return
			case err != nil:
				yield(*new(T), err)
				return
			case run.offset == 0 && fault.IsUTF16(run.text):
				yield(*new(T), &LineError{1, errUTF16})
				return
			case len(run.text) == 0:
				more = yield(*new(T), &LineError{run.number, d.api.decoding.Rules.TooLarge(run.offset)})
				run.number++
			default:
				run.number, more = decode(run, yield)
			}
		}
	}
}

var errUTF16 = errors.New("json: the input is UTF-16 or UTF-32; JSON Lines is UTF-8")

const (
	serialRunSize = 64 << 10
	byteOrderMark = "\ufeff"
)

// A lineRun is whole lines of a stream.
type lineRun struct {
	text   []byte
	offset int64
	number int // of the first
}

// decodeNext removes the lines up to the first with a value from r, and decodes that into v, which
// points to a zero value. Lent says that a user's function has seen an address in it.
func (r *lineRun) decodeNext(api *API, v any) (found, lent bool, err error) {
	for len(r.text) > 0 {
		whole, number := r.text, r.number
		if i := bytes.IndexByte(whole, '\n'); i >= 0 {
			whole = whole[:i+1]
		}
		line := bytes.TrimPrefix(whole, []byte(byteOrderMark)) // on any line, since files get concatenated
		start := r.offset + int64(len(whole)-len(line))
		r.text, r.offset, r.number = r.text[len(whole):], r.offset+int64(len(whole)), number+1
		if scan.Blanks(line, 0) == len(line) {
			continue
		}
		line = trimLineEnd(line)
		if lent, err = api.decoding.UnmarshalBuffer(line, v); err == nil {
			return true, lent, nil
		}
		if !api.decoding.Rules.IsComment(line) {
			return true, lent, &LineError{number, std.Absolute(err, start)}
		}
	}
	return false, false, nil
}

type lineDecoder[T any] struct {
	api    *API
	target fresh[T]
}

// decodeRun returns the number of the line after the run, and whether yield wants more.
func (d *lineDecoder[T]) decodeRun(run lineRun, yield func(T, error) bool) (next int, more bool) {
	for {
		found, lent, err := run.decodeNext(d.api, d.target.place())
		if !found || !yield(d.target.take(lent), err) {
			return run.number, !found
		}
	}
}

func trimLineEnd(line []byte) []byte {
	return bytes.TrimSuffix(bytes.TrimSuffix(line, []byte("\n")), []byte("\r"))
}
