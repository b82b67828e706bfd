package input

import (
	"bytes"
	"slices"

	"github.com/briskjson/json"
)

// Valid text needs no telling apart: one value, many values and JSON Lines are all read alike. After a
// fault it matters. In a file of lines the next line is a fresh start, while in a document that spans lines
// it is a fragment, which may look like a record. So reading goes on only in a file of lines (layout.go),
// and there after the lines that belong to the bad record (bad_record.go).

// reach is how far back and ahead of a fault lines are looked at.
const reach = 4 << 20

// recover reports the fault at pos, and returns it unless reading can go on.
func (r *Reader) recover() error {
	switch {
	case r.stop == atSurplus && r.options.One:
		return r.describeStop()
	case r.Form.IsSequence:
		return r.recoverInSequence()
	}
	second := r.record.second
	if second != 0 && (r.pos-second >= reach || second <= r.base || second <= r.value) {
		return r.describeStop()
	}
	var fault *json.PositionError
	var lineStart int64 // of the fault, if that is not in the first line
	if second != 0 {
		lineStart = second + int64(bytes.LastIndexByte(r.text(second, r.pos), '\n')+1)
	} else {
		fault = r.describeStop()
		if r.options.OnBadLine == nil { // only advice depends on the layout, which is not worth waiting for
			if r.layout.isLines() || bytes.Contains(r.text(r.pos, r.end), []byte("\n{\"")) {
				DetailOf(fault).Lines = 1
			}
			return fault
		}
		second = r.passLine()
	}
	bad := r.newBadLine(second)
	end, ok := int64(0), r.options.Lines || r.layout.isLines() || r.looksLikeLines(bad)
	if ok {
		end, ok = r.endOfBad(bad)
	}
	switch {
	case fault != nil:
	case r.stop == atLineEnd:
		fault = r.describeCut(second)
	case ok && end <= r.pos:
		fault = r.describeCut(end)
	default:
		fault = r.describeStop()
	}
	if !ok {
		return fault
	}
	DetailOf(fault).Lines = 1 + countLines(r.text(second, end))
	r.layout.swallowedTo = max(r.layout.swallowedTo, lineStart)
	return r.passBad(fault, end)
}

// passBad reports a bad record and moves to its end, or else returns its fault.
func (r *Reader) passBad(fault *json.PositionError, end int64) error {
	if _, hides := slices.BinarySearch(r.hidden, end); hides {
		DetailOf(fault).Cause += "; a /* here hides the lines after it, so reading cannot go on with --relaxed"
		DetailOf(fault).Lines = 0
		return fault
	}
	if r.options.OnBadLine == nil {
		return fault
	}
	r.options.OnBadLine(fault)
	r.layout.hadBad = true
	r.resume(end)
	return nil
}

// noteHidden records a line that ends inside a comment. If that line is bad, the comment may be none, as in "Accept: */*".
func (r *Reader) noteHidden(next int64) {
	for len(r.hidden) > 0 && r.hidden[0] < r.base {
		r.hidden = r.hidden[1:]
	}
	r.hidden = append(r.hidden, next)
}

// passLine returns the offset after the line of pos, of which it keeps only the end if it is long.
func (r *Reader) passLine() int64 {
	r.inValue = false
	for from := r.pos; ; {
		line, next := r.lineAt(from, from+readSize)
		if bytes.HasSuffix(line, []byte{'\n'}) || r.isEnd(next) {
			return next
		}
		from = next
		if from-r.record.start >= reach {
			r.forget(from)
		}
	}
}
