package fault

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// These errors are returned wrapped, with the details.
var (
	ErrLimit          = errors.New("json: limit exceeded")
	ErrDuplicateName  = errors.New("json: duplicate name")
	ErrInvalidUTF8    = errors.New("json: invalid UTF-8")
	ErrUnknownField   = errors.New("json: unknown field")
	ErrRequired       = errors.New("json: required member is missing")
	ErrConstraint     = errors.New("json: broken constraint")
	ErrUnknownVariant = errors.New("json: unknown variant")
)

// Placed is an error with its place. It leaves the library as a json.PositionError.
type Placed struct {
	Offset   int64    // from 0, of the token at fault
	InOutput bool     // it is an error of encoding
	Path     string   // empty at the top level, and where it is not known
	Below    []string // the steps from Offset to a member that is missing
	Hint     Hint     // of a syntax error
	Source   string   // what has returned Err, such as "codec for T"; may be empty
	Err      error

	// These are set as it leaves.
	Public    error // the same each time, since a stream repeats its error
	InputSize int   // of the document, or 0 if that is not known
}

// Error is put together only when it is asked for, and in one pass, since nested codecs make long chains.
func (e *Placed) Error() string {
	var message strings.Builder
	var chain []*Placed
	for inner, ok := e, true; ok; inner, ok = inner.Err.(*Placed) {
		if chain = append(chain, inner); inner.Source != "" {
			fmt.Fprintf(&message, "json: %s: ", inner.Source)
		}
	}
	message.WriteString(chain[len(chain)-1].Err.Error())
	for _, inner := range slices.Backward(chain) {
		switch {
		case !inner.InOutput && inner.Path == "":
			fmt.Fprintf(&message, ", at offset %d", inner.Offset)
		case !inner.InOutput:
			fmt.Fprintf(&message, ", at %s (offset %d)", inner.Path, inner.Offset)
		case inner.Path != "":
			fmt.Fprintf(&message, ", at %s", inner.Path)
		}
	}
	return message.String()
}

func (e *Placed) Unwrap() error { return e.Err }

// MaxListed is the most faults that one call reports.
const MaxListed = 100

// MaxListedPaths is the size of paths, in bytes, past which no further fault is listed. Each fault has a path of its
// own, so a huge name above a hundred faults would otherwise be copied a hundred times.
const MaxListedPaths = 4 << 20

// A List is the faults of a call whose errors are to be placed, in the order found. Each has its offset and
// its words, and the caller that has the whole input adds paths and lines. It is never empty.
type List struct{ Faults []Placed }

// Error returns the words of the first fault. Only a codec sees a List, as the error of a nested call.
func (l *List) Error() string { return l.Faults[0].Err.Error() }

func (l *List) Unwrap() []error {
	causes := make([]error, len(l.Faults))
	for i := range causes {
		causes[i] = l.Faults[i].Err
	}
	return causes
}

// Add appends the error of the value at offset, unless l is full. If that error comes from a nested call
// of a codec, its faults move to l, with the places that they have inside the value.
func (l *List) Add(offset int64, err error, below ...string) {
	inner, isNested := errors.AsType[*List](err)
	if !isNested {
		l.append(Placed{Offset: offset, Below: below, Err: err})
		return
	}
	if parts := Joined(err); parts != nil {
		for _, part := range parts {
			l.Add(offset, part)
		}
		return
	}
	first, others := inner.Faults[0], inner.Faults[1:]
	if err != inner {
		first.Err = err // The codec has added words of its own.
		if len(others) > 0 {
			// Otherwise the others would be causes of the first too, and each level of codecs would double the work of errors.Is.
			inner.Faults = inner.Faults[:1]
		}
	}
	l.append(first)
	l.append(others...)
}

// Joined returns the parts of a result of errors.Join, and nil for any other error, which may have words of its own.
func Joined(err error) []error {
	if joined, ok := err.(interface{ Unwrap() []error }); ok && reflect.TypeOf(err) == reflect.TypeOf(errors.Join(err, err)) {
		return joined.Unwrap()
	}
	return nil
}

func (l *List) append(faults ...Placed) {
	l.Faults = append(l.Faults, faults[:min(len(faults), MaxListed-len(l.Faults))]...)
}
