package input

import (
	"bytes"
	"iter"
	"strings"

	"github.com/briskjson/json/internal/rules"
	"github.com/briskjson/json/internal/scan"
)

// A line is one that is not blank, after a bad one.
type line struct {
	text         []byte // without the blanks around it
	start, next  int64
	indent       int64
	isDeeper     bool // it is indented further than the bad record
	previous     byte // the last byte before the line that is no blank
	followsProse bool
}

// linesAfter yields the lines within reach. It waits for no line before that is asked for.
func (r *Reader) linesAfter(bad badLine) iter.Seq[line] {
	margin := bad.indent
	if !scan.IsOpener(bad.first) {
		margin = 0
	}
	return func(yield func(line) bool) {
		previous, followsProse, limit := bad.last, bad.isProse, bad.next+reach
		for start := bad.next; start < limit && !r.isEnd(start); {
			whole, next := r.lineAt(start, limit)
			if content, indent := trimBlanks(bytes.TrimPrefix(whole, []byte(rules.ByteOrderMark))); len(content) > 0 {
				if !yield(line{content, start, next, indent, indent > margin, previous, followsProse}) {
					return
				}
				previous, followsProse = lastOf(content), isProse(content)
			}
			start = next
		}
	}
}

// startsRecord reports whether l starts a value where a document could not have one.
func (l line) startsRecord(afterFragments bool) bool {
	switch {
	case l.text[0] == '{' && !l.isDeeper && l.followsProse && l.previous == ':':
		return true
	case leadsOn(l.previous) && (l.previous != '{' || l.isDeeper):
		return false
	case l.isDeeper:
		return !afterFragments && l.isWhole()
	}
	return scan.IsOpener(l.text[0]) || l.isWhole()
}

// isObject reports whether l is exactly one object.
func (l line) isObject() bool { return l.text[0] == '{' && scan.Valid(l.text) }

// isWhole reports whether l is a value, or at least has the outline of an object.
func (l line) isWhole() bool { return l.text[0] == '{' && lastOf(l.text) == '}' || scan.Valid(l.text) }

// isFragment reports whether l looks like the inside or the end of a value that spans lines.
func (l line) isFragment() bool {
	return l.isDeeper || continuesContainer(l.text) || startsWithName(l.text)
}

// The next three functions take the text of a line, which is not empty and has no blanks around it.

// continuesContainer reports whether line starts with what can only follow a value inside a container.
func continuesContainer(line []byte) bool { return isCloser(line[0]) || line[0] == ',' }

// isProse reports whether nothing in line suggests a value that spans lines.
func isProse(line []byte) bool {
	if child, ok := bytes.CutSuffix(line, []byte{','}); ok && (scan.Valid(child) || strings.IndexByte(`"]}`, lastOf(child)) >= 0) {
		return false
	}
	return !opensValue(line) && !scan.IsOpener(lastOf(line)) && !continuesContainer(line) && !startsWithName(line)
}

func startsWithName(line []byte) bool {
	end, _ := scan.Name(line, 0)
	return end >= 0
}

// leadsOn reports whether something has to follow c.
func leadsOn(c byte) bool { return strings.IndexByte("{[,:", c) >= 0 }

// lastOf returns the last byte that is no blank, or 0.
func lastOf(text []byte) byte { return scan.Peek(text, scan.BlanksBefore(text, len(text))-1) }

// countLines counts those that are not blank.
func countLines(text []byte) (n int) {
	for line := range bytes.Lines(text) {
		if lastOf(line) != 0 {
			n++
		}
	}
	return n
}

// trimBlanks returns text without the blanks around it, and the number of those before it.
func trimBlanks(text []byte) (trimmed []byte, indent int64) {
	start := scan.Blanks(text, 0)
	return text[start:max(start, scan.BlanksBefore(text, len(text)))], int64(start)
}
