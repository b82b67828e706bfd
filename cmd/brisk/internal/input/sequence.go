package input

import "bytes"

// A JSON text sequence (RFC 7464) has this byte before each record.
const recordSeparator = 0x1E

// RecordSeparator is the text before each record of a file whose Form is a sequence.
const RecordSeparator = string(rune(recordSeparator))

func (r *Reader) isSeparator(c byte) bool { return c == recordSeparator && r.Form.IsSequence }

// mayBeCut reports whether the text so far ends in a top-level number or literal of a sequence.
// The RFC takes that for a cut one, until a blank follows.
func (r *Reader) mayBeCut() bool { return r.Form.IsSequence && r.isBare }

// recoverInSequence is recover where the end of a bad record need not be guessed.
func (r *Reader) recoverInSequence() error {
	fault := r.describeStop()
	DetailOf(fault).Lines = 1
	if r.options.OnBadLine == nil {
		return fault
	}
	r.inValue = false
	end, lineEnds := max(r.record.start, r.base), 0
	for {
		bad, _, found := bytes.Cut(r.text(end, r.end), []byte{recordSeparator})
		end, lineEnds = end+int64(len(bad)), lineEnds+bytes.Count(bad, []byte{'\n'})
		if found {
			break
		}
		r.forget(end)
		if !r.fill() {
			break
		}
	}
	DetailOf(fault).Lines = max(lineEnds, 1)
	return r.passBad(fault, end)
}
