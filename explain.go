package json

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/rules"
	"github.com/briskjson/json/internal/std"
	"github.com/briskjson/json/internal/stream"
)

// A PositionError is a decoding error with its place in the input. [Explain] makes it.
type PositionError struct {
	Line, Column int    // from 1; a column counts characters
	Offset       int64  // from 0, of the byte that is wrong or that starts the unsuitable value
	Path         string // of the value there, such as ".items.3.id"; empty at the top level
	Hint         string // the likely cause in plain words, such as a trailing comma; often empty
	Err          error
}

// Error returns the place, the text of Err, and the hint.
func (e *PositionError) Error() string {
	var s strings.Builder
	fmt.Fprintf(&s, "line %d, column %d", e.Line, e.Column)
	if e.Path != "" {
		fmt.Fprintf(&s, ", at %s", e.Path)
	}
	fmt.Fprintf(&s, ": %v", e.Err)
	if e.Hint != "" {
		fmt.Fprintf(&s, " (%s)", e.Hint)
	}
	return s.String()
}

// Unwrap returns Err.
func (e *PositionError) Unwrap() error { return e.Err }

// Explain wraps an error from decoding data in a [*PositionError]. It does so for a [SyntaxError],
// for [io.ErrUnexpectedEOF] where data is cut short, and for an [UnmarshalTypeError] that has a place
// in data. Any other error, nil included, is returned as it is.
//
// Data may be a stream of several values, also for a [LineError], and may be what [Config.Relaxed] accepts.
// A Decoder's Decode counts the offset of an UnmarshalTypeError from the value that it was reading,
// so for that error pass only the value, or use Unmarshal.
func Explain(data []byte, err error) error {
	if _, explained := errors.AsType[*PositionError](err); explained || err == nil {
		return err
	}
	text, start, cause := data, 0, err
	if bad, ok := errors.AsType[*LineError](err); ok {
		text, start = lineOf(data, bad.Line)
		cause = std.Absolute(bad.Err, -int64(start))
	}
	offset, path, hint := locate(text, cause)
	if offset < 0 {
		return err
	}
	before := data[:start+offset]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	return &PositionError{
		Line: 1 + bytes.Count(before, []byte{'\n'}), Column: 1 + utf8.RuneCount(line), Offset: int64(len(before)),
		Path: path, Hint: hint.String(), Err: err,
	}
}

// lineOf returns the text that Lines decodes for a line, and its offset.
func lineOf(data []byte, number int) (text []byte, start int) {
	for line := range bytes.Lines(data) {
		if number--; number == 0 {
			text, skipped := stream.TrimLine(line)
			return text, start + skipped
		}
		start += len(line)
	}
	return nil, start
}

// locate returns the offset of err's cause in data, or a negative one.
func locate(data []byte, err error) (offset int, path string, hint fault.Hint) {
	offset = -1
	if placed, ok := errors.AsType[*fault.Placed](err); ok {
		if data = rules.Relax(data); placed.Offset <= int64(len(data)) {
			offset = int(placed.Offset)
		}
	} else if mismatch, ok := errors.AsType[*UnmarshalTypeError](err); ok {
		data = rules.Relax(data)
		offset = std.LocateMismatch(data, mismatch)
	} else if syntax, ok := errors.AsType[*SyntaxError](err); ok || errors.Is(err, io.ErrUnexpectedEOF) {
		offset, hint = std.LocateSyntax(data, syntax)
		if offset >= 0 && std.LiesBeyond(data, offset, syntax) { // so the settings accepted what is there
			data = rules.Relax(data)
			offset, hint = std.LocateSyntax(data, syntax)
		}
	}
	return offset, fault.PathText(data, offset), hint
}
