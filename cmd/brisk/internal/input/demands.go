package input

import (
	"errors"
	"fmt"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/rules"
)

// Demands are what a Reader asks of a file besides valid JSON.
type Demands struct {
	One    bool // there is no second value
	Lines  bool // each value has one line to itself
	Strict bool // no object has a name twice
}

// UniqueNames returns the rules of Strict, which keep at most maxSize bytes of names.
func UniqueNames(maxSize int) *rules.Rules {
	r := new(rules.Rules)
	r.Set(options.RejectDuplicateNames, true)
	r.MaxValueSize = maxSize
	return r
}

// surplusCause says why no value may start at pos, or is empty if one may.
func (r *Reader) surplusCause() string {
	switch {
	case r.options.One && r.Values+r.record.values > 0:
		return "a second value starts here; --one demands exactly one"
	case r.options.Lines && r.record.values > 0:
		return "a second value starts on this line; --lines demands one on each"
	}
	return ""
}

// checkNames looks for a duplicate name in the current value, which is valid up to end, and reports whether there is none.
func (r *Reader) checkNames(end int64) bool {
	r.duplicate = r.names.Feed(r.text(r.names.Offset(), end))
	return r.duplicate == nil
}

func (r *Reader) describeDuplicate() *json.PositionError {
	cause := "an object has more names than fit into --max-size, and --strict has to hold them"
	if errors.Is(r.duplicate.Err, fault.ErrDuplicateName) {
		cause = fmt.Sprintf("%s; --strict demands that the names of an object differ", WithoutPackage(r.duplicate.Err))
	}
	return r.describe(r.duplicate.Offset, cause)
}
