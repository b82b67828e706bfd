package json

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/rules"
	"github.com/briskjson/json/internal/stream"
)

// An ErrorMode says how the faults of decoding are reported.
//
// A placed error has the exact place of any fault, and a text that speaks of JSON and names no Go type, so that
// a server can send it to its client. [errors.Is] and [errors.As] still reach the cause. [io.EOF], the errors
// of a reader and an [InvalidUnmarshalError] are no faults of the input, and stay as they are.
type ErrorMode uint8

// The choices for [Config.Errors].
const (
	// ErrorsStandard gives the error that encoding/json gives.
	ErrorsStandard = ErrorMode(options.ErrorsStandard)
	// ErrorsPlaced gives the first fault, as a [*PositionError].
	ErrorsPlaced = ErrorMode(options.ErrorsPlaced)
	// ErrorsAll gives the first 100 faults, as an [ErrorList]. It goes on after every fault but invalid syntax,
	// a limit and the refusal of a Reject setting, each of which is then the only one. The list ends early
	// once the paths in it add up to 4 MiB.
	ErrorsAll = ErrorMode(options.ErrorsAll)
)

// A PositionError is an error with its place in the text. [Config.Errors] and [Explain] make one of any fault
// of the input. The errors of brisk's own settings and codecs are PositionErrors in every mode, also in encoding,
// where the place is that in the output. Under [ErrorsStandard] their line is not worked out, and the text is that of Err.
type PositionError struct {
	Line, Column int    // from 1, or 0 where they are unknown; a column counts characters
	Offset       int64  // from 0, of the byte that is wrong or that starts the unsuitable value or name
	Path         string // of the value there, such as ".items.3.id"; empty at the top level, and where it is unknown
	Hint         string // the likely cause in plain words, such as a trailing comma; often empty
	Err          error
}

// Error returns the place, the text of Err, and the hint.
func (e *PositionError) Error() string {
	if e.Line == 0 {
		return fmt.Sprint(e.Err)
	}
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

// Pointer returns Path as a JSON Pointer (RFC 6901), such as "/items/3/id".
func (e *PositionError) Pointer() string { return path.ToPointer(e.Path) }

// An ErrorList is the faults of one call under [ErrorsAll], in the order found.
type ErrorList []*PositionError

// Error returns the text of each fault, on a line of its own.
func (l ErrorList) Error() string {
	lines := make([]string, len(l))
	for i, err := range l {
		lines[i] = err.Error()
	}
	return strings.Join(lines, "\n")
}

// Unwrap returns the faults, so that [errors.Is] and [errors.As] look at each.
func (l ErrorList) Unwrap() []error {
	errs := make([]error, len(l))
	for i, err := range l {
		errs[i] = err
	}
	return errs
}

// public returns err as a caller gets it: the errors of settings and codecs become PositionErrors.
func public(err error) error {
	if err == nil {
		return nil
	}
	return withoutLine(err, 0)
}

// withoutLine is public for the error of a document of the given size, or 0.
func withoutLine(err error, inputSize int) error {
	placed, isOwn := err.(*fault.Placed)
	if !isOwn { // A method of json/v2 may have wrapped the error of a value that it has passed on.
		if placed, isOwn = errors.AsType[*fault.Placed](err); !isOwn || placed.Public != nil {
			return err
		}
	}
	if placed.Public == nil {
		placed.Public, placed.InputSize = &PositionError{Offset: placed.Offset, Path: placed.Path, Err: err}, inputSize
	}
	return placed.Public
}

// placeAll returns the faults as a's ErrorMode wants them. Locate is asked for their offsets in ascending
// order, so they cost one pass over the input.
func (a *API) placeAll(list *fault.List, locate func(offset int64) path.Place) error {
	faults, all := list.Faults, a.decoding.Errors == options.ErrorsAll
	if !all {
		faults = faults[:1]
	}
	placed := make(ErrorList, len(faults))
	ascending := make([]int, len(faults))
	for i := range ascending {
		ascending[i] = i
	}
	slices.SortFunc(ascending, func(i, j int) int { return cmp.Compare(faults[i].Offset, faults[j].Offset) })
	pathBytes := 0
	for _, i := range ascending {
		if pathBytes > fault.MaxListedPaths && i > 0 {
			continue
		}
		f := &faults[i]
		at := locate(f.Offset)
		where := path.FormatPrintable(slices.Concat(at.Steps, f.Below))
		placed[i] = &PositionError{Line: int(at.Line), Column: int(at.Column), Offset: f.Offset, Path: where, Hint: f.Hint.String(), Err: f.Err}
		pathBytes += len(where)
	}
	if !all {
		return placed[0]
	}
	return slices.DeleteFunc(placed, func(e *PositionError) bool { return e == nil })
}

// faultsIn returns the faults that err lists, or nil if it is no error that waits for its places.
func (a *API) faultsIn(err error) *fault.List {
	if list, ok := err.(*fault.List); ok && a.decoding.Errors != options.ErrorsStandard {
		return list
	}
	return nil
}

// placeIn returns err, with the places of its faults if it is a list of them. Data is the document
// as the caller gave it.
func (a *API) placeIn(data []byte, err error) error {
	return a.placeInLine(stream.Line{Text: data, Number: 1}, err)
}

// placeInLine is placeIn for a document that starts on a line of a stream.
func (a *API) placeInLine(line stream.Line, err error) error {
	list := a.faultsIn(err)
	if list == nil {
		return withoutLine(err, len(line.Text))
	}
	text := line.Text
	if a.decoding.Has(options.Relaxed) {
		text = rules.Relax(text)
	}
	locator := path.NewLocator(text, line.Text, line.Offset)
	return a.placeAll(list, func(offset int64) path.Place {
		at := locator.Place(offset)
		if line.AfterMark {
			at.Column++
		}
		at.Line += int64(line.Number - 1)
		return at
	})
}
