// Package decode stores JSON in Go values, in one pass and by the rules of encoding/json.
//
// Each type has a plan (plan.go) whose function reads one value. All such functions share
// one convention: they get the index of the value's first byte, which is not negative but may lie past the end,
// and return the index after its last byte, or stop. Faults live in the decoder (faults.go), so the hot paths
// pass only that index.
//
// encoding/json checks all the input before it touches the target. To keep that promise in one pass, each
// part of the target is saved when the input first names it, and is restored if the input is refused (undo.go).
// The input is checked as a whole (check.go) only where that does not work, or before a user's function runs.
package decode

import (
	"encoding/json"
	"reflect"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

// stop is the index that ends decoding: the input is refused, or a fault is fatal.
const stop = -1

const (
	// Word-wise paths need some bytes after the token. An input of up to maxPadded bytes would spend
	// much of its time without them, so it is copied and followed by a zero, which is valid nowhere.
	// What lies behind that is loaded, but never accepted.
	maxPadded = 512
	padding   = scan.Slack
)

// A decoder is the state of one call.
type decoder struct {
	data       []byte // what is read: the input or its padded copy
	input      []byte // the caller's bytes up to the end of the value, at the same indexes
	depth      int    // the levels of nesting still allowed
	calledUser bool   // a user's function has seen part of the input or of the target
	origin     Origin

	settings *Settings
	parallel *parallel     // nil unless the call may use workers
	flags    options.Flags // those of settings
	checks
	faults
	v2 v2State
	undoLog
	blocks
	scratch
	lookahead
	marks
	rests
	cut                  int // where the text of UnmarshalPartial ends, and what closes it starts; otherwise 0
	chainAt, chainLength int // the interfaces followed for the value at one index
	counted              int // the bytes that elementsAhead has skimmed

	misses uint // of predictions, across calls

	missing []text.Long // see abridged.go

	padded [maxPadded + padding]byte
}

// Unmarshal decodes the document data into what v points to.
//
// With options.ErrorsStandard, the offsets in the errors of all calls here count from the start of their
// input. Otherwise each fault of the input is returned in a *fault.List, with offsets as in Origin.
func (s *Settings) Unmarshal(data []byte, v any) (err error) {
	_, err = s.unmarshal(data, v, s.Choices(), 0, true)
	return err
}

// UnmarshalBuffer is Unmarshal for bytes that will be overwritten, and that lie at the given offset of
// a stream. Exposed says that a user's function has seen part of them or of the target.
func (s *Settings) UnmarshalBuffer(data []byte, v any, offset int64) (exposed bool, err error) {
	return s.unmarshal(data, v, s.Choices(), offset, false)
}

// unmarshal is for both. IsKept says that the caller keeps data as it is, so that results may point into it.
func (s *Settings) unmarshal(data []byte, v any, choices Choices, offset int64, isKept bool) (exposed bool, err error) {
	t, dst := s.targetOf(v)
	if t == nil {
		if _, err := s.Validate(data); err != nil && !s.Has(options.TargetBeforeSyntax) {
			return false, s.Listed(err, offset)
		}
		return false, &json.InvalidUnmarshalError{Type: reflect.TypeOf(v)}
	}
	if data, err = s.Prepare(data); err != nil {
		return false, s.Listed(err, offset)
	}
	borrows := isKept && s.Strings == options.StringsBorrowed
	if t.plan.kind.isBare() && storeBare(t.plan, data, borrows, dst) {
		return false, nil
	}
	d := s.newDecoder(data, len(data), false)
	d.origin.Choices, d.origin.Offset = choices, offset
	if borrows {
		d.mode = options.StringsBorrowed
	}
	if s.Workers > 1 && isKept { // Lines has workers of its own.
		d.startParallel()
	}
	end := stop
	if len(data) < minProbed || !looksCutShort(data) || d.check() {
		end = d.decodeTarget(t, dst)
	}
	if scan.Blanks(data, end) != len(data) || d.faultCount > 0 {
		_, err = d.failure(t, end, dst)
	}
	return d.release(), err
}

// DecodeChecked decodes window[:end], which is known to be one value that the rules accept, after optional
// blanks. The rest of the window only gives wide loads room. Exposed is as for UnmarshalBuffer.
func (s *Settings) DecodeChecked(window []byte, end int, v any, origin Origin) (exposed bool, err error) {
	exposed, _, err = s.decodeValue(window, end, v, origin, true)
	return exposed, err
}

// DecodeGrammatical is DecodeChecked for a value of which only the grammar has been checked. If it breaks
// a strict rule, the target is untouched and refused is set.
func (s *Settings) DecodeGrammatical(window []byte, end int, v any, origin Origin) (exposed, refused bool, err error) {
	return s.decodeValue(window, end, v, origin, !s.IsStrict())
}

func (s *Settings) decodeValue(window []byte, end int, v any, origin Origin, checked bool) (exposed, refused bool, err error) {
	t, dst := s.targetOf(v)
	if t == nil {
		return false, !checked && s.Check(window[:end]) != nil, &json.InvalidUnmarshalError{Type: reflect.TypeOf(v)}
	}
	d := s.newDecoder(window, end, checked)
	d.origin = origin
	if origin.Mark != NoMark {
		d.setMark(origin.Mark, scan.Blanks(d.input, 0))
	}
	if s.Workers > 1 {
		d.startParallel()
	}
	if end := d.decodeTarget(t, dst); end < 0 || d.faultCount > 0 {
		refused, err = d.failure(t, end, dst)
	}
	return d.release(), refused, err
}

func (s *Settings) newDecoder(window []byte, end int, checked bool) *decoder {
	d, _ := s.decoders.Get().(*decoder)
	if d == nil {
		d = &decoder{settings: s, flags: s.Flags()}
	}
	d.data, d.input = window, window[:end]
	if end <= maxPadded && len(window) < end+headSize {
		d.data = d.padded[:end+padding]
		copy(d.data, d.input)
		d.padded[end] = 0
	}
	d.depth, d.mode = s.Depth(), s.copyingMode()
	d.inputEnd, d.calledUser, d.blamedAt, d.chainAt, d.existingAt = end, false, -1, -1, -1
	d.checked, d.resumeAt, d.counted, d.marks = checked, 0, 0, noMarks
	d.rejectsNames = !checked && d.flags.Has(options.RejectDuplicateNames)
	d.rejectsUTF8 = !checked && d.flags.Has(options.RejectInvalidUTF8)
	return d
}

// release returns d to the pool without any reference to the caller's data, and reports whether a user's
// function has run. A decoder that a panic has passed through never gets here, so its half-used scratch
// memory is simply dropped.
func (d *decoder) release() (calledUser bool) {
	calledUser = d.calledUser
	if d.parallel != nil {
		d.endParallel()
	}
	// While the collector marks, each store of a pointer costs a call, so only those that are set are cleared.
	d.data, d.input = nil, nil
	if d.missing != nil || d.origin.Index != nil || d.origin.Passed != nil {
		d.missing, d.origin.Index, d.origin.Passed = nil, nil, nil
	}
	d.forgetBlocks()
	d.forgetSaved()
	if d.knowsKeys {
		d.forgetKeys()
	}
	if d.restsMet != nil || d.membersMerged > 0 {
		d.rests = rests{}
	}
	if d.passed > 0 {
		d.lookahead = lookahead{}
	}
	if d.faultCount > 0 || d.refusal != nil {
		d.faults, d.refusal = faults{}, nil
	}
	if d.v2.hasBegun {
		d.endCoder()
	}
	if d.strict == nil && d.scratchSize <= maxScratchSize || d.strict != nil && d.scratchSize+d.strict.reset() <= maxScratchSize {
		d.settings.decoders.Put(d)
	}
	return calledUser
}

func (d *decoder) decodeTarget(t *target, dst layout.Pointer) int {
	i := scan.Blanks(d.input, 0)
	d.valueStart, d.targetAt = i, -1
	switch {
	case d.checked:
	case t.plan.kind == kindStruct:
		d.existingAt, d.targetAt = i, i
	case !d.save(t.plan, i, dst):
		return stop
	}
	end := t.plan.decode(d, t.plan, i, dst)
	d.blameHolder(i, t.pointerType)
	return end
}

// failure returns the error of a call that has a fault, or whose value ended at index end, which is not
// the end of the input. If the input is refused, it restores the target.
func (d *decoder) failure(t *target, end int, dst layout.Pointer) (refused bool, err error) {
	if scan.Blanks(d.input, end) == len(d.input) || d.accepts(end) {
		return false, d.faultError(t)
	}
	d.restoreSaved(t.plan, dst)
	return true, d.settings.Listed(d.refusal, d.origin.Offset)
}

// The first four bytes of each literal, as a word.
const (
	nullWord = 'n' | 'u'<<8 | 'l'<<16 | 'l'<<24
	trueWord = 't' | 'r'<<8 | 'u'<<16 | 'e'<<24
	falsWord = 'f' | 'a'<<8 | 'l'<<16 | 's'<<24
)

// peekWord returns the four bytes at i, which is not negative, or 0 if there are fewer.
func peekWord(data []byte, i int) uint32 {
	if i+4 <= len(data) {
		return layout.Load32(data, i)
	}
	return 0
}

// open passes the opening bracket at i, and the closing one too if the container is empty.
// Otherwise more is set, and next is the index of the first member or element.
func (d *decoder) open(i int, closer byte) (next int, more bool) {
	if d.depth == 0 {
		return stop, false
	}
	i = scan.Blanks(d.data, i+1)
	if scan.Peek(d.data, i) == closer {
		return i + 1, false
	}
	d.depth--
	return i, true
}

// advance passes what follows the member or element from start to end: a comma, and then more is set,
// or the closing bracket.
func (d *decoder) advance(start, end int, closer byte) (next int, more bool) {
	data := d.data
	i := scan.Blanks(data, end)
	switch scan.Peek(data, i) {
	case ',':
		return scan.Blanks(data, i+1), true
	case closer:
		d.depth++
		return i + 1, false
	}
	return d.stopInside(start, end, closer), false
}

// colon passes the colon after a name that ends at i, and returns the index of the member's value.
func (d *decoder) colon(i int) int {
	data := d.data
	if i = scan.Blanks(data, i); scan.Peek(data, i) != ':' {
		return stop
	}
	return scan.Blanks(data, i+1)
}
