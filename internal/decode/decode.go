// Package decode stores JSON in Go values, in one pass and by the rules of encoding/json.
//
// Each type has an immutable plan (plan.go) whose function reads one value. All such functions share
// one convention: they get the index of the value's first byte, which is not negative but may lie past the end,
// and return the index after its last byte, or stop. Errors live in the decoder (errors.go), so the hot paths
// pass only that index.
//
// encoding/json checks all the input before it touches the target. To keep that promise in one pass,
// a zero target is decoded directly and zeroed again on a syntax error (target.go), and a small one is
// backed up (backup.go). The input is checked first only for other targets, or just before a user's method runs.
package decode

import (
	"encoding/json"
	"reflect"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
)

// stop is the index that ends decoding: the input is invalid, or an error is fatal.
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
	data    []byte // what is read: the input or its padded copy
	input   []byte // the caller's bytes up to the end of the value, at the same indexes
	depth   int    // the levels of nesting still allowed
	checked bool   // the input is known to be valid
	lent    bool   // a user's function has seen part of the input or of the target
	borrows bool   // results may point into the input
	Options

	settings *Settings
	errorState
	blocks
	scratch
	chainAt, chainLength int // the interfaces followed for the value at one index

	backup backup
	padded [maxPadded + padding]byte
}

// Unmarshal decodes the document data into what v points to.
func (s *Settings) Unmarshal(data []byte, v any) error {
	_, err := s.unmarshal(data, v, s.Strings == Borrowed)
	return err
}

// UnmarshalBuffer is Unmarshal for bytes that will be overwritten. Lent says that a user's function
// has seen part of them or of the target.
func (s *Settings) UnmarshalBuffer(data []byte, v any) (lent bool, err error) {
	return s.unmarshal(data, v, false)
}

func (s *Settings) unmarshal(data []byte, v any, borrows bool) (lent bool, err error) {
	t, dst := s.targetOf(v)
	if t == nil {
		if _, err := s.Rules.Validate(data); err != nil && !options.Toolchain.Has(options.TargetBeforeSyntax) {
			return false, err
		}
		return false, &json.InvalidUnmarshalError{Type: reflect.TypeOf(v)}
	}
	strict := s.Rules.IsStrict()
	if strict {
		data, err = s.Rules.Validate(data)
	} else {
		data, err = s.Rules.Prepare(data)
	}
	if err != nil {
		return false, err
	}
	d := s.newDecoder(data, len(data), s.Options)
	d.checked, d.borrows = strict, borrows
	d.separate = d.separate || d.borrows
	if !d.checked && !t.isZero(dst) && !d.backup.save(t.backup, dst) && !d.check() {
		d.release()
		return false, s.Rules.Refusal(data)
	}
	end := d.decodeTarget(t, scan.Blanks(data, 0), dst)
	switch {
	case scan.Blanks(data, end) != len(data) && !d.check():
		if d.backup.plan != nil {
			d.backup.restore(dst)
		} else {
			t.zero(dst) // no other target is touched before the input is checked
		}
		err = s.Rules.Refusal(data)
	case d.err != nil || end < 0:
		err = d.finishError(t)
	}
	lent = d.lent
	d.release()
	return lent, err
}

// DecodeChecked decodes window[:end], which is known to be one valid value after optional blanks.
// The rest of the window only gives wide loads room. Lent is as for UnmarshalBuffer.
func (s *Settings) DecodeChecked(window []byte, end int, v any, chosen Options) (lent bool, err error) {
	t, dst := s.targetOf(v)
	if t == nil {
		return false, &json.InvalidUnmarshalError{Type: reflect.TypeOf(v)}
	}
	d := s.newDecoder(window, end, chosen)
	d.checked, d.borrows = true, false
	if d.decodeTarget(t, scan.Blanks(window, 0), dst) < 0 || d.err != nil {
		err = d.finishError(t)
	}
	lent = d.lent
	d.release()
	return lent, err
}

func (s *Settings) newDecoder(window []byte, end int, chosen Options) *decoder {
	d, _ := s.decoders.Get().(*decoder)
	if d == nil {
		d = &decoder{settings: s}
	}
	d.data, d.input = window, window[:end]
	if end <= maxPadded && len(window) < end+headSize {
		d.data = d.padded[:end+padding]
		copy(d.data, d.input)
		d.padded[end] = 0
	}
	d.depth, d.Options, d.separate = s.Rules.Depth(), chosen, s.Strings == Separate
	d.inputEnd, d.lent, d.errAt, d.chainAt = end, false, -1, -1
	return d
}

// release returns d to the pool without any reference to the caller's data. A decoder that a panic
// has passed through never gets here, so its half-used scratch memory is simply dropped.
func (d *decoder) release() {
	d.data, d.input, d.blocks = nil, nil, blocks{}
	d.backup.discard()
	if d.errors > 0 {
		d.errorState = errorState{}
	}
	if d.scratchSize <= maxScratchSize {
		d.settings.decoders.Put(d)
	}
}

func (d *decoder) decodeTarget(t *target, i int, dst layout.Pointer) int {
	end := t.plan.decode(d, t.plan, i, dst)
	d.blameHolder(i, t.pointerType)
	return end
}

// check reports whether the whole input is valid.
func (d *decoder) check() bool {
	if !d.checked {
		end := scan.Value(d.data, scan.Blanks(d.input, 0), d.settings.Rules.Depth())
		d.checked = scan.Blanks(d.input, end) == len(d.input)
	}
	return d.checked
}

// skip checks the value at i and returns its end.
func (d *decoder) skip(i int) int { return scan.Value(d.data, i, d.depth) }

// peek returns data[i], or 0, which starts no token, if i is out of range.
func peek(data []byte, i int) byte {
	if uint(i) < uint(len(data)) {
		return data[i]
	}
	return 0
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
	if peek(d.data, i) == closer {
		return i + 1, false
	}
	d.depth--
	return i, true
}

// advance passes what follows a member or an element that ends at i: a comma, and then more is set,
// or the closing bracket.
func (d *decoder) advance(i int, closer byte) (next int, more bool) {
	data := d.data
	i = scan.Blanks(data, i)
	switch peek(data, i) {
	case ',':
		return scan.Blanks(data, i+1), true
	case closer:
		d.depth++
		return i + 1, false
	}
	return stop, false
}

// colon passes the colon after a name that ends at i, and returns the index of the member's value.
func (d *decoder) colon(i int) int {
	data := d.data
	if i = scan.Blanks(data, i); peek(data, i) != ':' {
		return stop
	}
	return scan.Blanks(data, i+1)
}
