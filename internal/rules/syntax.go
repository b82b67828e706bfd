package rules

import (
	"cmp"
	"encoding/json"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/std"
)

// maxRescanned is the most input that is first checked in the way that is fastest for small values but
// finds no place, and so is read again if it is invalid.
const maxRescanned = 4 << 10

// CheckGrammar returns the error for the prepared text window[:end], unless it is one value that is not
// too deep. The rest of the window only gives wide loads room.
func (r *Rules) CheckGrammar(window []byte, end int) error {
	if end <= maxRescanned && r.endsValue(window, end) {
		return nil
	}
	return r.findRefusal(window[:end])
}

func (r *Rules) endsValue(window []byte, end int) bool {
	return scan.Blanks(window[:end], scan.Value(window, scan.Blanks(window[:end], 0), r.Depth())) == end
}

// Refusal returns the error for a document that the grammar refused.
func (r *Rules) Refusal(data []byte) error {
	return cmp.Or(r.findRefusal(data), std.ErrDisagreement)
}

func (r *Rules) findRefusal(data []byte) error {
	var v scan.Validator
	v.Reset(r.Depth())
	n, status := v.Scan(data)
	switch {
	case status == scan.Done, status == scan.More && v.Finish():
		return r.RefusalAfter(data, n)
	case status == scan.More || !v.TooDeep(data[n]):
		return r.syntaxError(&v, data, n)
	case r.MaxDepth > 0:
		return r.TooDeep(int64(n))
	}
	return r.Placed(std.Syntax(data[:n+1]), int64(n), fault.NoHint)
}

// RefusalAfter is Refusal for a document that has a whole valid value before index i, and is read only from there on.
// The result is nil if just blanks follow.
func (r *Rules) RefusalAfter(data []byte, i int) error {
	i = scan.Blanks(data, i)
	if i == len(data) {
		return nil
	}
	var v scan.Validator
	v.Resume(scan.AfterValue(0), 0)
	return r.syntaxError(&v, data, i)
}

// RefusalInside is Refusal for a document that is valid up to a point at index i, and is read only from there on.
// The container there may be depth levels deep. The result is nil if the fault is not inside it, or is one of depth.
func (r *Rules) RefusalInside(at scan.Point, data []byte, i, depth int) error {
	var v scan.Validator
	v.Resume(at, depth)
	n, status := v.Scan(data[i:])
	i += n
	if status == scan.Done || status == scan.Bad && v.TooDeep(data[i]) {
		return nil
	}
	return r.syntaxError(&v, data, i)
}

// syntaxError returns the error for the byte or the end at data[i], where v has stopped.
func (r *Rules) syntaxError(v *scan.Validator, data []byte, i int) error {
	err := std.SyntaxAt(v.StandIn(data[:i]), data, i)
	if !r.WantsHints() {
		return err
	}
	hint := fault.HintCutShort
	switch {
	case i < len(data) && v.Expects() == scan.ExpectsNothing:
		hint = fault.HintAt(data, i, false, fault.HintSecondValue)
	case i < len(data):
		hint = fault.HintAt(data, i, v.Expects() == scan.ExpectsQuote, fault.NoHint)
	case v.Expects() == scan.ExpectsValue && v.Depth() == 0:
		hint = fault.HintEmpty
	}
	return r.Placed(err, int64(i), hint)
}

// WantsHints reports whether Placed looks at its hint.
func (r *Rules) WantsHints() bool {
	return r.Errors != options.ErrorsStandard || r.Has(options.Relaxed)
}

// Placed returns a syntax error with the offset of its cause if errors are to be placed, and otherwise as it is.
// The refusal of a comment is a setting's own error, and so has its place and its cause in every mode.
func (r *Rules) Placed(err error, offset int64, hint fault.Hint) error {
	switch {
	case r.Errors != options.ErrorsStandard:
		return &fault.Placed{Offset: offset, Hint: hint, Err: err}
	case hint == fault.HintLineEnd:
		return &fault.Placed{Offset: offset, Err: fault.Reword("json: "+hint.String(), err)}
	}
	return err
}

// Mismatched returns the error for the value at offset, which a caller has found to be of the wrong kind,
// as the options want it.
func (r *Rules) Mismatched(err *json.UnmarshalTypeError, offset int64) error {
	if r.Errors == options.ErrorsStandard {
		return err
	}
	return &fault.Placed{Offset: offset, Err: fault.Reword(fault.Mismatch(err.Type, err.Value), err)}
}
