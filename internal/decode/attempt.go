package decode

import (
	"errors"

	"github.com/briskjson/json/internal/options"
)

// errNotFramed stands in for the refusal during an attempt, so that whatever needs a check of the whole input ends it.
var errNotFramed = errors.New("the end of the value is not known")

// Attempt decodes the container at the start of text into what v points to, and returns its size. That spares a stream
// the pass that finds the container's end. It returns 0 and leaves the target as it was if the container is large, is not
// whole, has any fault, or has to be checked first. No user's function runs.
func (s *Settings) Attempt(text []byte, maxDepth int, v any, choices Choices) (size int) {
	t, dst := s.targetOf(v)
	if t == nil || t.plan.callsUser || s.Has(options.DelegateToV2) {
		return 0
	}
	text = text[:min(len(text), minInputForKeys-1)] // Otherwise the text after a small value would make it count as large.
	d := s.newDecoder(text, len(text), false)
	d.origin, d.depth, d.refusal = Origin{Choices: choices}, maxDepth, errNotFramed
	if size = d.decodeTarget(t, dst); size < 0 || d.faultCount > 0 {
		size = 0
		d.restoreSaved(t.plan, dst)
	}
	d.refusal = nil
	d.release()
	return size
}
