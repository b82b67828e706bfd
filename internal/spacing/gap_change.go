package spacing

import "cmp"

// Deleting a child joins the two gaps around it, and inserting one splits a gap in two.
// Each takes constant time, and keeps a line end behind every // comment.

// Join returns the gap that is left when the child between a and b is deleted. A child that has its lines to
// itself takes the comments on those lines with it. All other comments stay.
func Join(a, b Gap, wasFirst, wasLast bool) Gap {
	needsComma := !wasFirst && (!wasLast || b.hasComma())
	// Of two gaps without comments, the one stays that borders on a bracket or has a line end.
	kept, dropped := b, a
	if !wasLast && (wasFirst || a.breaks()) {
		kept, dropped = a, b
	}
	switch {
	case a.breaks() && b.breaks(): // The child has its lines to itself.
		loose := a.loose.then(a.above).then(b.commentsAroundComma()).then(b.loose)
		kept = Gap{rest: a.rest, eol: a.eol, loose: loose, above: b.above, start: b.start}
	case !dropped.hasComments():
	case b.breaks():
		kept = b.withComma(false)
		kept.rest = a.rest.then(kept.rest, true)
	default:
		kept = a
		*kept.last() = a.last().then(b.rest.withoutComma(), wasLast)
	}
	return kept.withComma(needsComma)
}

// commentsAroundComma serves a gap whose comma has a line of its own. It returns the lines from below the child
// down to that one, without the comma, if they have comments.
func (g *Gap) commentsAroundComma() *rope {
	if g.rest.lead == nil {
		return nil
	}
	lead := g.rest.lead.text // A lead with line ends was parsed in one piece.
	for i := 0; i < len(lead); i = tokenEnd(lead, i) {
		if !isLineEnd(lead[i]) {
			continue
		}
		lines := newRope(lead[tokenEnd(lead, i):] + g.rest.space).then(g.rest.comments)
		if lines.hasComments() {
			return lines.then(newRope(g.rest.end + g.eol))
		}
		break
	}
	return nil
}

// then returns l followed by next, which has no comma. Where no child follows, the blanks at the end are those of next.
func (l line) then(next line, endsAsNext bool) line {
	switch {
	case next.comments != nil && l.comments != nil:
		l.comments, l.end = l.comments.then(newRope(l.end)).then(next.comments), next.end
	case next.comments != nil:
		l.comments, l.end = next.comments, next.end
		if endsAsNext {
			l.space = cmp.Or(l.space, next.space)
		}
	case endsAsNext && l.comments != nil:
		l.end = next.space
	case endsAsNext && l.comma:
		l.space = next.space
	}
	return l
}

// withComma returns g with one comma or none. A new one follows the child before directly.
func (g Gap) withComma(wanted bool) Gap {
	if !wanted || g.rest.comma {
		g.start = g.start.withoutLeadingComma()
	}
	if !wanted {
		g.rest = g.rest.withoutComma()
	} else if !g.start.comma {
		g.rest.comma = true
	}
	return g
}

// withoutComma also leaves out the blanks directly before the comma.
func (l line) withoutComma() line {
	rest := line{space: l.space, comments: l.comments, end: l.end}
	if !l.lead.hasComments() {
		return rest
	}
	lead := line{comments: l.lead}
	if l.lead.front == nil {
		lead = parseLine(l.lead.text, -1)
	}
	lead.end = l.space
	return lead.then(rest, false)
}

// withoutLeadingComma is withoutComma for the start of a line, whose text stays in its column.
func (l line) withoutLeadingComma() line {
	if l.comma && !l.lead.hasComments() {
		l.space = " " + l.space
		if l.lead != nil { // Blanks alone are never joined, so they have no halves.
			l.space = l.lead.text + l.space
		}
	}
	return l.withoutComma()
}

// bare returns the comma and the blanks of l.
func (l line) bare() line {
	if l.lead.hasComments() {
		l.lead = nil
	}
	return line{lead: l.lead, comma: l.comma, space: l.space}
}

// Separator returns a gap with a comma that puts a child where g does, but has no comments or blank lines.
// The gap g comes before a child of a container of style s, and before the first only if there is no other.
func (s *Style) Separator(g *Gap) Gap {
	switch {
	case g.breaks():
		return Gap{eol: g.eol, start: g.start.bare()}.withComma(true)
	case g.hasComma():
		return Gap{rest: g.rest.bare()}
	}
	return Gap{rest: line{comma: true, space: s.space}}
}

// SplitBefore returns the gaps around a new child that goes before the one behind g.
// That one keeps its comments. The separator is from [Style.Separator].
func (g *Gap) SplitBefore(separator Gap) (before, after Gap) {
	before, after = *g, separator
	switch {
	case !g.breaks():
		before.rest.comments, before.rest.end = nil, ""
		after.last().comments, after.last().end = g.rest.comments, g.rest.end
	case separator.breaks() || g.above != nil || g.start.hasComments():
		before.above, before.start = nil, g.start.bare()
		after = Gap{eol: g.eol, above: g.above, start: g.start}.withComma(true)
	}
	return before, after
}

// SplitTail returns the gaps around a new last child, where g comes before the closing bracket. The comments on
// the lines of g stay below the child, since they were not written about it.
func (g *Gap) SplitTail(separator Gap) (before, after Gap) {
	before, after = separator, *g
	switch {
	case g.breaks() && separator.breaks():
		before.rest, before.eol, after.rest = g.rest, g.eol, line{comma: g.rest.comma}
		if before.start.comma {
			before.rest = before.rest.withoutComma()
		}
	case !g.breaks() && g.rest.hasComments():
		own := g.rest.withoutComma()
		before.rest = line{lead: newRope(own.space).then(own.comments), comma: true, space: separator.rest.space}
		after.rest = line{comma: g.rest.comma, space: own.end}
	}
	return before.withComma(true), after
}

// SplitEmpty returns the gaps around the first child of a container, where g is all that is between its brackets.
func (g *Gap) SplitEmpty(s Style, isObject bool) (before, after Gap) {
	after = *g
	switch {
	case g.breaks():
		before = Gap{rest: g.rest, eol: g.eol, start: line{space: g.indentation() + s.unit}}
		after.rest = line{comma: s.trailingComma}
	case g.hasComments():
		before.rest.space = g.rest.space
	case s.breaksAt(0):
		before = Gap{eol: s.eol, start: line{space: s.margin + s.unit}}
		after = Gap{rest: line{comma: s.trailingComma}, eol: s.eol, start: line{space: s.margin}}
	default:
		if isObject {
			after.rest.space = cmp.Or(g.rest.space, s.padding)
		}
		before = after
	}
	return before, after
}
