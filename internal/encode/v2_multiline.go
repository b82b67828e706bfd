package encode

import (
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

// Lines are broken and indented only after the engine has written a text, but a coder's offsets count those blanks.

// A measure says how many blanks are added to the compact text before an offset.
type measure struct{ offset, blanks int64 }

// blanksBefore returns how many blanks are added to the output that ends in b. The tracker stands in the same container.
func (e *state) blanksBefore(b []byte) int64 {
	m := &e.v2.measured
	if k := e.sink; k != nil && m.offset < k.passed {
		*m = measure{k.passed, e.v2.output.written - k.passed}
	}
	*m = measure{e.offset(b), m.blanks + e.blanksIn(b, e.indexOf(b, m.offset))}
	return m.blanks
}

// unmeasure forgets the member at b[start:], which is being taken back.
func (e *state) unmeasure(b []byte, start int) {
	if e.v2.Multiline {
		e.v2.measured = measure{e.offset(b[:start]), e.blanksBefore(b) - e.blanksIn(b, start)}
	}
}

// blanksIn returns how many blanks are added before the tokens of b[start:], which ends at the tracker's depth.
func (e *state) blanksIn(b []byte, start int) int64 {
	var spaces, lines, indents, depth int64 // The last two count from the depth at start.
	last := byte(0)
	if start > 0 {
		last = b[start-1]
	}
	for i := start; i < len(b); last, i = b[i], i+1 {
		closes := b[i] == ']' || b[i] == '}'
		if closes {
			depth--
		}
		switch {
		case last == ':':
			spaces++
		case last == ',' || scan.IsOpener(last) != closes:
			lines, indents = lines+1, indents+depth
		}
		if scan.IsOpener(b[i]) {
			depth++
		} else if b[i] == '"' {
			i = text.End(b, i+1) - 1
		}
	}
	indents += lines * (int64(e.place.Tracker.Depth()) - depth)
	return spaces + lines*int64(len("\n")+len(e.v2.Style.Prefix)) + indents*int64(len(e.v2.Style.Indent))
}
