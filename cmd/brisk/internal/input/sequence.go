package input

import "bytes"

// A JSON text sequence (RFC 7464) has this byte before each record.
const recordSeparator = 0x1E

// RecordSeparator is the text before each record of a file whose Form is a sequence.
const RecordSeparator = string(rune(recordSeparator))

func (r *Reader) isSeparator(c byte) bool { return c == recordSeparator && r.Form.IsSequence }

// endsInNumber reports whether a sequence ends with a digit of a top-level number. The RFC takes that for a cut one.
func (r *Reader) endsInNumber() bool {
	return r.Form.IsSequence && r.isBare && r.text(r.pos-1, r.pos)[0] <= '9'
}

// recoverInSequence is recover where the end of a bad record need not be guessed.
func (r *Reader) recoverInSequence() error {
	fault := r.describeStop()
	if fault.Lines = 1; r.options.OnBadLine == nil {
		return fault
	}
	r.inValue = false
	end, lineEnds := max(r.record.start, r.base), 0
	for {
		bad, _, found := bytes.Cut(r.text(end, r.end), []byte{recordSeparator})
		if end, lineEnds = end+int64(len(bad)), lineEnds+bytes.Count(bad, []byte{'\n'}); found {
			break
		}
		if r.forget(end); !r.fill() {
			break
		}
	}
	fault.Lines = max(lineEnds, 1)
	return r.passBad(fault, end)
}
