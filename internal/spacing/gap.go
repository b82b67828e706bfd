// Package spacing keeps the blanks and comments of a document in order when children are added or deleted, and lays
// out new text like its neighbours. Everything that changes a document uses it, and so gives the same bytes.
package spacing

import "strings"

// A Gap is the text between two children, or between a child and a bracket: blanks, comments and at most one comma.
// Its parts say which child a comment belongs to:
//
//	"a": 1, // rest
//	// loose
//
//	// above
//	/* start */ "b": 2
//
// A line end inside a /* comment does not count. A gap that is in a container never changes.
type Gap struct {
	rest line   // This ends the line of the child before. It is the whole gap if that has no line end.
	eol  string // This is the line end after rest.

	loose *rope // These are whole lines that belong to no child: up to the last blank one, or above a deleted child.
	above *rope // These are the lines of comments directly above the next child.
	start line  // This starts the line of the next child.
}

// A line is a part of a gap that may hold its comma. A comma on a line of its own counts to rest,
// whose lead then has line ends.
type line struct {
	lead     *rope // This comes before the comma, and is nil without one.
	comma    bool
	space    string // These blanks come next.
	comments *rope  // This reaches from the first comment after the comma to the last.
	end      string // These blanks follow the comments, and are empty without any.
}

const spaceOrTab = " \t"

// ParseGap reads a gap of a valid document. The result points into s.
func ParseGap(s string) (g Gap) {
	if s == "" || s == "," { // Compact text has no others.
		g.rest.comma = s != ""
		return g
	}
	comma, lastLine := -1, 0
	for i := 0; i < len(s); {
		c := s[i]
		if c == ',' {
			comma = i
		}
		i = tokenEnd(s, i)
		if isLineEnd(c) {
			lastLine = i
		}
	}
	if lastLine == 0 {
		return Gap{rest: parseLine(s, comma)}
	}
	i := 0
	if comma < lastLine {
		i = comma + 1
	}
	for !isLineEnd(s[i]) {
		i = tokenEnd(s, i)
	}
	loose := tokenEnd(s, i)
	g.rest, g.eol, g.start = parseLine(s[:i], comma), s[i:loose], parseLine(s[lastLine:], comma-lastLine)
	above, isBlank := loose, true
	for i = loose; i < lastLine; {
		c := s[i]
		i = tokenEnd(s, i)
		switch {
		case c == '/':
			isBlank = false
		case isLineEnd(c) && isBlank:
			above = i
		case isLineEnd(c):
			isBlank = true
		}
	}
	g.loose, g.above = newRope(s[loose:above]), newRope(s[above:lastLine])
	return g
}

// tokenEnd returns the end of the comment, line end or other byte at s[i]. A line end follows every // comment.
func tokenEnd(s string, i int) int {
	switch {
	case strings.HasPrefix(s[i:], "//"):
		return i + strings.IndexAny(s[i:], "\r\n")
	case strings.HasPrefix(s[i:], "/*"):
		return i + len("/*") + strings.Index(s[i+len("/*"):], "*/") + len("*/")
	case strings.HasPrefix(s[i:], "\r\n"):
		return i + len("\r\n")
	}
	return i + 1
}

func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }

// parseLine takes the index of the gap's comma, which may lie outside s.
func parseLine(s string, comma int) (l line) {
	if 0 <= comma && comma < len(s) {
		l.lead, l.comma, s = newRope(s[:comma]), true, s[comma+1:]
	}
	rest := strings.TrimLeft(s, spaceOrTab)
	comments := strings.TrimRight(rest, spaceOrTab)
	l.space, l.comments, l.end = s[:len(s)-len(rest)], newRope(comments), rest[len(comments):]
	return l
}

func (g *Gap) breaks() bool { return g.eol != "" }

func (g *Gap) hasComma() bool { return g.rest.comma || g.start.comma }

func (g *Gap) hasComments() bool {
	return g.rest.hasComments() || g.loose.hasComments() || g.above != nil || g.start.hasComments()
}

func (l *line) hasComments() bool { return l.lead.hasComments() || l.comments != nil }

// last returns the line on which g ends.
func (g *Gap) last() *line {
	if g.breaks() {
		return &g.start
	}
	return &g.rest
}

// indentation returns the blanks that bring a line to the column where g's last line has its first text but a comma.
func (g *Gap) indentation() string { return g.start.withoutLeadingComma().space }

// Size returns the length of g's text.
func (g *Gap) Size() int {
	return g.rest.size() + len(g.eol) + g.loose.size() + g.above.size() + g.start.size()
}

func (l *line) size() int {
	size := l.lead.size() + len(l.space) + l.comments.size() + len(l.end)
	if l.comma {
		size++
	}
	return size
}

// Append appends the text of g to out.
func (g *Gap) Append(out []byte) []byte {
	g.Pieces(func(piece string) { out = append(out, piece...) })
	return out
}

// Pieces hands the text of g to emit, part by part.
func (g *Gap) Pieces(emit func(string)) {
	g.rest.pieces(emit)
	if g.breaks() {
		emit(g.eol)
		g.loose.pieces(emit)
		g.above.pieces(emit)
		g.start.pieces(emit)
	}
}

func (l *line) pieces(emit func(string)) {
	if l.comma {
		l.lead.pieces(emit)
		emit(",")
	}
	emit(l.space)
	if l.comments != nil {
		l.comments.pieces(emit)
		emit(l.end)
	}
}
