package decode

import (
	"errors"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/scan"
)

// An attempt decodes the first value of a text that nothing has checked, which spares the pass that finds the value's
// end. It gives up at any fault, and wherever the whole input would have to be checked, so no user's function runs.
// The undo log then restores the target.

// errAttempted stands in for the refusal during an attempt.
var errAttempted = errors.New("the end of the value is not known")

// Attempt decodes the first value of text, which may nest so deeply, into what v points to. It returns the value's size,
// or 0 if it gives up. For a call of json/v2, the target is then as after a TryUnmarshal that is not done.
func (s *Settings) Attempt(text []byte, maxDepth int, v any, origin Origin) (size int) {
	t, dst := s.targetOf(v)
	if t == nil || t.plan.callsUser {
		return 0
	}
	d := s.newDecoder(text, len(text), false)
	d.origin, d.depth = origin, maxDepth
	return d.attempt(t, dst)
}

// SmallAttempt is how much text to give to Attempt for a value that is expected to be small. With more, the text behind
// the value would make it count as large.
const SmallAttempt = minInputForKeys - 1

// attempt returns as Attempt does, and releases d.
func (d *decoder) attempt(t *target, dst layout.Pointer) (size int) {
	d.refusal = errAttempted
	size = d.decodeTarget(t, dst)
	if size < 0 || d.faultCount > 0 || startsNumber(d.input, d.valueStart) && !followsElement(d.input, size) {
		d.restoreSaved(t.plan, dst)
		size = 0
	}
	d.refusal = nil
	d.release()
	return size
}

// followsElement reports whether a comma or a closing bracket is next from index i on. Only that shows that a number is whole.
func followsElement(data []byte, i int) bool {
	next := scan.Peek(data, scan.Blanks(data, i))
	return next == ',' || next == ']'
}
