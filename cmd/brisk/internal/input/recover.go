package input

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

// Valid text needs no telling apart: one value, many values and JSON Lines are all read alike. After a
// fault it matters. In JSON Lines the next line is a fresh start, while in a document that spans lines
// it is a fragment, which may look like a record. Two questions are put to the lines after the bad
// record's first:
//
//   - Is this JSON Lines at all? Yes if the records so far were lines. Else yes if a line comes that no
//     document could have, or if no line looks like part of one.
//   - Where does the bad record end? After the last fragment before a line that starts a record.

// reach is how far back and ahead of a fault lines are looked at.
const reach = 4 << 20

// A layout is what is known of how a file's records lie on its lines.
type layout struct {
	hadLine   bool  // a good object or array has started a line
	hadBad    bool  // a bad record has been passed
	hadSpread bool  // a good record has taken several lines
	plainTo   int64 // no fragment lies between the last fault and this offset

	// The lines before this offset were swallowed by one that is cut short. Each is now read on its own,
	// so that no text is checked more than twice.
	swallowedTo int64
}

func (l *layout) note(good *record) {
	l.hadSpread = l.hadSpread || good.second != 0
	l.hadLine = l.hadLine || good.indent == 0 && isOpener(good.first)
}

// isLines reports whether the file is known to be JSON Lines.
func (l *layout) isLines() bool { return l.hadBad || l.hadLine && !l.hadSpread }

// recover reports the fault at pos, and returns it unless reading can go on.
func (r *Reader) recover() error {
	second := r.record.second
	if second != 0 && (r.pos-second >= reach || second <= r.base || second <= r.value) {
		return r.describeStop()
	}
	var fault *Fault
	var lineStart int64 // of the fault, if that is not in the first line
	if second != 0 {
		lineStart = second + int64(bytes.LastIndexByte(r.text(second, r.pos), '\n')+1)
	} else {
		fault = r.describeStop()
		if r.options.OnBadLine == nil { // only advice depends on the layout, which is not worth waiting for
			if r.layout.isLines() || bytes.Contains(r.text(r.pos, r.end), []byte("\n{\"")) {
				fault.Lines = 1
			}
			return fault
		}
		second = r.passLine()
	}
	first := r.text(max(r.record.start, r.base), second)
	bad := badLine{record: r.record, next: second, last: lastOf(first), isOpen: r.record.start < r.base || isOpen(first)}
	end, ok := r.endOfBad(bad)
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
	if _, hides := slices.BinarySearch(r.hidden, end); hides {
		fault.Cause += "; a /* here hides the lines after it, so reading cannot go on with --relaxed"
		return fault
	}
	if fault.Lines = 1 + countLines(r.text(second, end)); r.options.OnBadLine == nil {
		return fault
	}
	r.options.OnBadLine(fault)
	r.layout.hadBad, r.layout.swallowedTo = true, max(r.layout.swallowedTo, lineStart)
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
		if from = next; from-r.record.start >= reach {
			r.forget(from)
		}
	}
}

// A badLine is the first line of a bad record.
type badLine struct {
	record
	next   int64 // where the line after it starts
	last   byte  // that is no blank
	isOpen bool  // the lines after it may belong to it
}

// endOfBad returns where the bad record ends, or false if that cannot be told.
func (r *Reader) endOfBad(bad badLine) (end int64, ok bool) {
	if !r.layout.isLines() && !r.looksLikeLines(bad) {
		return 0, false
	}
	if end = bad.next; !bad.isOpen || end < r.layout.plainTo {
		return end, true
	}
	seen := end
	for l := range r.linesAfter(bad) {
		if l.startsRecord(end > bad.next) {
			r.layout.plainTo = l.start
			return end, true
		}
		if seen = l.next; l.isFragment() {
			end = l.next
		}
	}
	r.layout.plainTo = seen
	return end, end == bad.next || r.err != nil && r.end-bad.next < reach
}

func (r *Reader) looksLikeLines(bad badLine) bool {
	if bad.first == '[' && bad.last == '[' {
		return false
	}
	// The input's end may have cut a document short, without a single line looking odd.
	isPlain := r.stop != atEnd || bad.second == 0
	hasProof, seen := false, bad.next
	for l := range r.linesAfter(bad) {
		if seen = l.next; hasProof && !l.continues() {
			return true
		}
		hasProof = l.startsRecord(!isPlain) && l.isWhole() && (isPlain || isOpener(l.text[0]))
		if hasProof && isPlain && !bad.isOpen {
			return true
		}
		if !hasProof && (l.isFragment() || leadsOn(lastOf(l.text)) || !isOpener(l.text[0]) && isCloser(lastOf(l.text))) {
			isPlain = false
		}
	}
	return hasProof || isPlain && (!bad.isOpen || seen < bad.next+reach)
}

// A line is one that is not blank, after a bad one.
type line struct {
	text        []byte // without the blanks around it
	start, next int64
	isDeeper    bool // it is indented further than the bad record
	previous    byte // the last one before the line that is no blank
}

// linesAfter yields the lines within reach.
func (r *Reader) linesAfter(bad badLine) iter.Seq[line] {
	margin := bad.indent
	if !isOpener(bad.first) {
		margin = 0
	}
	return func(yield func(line) bool) {
		previous, limit := bad.last, bad.next+reach
		for start := bad.next; start < limit && !r.isEnd(start); {
			whole, next := r.lineAt(start, limit)
			whole = bytes.TrimPrefix(whole, []byte(byteOrderMark))
			indent := scan.Blanks(whole, 0)
			if content := bytes.TrimRight(whole[indent:], blanks); len(content) > 0 {
				if !yield(line{content, start, next, int64(indent) > margin, previous}) {
					return
				}
				previous = lastOf(content)
			}
			start = next
		}
	}
}

// startsRecord reports whether l starts a value where a document could not have one.
func (l line) startsRecord(afterFragments bool) bool {
	switch {
	case leadsOn(l.previous) && (l.previous != '{' || l.isDeeper):
		return false
	case l.isDeeper:
		return !afterFragments && l.isWhole()
	}
	return isOpener(l.text[0]) || l.isWhole()
}

// isWhole reports whether l is a value, or at least has the outline of an object.
func (l line) isWhole() bool {
	return l.text[0] == '{' && lastOf(l.text) == '}' || scan.Value(l.text, 0, options.StandardDepth) == len(l.text)
}

// continues reports whether l starts with what can only follow a value inside a container.
func (l line) continues() bool { return isCloser(l.text[0]) || l.text[0] == ',' }

// isFragment reports whether l looks like the inside or the end of a value that spans lines.
func (l line) isFragment() bool { return l.isDeeper || l.continues() || startsWithName(l.text) }

func startsWithName(line []byte) bool {
	if line[0] != '"' {
		return false
	}
	colon := scan.Blanks(line, text.End(line, 1))
	return 0 < colon && colon < len(line) && line[colon] == ':'
}

// isOpen reports whether a bad line leaves brackets open, or is itself from the inside of a value.
func isOpen(line []byte) bool {
	i := scan.Blanks(line, 0)
	if i == len(line) {
		return false
	}
	if isOpener(line[i]) {
		return leadsOn(lastOf(line)) || scan.Skim(line, i+1, 1, len(line)) == len(line)
	}
	return leadsOn(lastOf(line)) || startsWithName(line[i:])
}

// leadsOn reports whether something has to follow c.
func leadsOn(c byte) bool { return strings.IndexByte("{[,:", c) >= 0 }

const blanks = " \t\r\n"

// lastOf returns the last byte that is no blank, or 0.
func lastOf(text []byte) byte {
	if text = bytes.TrimRight(text, blanks); len(text) > 0 {
		return text[len(text)-1]
	}
	return 0
}

// countLines counts those that are not blank.
func countLines(text []byte) (n int) {
	for line := range bytes.Lines(text) {
		if lastOf(line) != 0 {
			n++
		}
	}
	return n
}
