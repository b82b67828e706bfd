package input

import "github.com/briskjson/json/internal/scan"

// A layout is what is known of how a file's records lie on its lines.
type layout struct {
	hadLine     bool  // a good object or array has started a line
	hadObject   bool  // a good object has been the first value on a line, indented or not
	hadBad      bool  // a bad record has been passed
	hadSpread   bool  // a good record has taken several lines
	hadShared   bool  // several good values have shared a line
	linesInARow int64 // so many of the latest good records took one line each
	plainTo     int64 // no fragment lies between the last fault and this offset

	// The lines before this offset were swallowed by one that is cut short. Each is now read on its own,
	// so that no text is checked more than twice.
	swallowedTo int64
}

func (l *layout) note(good *record) {
	l.hadSpread = l.hadSpread || good.second != 0
	l.hadShared = l.hadShared || good.values > 1
	l.hadLine = l.hadLine || good.indent == 0 && scan.IsOpener(good.first)
	l.hadObject = l.hadObject || good.first == '{'
	l.linesInARow++
	if good.second != 0 {
		l.linesInARow = 0
	}
}

// isLines reports whether the records so far show that this is a file of lines.
func (l *layout) isLines() bool { return l.hadBad || l.hadLine && !l.hadSpread }

// HadOneValuePerLine reports, after the end of the text, whether each value had one line to itself.
func (r *Reader) HadOneValuePerLine() bool { return !r.layout.hadSpread && !r.layout.hadShared }

// looksLikeLines reports whether the lines after a bad one show that this is a file of lines. They do if a
// record comes where no document could have one, or if no line looks like part of a document.
func (r *Reader) looksLikeLines(bad badLine) bool {
	if bad.first == '[' && bad.last == '[' {
		return false
	}
	// The input's end may have cut a document short, without a single line looking odd.
	isPlain := r.stop != atEnd || bad.second == 0
	hadObjectLines := r.layout.hadObject && !r.layout.hadSpread
	onlyProse, hasProof, seen := true, false, bad.next
	for l := range r.linesAfter(bad) {
		onlyProse = onlyProse && l.followsProse
		seen = l.next
		if (onlyProse || hadObjectLines) && l.isObject() || hasProof && !continuesContainer(l.text) {
			return true
		}
		hasProof = l.startsRecord(!isPlain) && l.isWhole() && (isPlain || scan.IsOpener(l.text[0]))
		if hasProof && isPlain && !bad.mayContinue {
			return true
		}
		if !hasProof && (l.isFragment() || leadsOn(lastOf(l.text)) || !scan.IsOpener(l.text[0]) && isCloser(lastOf(l.text))) {
			isPlain = false
		}
	}
	return hasProof || isPlain && (!bad.mayContinue || seen < bad.next+reach)
}
