package std

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/path"
)

// A Renderer turns the faults of one call into errors. Faults in ascending order cost one pass over the input.
type Renderer struct {
	Input []byte
	Root  reflect.Type // what the target points to
	Flags options.Flags

	// The faults lie in the value that starts at this index of Input, and has this path.
	Start  int
	Around []string

	PathBytes int // the size of the paths that have been put into errors so far

	tracker path.Tracker
}

// V1Error returns the error that encoding/json gives for f.
func (r *Renderer) V1Error(f *fault.Fault) error {
	err := r.bare(f)
	if mismatch, ok := err.(*json.UnmarshalTypeError); ok && mismatch != nil && f.Struct != nil {
		fields := slices.Clone(f.Fields)
		slices.Reverse(fields)
		if r.Flags.Has(options.BareFieldPath) {
			mismatch.Field = ""
		}
		mismatch.Struct, mismatch.Field = f.Struct.Name(), joinFields(fields, mismatch.Field)
	}
	return err
}

// Worded returns an error that describes f in terms of JSON, and wraps the standard one.
func (r *Renderer) Worded(f *fault.Fault) error {
	switch f.Code {
	case fault.UnknownField:
		return fault.Reword(f.Words(r.Input), fault.ErrUnknownField)
	case fault.MissingMember, fault.UnknownVariant, fault.CheckFailed:
		return fault.Reword(f.Words(r.Input), causeOf(f))
	case fault.CodecFailed:
		return reworded(f.Cause, f.Cause)
	case fault.MethodFailed, fault.TextMethodFailed, fault.FromMethodFailed:
		return reworded(f.Cause, r.V1Error(f))
	}
	return fault.Reword(f.Words(r.Input), r.V1Error(f))
}

// reworded returns the error of a user's function, in terms of JSON if it is a mismatch of types that the
// function has merely passed on.
func reworded(cause, standard error) error {
	mismatch, ok := standard.(*json.UnmarshalTypeError)
	if !ok || mismatch == nil {
		return cause
	}
	if own := errors.Unwrap(standard); own != nil && !errors.Is(own, strconv.ErrRange) && !errors.Is(own, strconv.ErrSyntax) {
		return fault.Reword(own.Error(), standard, cause) // json/v2 has only added the Go type to these words.
	}
	return fault.Reword(fault.Mismatch(mismatch.Type, mismatch.Value), standard, cause)
}

// bare is V1Error without the fields that f lists.
func (r *Renderer) bare(f *fault.Fault) error {
	withPath := r.Flags.Has(options.TypeErrorsWithPath)
	kind := fault.KindName(r.Input[f.Offset])
	switch f.Code {
	case fault.WrongKind, fault.NotObject:
		return r.mismatch(f, kind, r.tokenEnd(f), f.Cause)
	case fault.WrongKindForText:
		return r.mismatch(f, kind, r.tokenEnd(f), errors.New("JSON value must be string type"))
	case fault.WrongKindForNumber:
		if withPath {
			return &json.UnmarshalTypeError{Value: kind, Type: f.Type} // a method's error has no place
		}
		return r.mismatch(f, kind, r.tokenEnd(f), nil)
	case fault.NilInterface:
		return r.mismatch(f, kind, f.Offset, nil)
	case fault.InterfaceKey:
		ofMap := *f
		ofMap.Offset--
		return r.mismatch(&ofMap, kind, f.Offset, nil)
	case fault.UnfitNumber:
		return r.mismatch(f, "number "+r.text(f), f.End, nil)
	case fault.OverflowInAny:
		if withPath {
			return r.mismatch(f, "number "+r.text(f), f.End, nil)
		}
		return r.mismatch(f, "number "+r.text(f), f.End+1, nil)
	case fault.BadQuotedNumber:
		return r.mismatch(f, "number "+f.Literal, f.End, nil)
	case fault.BadIntegerKey:
		return r.mismatch(f, "number "+f.Literal, f.Offset+1, nil)
	case fault.BadQuotedBool:
		return r.mismatch(f, "string "+r.text(f), f.End, strconv.ErrSyntax)
	case fault.BadQuotedString:
		return r.mismatch(f, kind, f.End, f.Cause)
	case fault.BadQuotedLiteral:
		return fmt.Errorf("json: invalid use of ,string struct tag, trying to unmarshal %q into %v", f.Literal, f.Type)
	case fault.NotQuoted:
		if r.Flags.Has(options.QuoteByType) {
			return r.mismatch(f, kind, r.tokenEnd(f), nil)
		}
		return fmt.Errorf("json: invalid use of ,string struct tag, trying to unmarshal unquoted value into %v", f.Type)
	case fault.BadNumberText:
		if !withPath {
			return fmt.Errorf("json: invalid number literal, trying to unmarshal %q into Number", f.Literal)
		}
		err := &json.UnmarshalTypeError{Value: "string " + f.Literal, Type: f.Type}
		setCause(err, strconv.ErrSyntax)
		return err
	case fault.BadBase64:
		if withPath {
			return r.mismatch(f, kind, f.End, f.Cause)
		}
	case fault.UnknownField:
		return fmt.Errorf("json: unknown field %q", f.Literal)
	case fault.UnexportedPointer:
		if withPath {
			return r.mismatch(f, kind, f.Offset, errors.New("cannot set embedded pointer to unexported struct type"))
		}
		return fmt.Errorf("json: cannot set embedded pointer to unexported struct: %v", f.Type)
	case fault.RestNotObject:
		return r.mismatch(f, kind, f.End, errors.New("embedded raw value must be a JSON object"))
	case fault.MethodFailed, fault.TextMethodFailed, fault.FromMethodFailed:
		return r.methodError(f)
	case fault.MissingMember, fault.UnknownVariant, fault.CheckFailed:
		return &fault.Placed{
			Offset: int64(f.Offset), Path: path.Format(append(r.steps(f.Offset), f.Below()...)), Below: f.Below(),
			Err: fault.Reword("json: "+f.Words(r.Input), causeOf(f)),
		}
	case fault.CodecFailed:
		return &fault.Placed{Offset: int64(f.Offset), Path: path.Format(r.steps(f.Offset)), Source: "codec for " + f.Type.String(), Err: f.Cause}
	}
	return f.Cause
}

// causeOf returns the error that errors.Is finds in a fault that encoding/json does not know.
func causeOf(f *fault.Fault) error {
	switch f.Code {
	case fault.MissingMember:
		return fault.ErrRequired
	case fault.UnknownVariant:
		return fault.ErrUnknownVariant
	}
	return f.Cause
}

func (r *Renderer) text(f *fault.Fault) string { return string(r.Input[f.Offset:f.End]) }

// tokenEnd returns the end of the first token of f's value.
func (r *Renderer) tokenEnd(f *fault.Fault) int {
	if r.Input[f.Offset]|0x20 == '{' {
		return f.Offset + 1
	}
	return f.End
}

func (r *Renderer) steps(offset int) []string {
	r.tracker.NoLines = true
	return slices.Concat(r.Around, r.tracker.Steps(r.tracker.MoveTo(r.Input[r.Start:], offset-r.Start)))
}

func (r *Renderer) mismatch(f *fault.Fault, value string, offset int, cause error) error {
	err := &json.UnmarshalTypeError{Value: value, Type: f.Type, Offset: int64(offset)}
	if r.Flags.Has(options.TypeErrorsWithPath) {
		setCause(err, cause)
		r.prependPath(err, f.Offset)
	}
	return err
}

// prependPath puts the path of the value at offset before the one that err has.
func (r *Renderer) prependPath(err *json.UnmarshalTypeError, offset int) {
	if steps := r.steps(offset); len(steps) > 0 {
		err.Struct, err.Field = r.Root.Name(), joinFields([]string{dottedPointer(steps)}, err.Field)
		r.PathBytes += len(err.Field)
	}
}

// dottedPointer writes steps as the Field of an UnmarshalTypeError has them with options.TypeErrorsWithPath.
func dottedPointer(steps []string) string {
	return strings.ReplaceAll(strings.TrimPrefix(path.Pointer(steps), "/"), "/", ".")
}

func joinFields(outer []string, inner string) string {
	if inner != "" {
		outer = append(outer, inner)
	}
	return strings.Join(outer, ".")
}

// methodError returns what becomes of a method's error. The encoding/json that is built on json/v2
// rewrites some of them.
func (r *Renderer) methodError(f *fault.Fault) error {
	err := f.Cause
	if r.Flags.Has(options.ContinueAfterErrors) {
		err = restate(f)
	}
	if truncated, ok := err.(*json.SyntaxError); ok && f.Cause == io.EOF {
		truncated.Offset = int64(len(r.Input))
	}
	if mismatch, ok := err.(*json.UnmarshalTypeError); ok && mismatch != nil && namesOtherRoot(f, mismatch) {
		mismatch.Struct = r.Root.Name()
	}
	return err
}

// namesOtherRoot reports whether json/v2 has taken a stand-in, or a single value that was left to it, for the root.
func namesOtherRoot(f *fault.Fault, err *json.UnmarshalTypeError) bool {
	if isSemantic(f.Cause) {
		return err.Struct != ""
	}
	return f.Code == fault.FromMethodFailed && f.Type != nil && err.Struct == f.Type.Name() && err.Field != ""
}

// restate has encoding/json meet the error of f's method, to see what it makes of it.
func restate(f *fault.Fault) error {
	if f.Code == fault.TextMethodFailed {
		return json.Unmarshal([]byte(`""`), &FailedUnmarshalText{f.Cause})
	}
	return json.Unmarshal([]byte(`""`), &FailedUnmarshalJSON{f.Cause})
}

// These stand-ins repeat the error of an unmarshal method.
type (
	// FailedUnmarshalJSON is for UnmarshalJSON and UnmarshalJSONFrom.
	FailedUnmarshalJSON struct{ Err error }
	// FailedUnmarshalText is for UnmarshalText.
	FailedUnmarshalText struct{ Err error }
)

// UnmarshalJSON returns the saved error.
func (f *FailedUnmarshalJSON) UnmarshalJSON([]byte) error { return f.Err }

// UnmarshalText returns the saved error.
func (f *FailedUnmarshalText) UnmarshalText([]byte) error { return f.Err }

// RefusesQuotedString reports whether and why encoding/json refuses the JSON string quoted for a string field
// with the "string" option, under options.QuoteByType.
func RefusesQuotedString(quoted []byte) (refused bool, cause error) {
	var standIn struct {
		S string `json:",string"`
	}
	err := json.Unmarshal(slices.Concat([]byte(`{"S":`), quoted, []byte(`}`)), &standIn)
	return err != nil, errors.Unwrap(err)
}
