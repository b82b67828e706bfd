package input

import (
	"github.com/briskjson/json/internal/scan"
)

// In a file of lines, a bad record is its first line and the fragments after it, up to the next record.
// A line that is exactly one object is always a record, unless it is indented inside a broken value that
// a line has opened with its first character. An array or a scalar says less, since a stack trace or the
// inside of a value has such lines too: see line.startsRecord.

// A badLine is the first line of a bad record.
type badLine struct {
	record
	next        int64 // where the line after it starts
	last        byte  // the last byte that is no blank
	opensValue  bool
	isProse     bool
	mayContinue bool // the lines after it may belong to it
}

// newBadLine describes the first line of the current record, which ends at next.
func (r *Reader) newBadLine(next int64) badLine {
	text, _ := trimBlanks(r.text(max(r.record.start, r.base), next))
	bad := badLine{record: r.record, next: next, last: lastOf(text)}
	if r.record.start < r.base { // the line is so long that its start has left the window
		bad.opensValue, bad.mayContinue = scan.IsOpener(bad.first), true
	} else if len(text) > 0 {
		bad.opensValue, bad.isProse = opensValue(text), isProse(text)
		bad.mayContinue = bad.opensValue || leadsOn(bad.last) || startsWithName(text)
	}
	return bad
}

// endOfBad returns where the bad record ends, or false if that lies beyond reach.
func (r *Reader) endOfBad(bad badLine) (end int64, ok bool) {
	end = bad.next
	if !bad.mayContinue || end < r.layout.plainTo {
		return end, true
	}
	seen := end
	value := brokenValue{isOpen: bad.opensValue, indent: bad.indent}
	for l := range r.linesAfter(bad) {
		isInside, isObject := value.pass(l), l.isObject()
		if isObject && !isInside || !isObject && l.startsRecord(end > bad.next) {
			r.layout.plainTo = l.start
			return end, true
		}
		seen = l.next
		if isObject || l.isFragment() {
			end = l.next
		}
	}
	r.layout.plainTo = seen
	return end, end == bad.next || r.err != nil && r.end-bad.next < reach
}

// A brokenValue follows, by indentation, an array or object that a line of a bad record has opened.
// Its brackets cannot be trusted.
type brokenValue struct {
	isOpen      bool
	indent      int64 // of the line that opened it
	hasIndented bool  // a line has been indented inside it
}

// pass takes the next line, and reports whether that is indented inside the value.
func (v *brokenValue) pass(l line) (isInside bool) {
	switch first := l.text[0]; {
	case v.isOpen && l.indent > v.indent:
		v.hasIndented = true
		return true
	case opensValue(l.text):
		*v = brokenValue{isOpen: true, indent: l.indent}
	case isCloser(first):
		v.isOpen = v.isOpen && leadsOn(lastOf(l.text))
	case isProse(l.text) && !v.hasIndented: // so the value was one line that is cut short
		v.isOpen = false
	}
	return false
}

// opensValue reports whether a line starts with a bracket and leaves one open, unlike "[INFO] started".
func opensValue(text []byte) bool {
	return scan.IsOpener(text[0]) && (scan.IsOpener(lastOf(text)) || scan.Skim(text, 1, 1, len(text)) == len(text))
}
