package json

import (
	"bytes"
	"errors"
	"io"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/rules"
	"github.com/briskjson/json/internal/std"
	"github.com/briskjson/json/internal/stream"
)

// Explain wraps an error from decoding data in a [*PositionError]. It does so for a [SyntaxError],
// for [io.ErrUnexpectedEOF] where data is cut short, for an [UnmarshalTypeError], and for a PositionError
// without a line. Any other error, nil included, is returned as it is. So is one that data does not agree with,
// as when a method has passed it on from a call of its own. [Config.Errors] places every fault.
//
// Data may be a stream of several values, also for a [LineError], and may be what [Config.Relaxed] accepts.
// A Decoder's Decode counts the offset of an UnmarshalTypeError from the value that it was reading,
// so for that error pass only the value, or use Unmarshal.
func Explain(data []byte, err error) error {
	if at, ok := errors.AsType[*PositionError](err); err == nil || ok && at.Line > 0 {
		return err
	}
	text, start, cause := data, 0, err
	if bad, ok := errors.AsType[*LineError](err); ok {
		text, start = lineOf(data, bad.Line)
		cause = bad.Err
		if at, ok := cause.(*PositionError); ok {
			cause = at.Err
		}
		cause = std.Absolute(cause, -int64(start))
	}
	offset, steps, hint := locate(text, cause)
	if offset < 0 {
		return err
	}
	lines := path.Tracker{NoPath: true}
	lines.MoveTo(data, start+offset)
	line, column := lines.Position()
	return &PositionError{Line: int(line), Column: int(column), Offset: int64(start + offset), Path: path.Format(steps), Hint: hint.String(), Err: err}
}

// lineOf returns the text that Lines decodes for a line, and its offset.
func lineOf(data []byte, number int) (text []byte, start int) {
	for line := range bytes.Lines(data) {
		number--
		if number == 0 {
			text, skipped := stream.TrimLine(line)
			return text, start + skipped
		}
		start += len(line)
	}
	return nil, start
}

// locate returns the offset of err's cause in data, or a negative one.
func locate(data []byte, err error) (offset int, steps []string, hint fault.Hint) {
	offset = -1
	if placed, ok := errors.AsType[*fault.Placed](err); ok {
		// At a limit, reading may have stopped before the end.
		isOfData := !placed.InOutput && (placed.InputSize == 0 || placed.InputSize == len(data) || errors.Is(placed, ErrLimit))
		if data = rules.Relax(data); isOfData && 0 <= placed.Offset && placed.Offset <= int64(len(data)) {
			return int(placed.Offset), append(path.StepsAt(data, int(placed.Offset)), placed.Below...), fault.NoHint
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
		if syntax != nil && 0 <= offset && offset < len(data) && !std.Quotes(syntax, data[offset]) {
			offset = -1
		}
	}
	return offset, path.StepsAt(data, offset), hint
}
