package walk

import (
	"fmt"
	"math"
	"slices"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/spacing"
	"github.com/briskjson/json/internal/std"
	"github.com/briskjson/json/internal/text"
)

// A Splice makes one change to each text that it is given, by copying that from front to back. It writes the bytes
// that package edit writes. In hidden members it deletes what the path selects, and builds nothing.
// Call Set or Delete first. It serves one goroutine.
type Splice struct {
	Picker

	// These describe a Set. A Delete has no value.
	where    string
	path     [1][]path.Step
	value    []byte
	verbatim bool

	// These serve one call of Apply.
	source  Source
	out     []byte
	copied  int // So much of the source is in out, or has been left out.
	removed removal
	outer   *spacing.Style
	styles  []knownStyle // This has the latest for each level.
}

// A removal is the gap that deleted children have left before the offset copied. It waits to be written, since the
// child behind it may go too.
type removal struct {
	isPending bool
	isFirst   bool // No child stays before it.
	gap       spacing.Gap
}

type knownStyle struct {
	start int // The container starts at this offset.
	spacing.Style
}

var errTooDeep = fmt.Errorf("%w: nesting would be deeper than %d levels", fault.ErrLimit, options.StandardDepth)

// Set makes s put a valid value, without blanks around it, at the steps of the path where. Unless the value is
// verbatim, it gets the blanks of its neighbours. The way to it is built, but not up to a [].
func (s *Splice) Set(where string, steps []path.Step, value []byte, verbatim bool) error {
	room := options.StandardDepth - len(steps)
	if room < 0 || len(value)/len("[]") > room && scan.Value(value, 0, room) < 0 {
		return errTooDeep
	}
	s.where, s.path[0], s.value, s.verbatim, s.outlines = where, steps, value, verbatim, true
	s.Reset(s.path[:])
	return nil
}

// Delete makes s delete what any of the paths selects. Each has at least one step.
func (s *Splice) Delete(paths [][]path.Step) {
	s.value, s.outlines = nil, false
	s.Reset(paths)
}

// Apply appends the changed text to dst. Plain is that text with blanks for its comments and trailing commas, and is
// checked in the same pass. If the text is a part of a document, outer is the style for a container in its place.
//
// A path that is not found changes nothing and is no error, except where Set has to build the way; see Misses.
func (s *Splice) Apply(dst, text, plain []byte, outer *spacing.Style) ([]byte, error) {
	if scan.Blanks(plain, s.Check(plain, scan.Blanks(plain, 0))) != len(plain) {
		return dst, std.Syntax(plain)
	}
	s.source, s.out, s.copied, s.outer, s.styles = Source{Text: text, Plain: plain}, dst, 0, outer, s.styles[:0]
	s.removed.isPending = false
	err := s.checkHiddenNames()
	switch {
	case err != nil:
	case s.value == nil:
		s.deleteAll()
	default:
		err = s.setAll()
	}
	if err == nil {
		s.cut(len(text), len(text))
		dst = s.out
	}
	s.source, s.out = Source{}, nil
	return dst, err
}

// Release is [Picker.Release] for a Splice.
func (s *Splice) Release() bool {
	clear(s.styles[:cap(s.styles)])
	s.value, s.removed, s.outlines = nil, removal{}, false
	return s.Picker.Release()
}

// checkHiddenNames refuses to delete a member that is hidden only because invalid Unicode reads as U+FFFD.
func (s *Splice) checkHiddenNames() error {
	for i := 0; s.hasHidden && i < len(s.sites); i++ {
		if at := &s.sites[i]; at.hiddenBy > 0 {
			if err := CheckSameName(s.source.label(at.Child), s.source.label(s.sites[at.hiddenBy].Child)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Splice) deleteAll() {
	var room [16]*site
	doomed := room[:0]
	for i := range s.sites {
		if s.nodes[s.sites[i].node].isEnd {
			doomed = append(doomed, &s.sites[i])
		}
	}
	slices.SortFunc(doomed, func(a, b *site) int { return a.Label - b.Label }) // Two nodes may select one container.
	for _, at := range doomed {
		if at.Label >= s.copied {
			s.remove(at)
		}
	}
}

func (s *Splice) setAll() error {
	steps := s.path[0]
	for i := range s.sites {
		at := &s.sites[i]
		level := at.level
		switch {
		case level == len(steps) && at.isHidden:
			s.remove(at)
		case level == len(steps):
			s.replace(i, nil)
		case at.isHidden, i+1 < len(s.sites) && s.sites[i+1].parent == i:
		case s.refusesFork(at, steps):
			return path.NotFound(s.where, steps[level])
		case !slices.ContainsFunc(steps[level:], path.Step.IsEach):
			if err := s.build(i, level); err != nil {
				return err
			}
		}
	}
	return nil
}

// build writes the way from the site i, which lacks the step at its level.
func (s *Splice) build(i, level int) error {
	steps, first := s.path[0], s.source.Plain[s.sites[i].Value]
	if first != '{' && first != 'n' && (first != '[' || !steps[level].Extends(s.sites[i].count)) {
		return path.NotFound(s.where, steps[level])
	}
	err := path.CheckCreate(s.where, steps, level, func(outer int, name string) bool {
		at := &s.sites[i]
		for at.level > outer {
			at = &s.sites[at.parent]
		}
		return hasMember(s.source.Plain, at.Value, name)
	})
	switch {
	case err != nil:
	case first == 'n':
		s.replace(i, steps[level:])
	default:
		s.add(i, steps[level:])
	}
	return err
}

// hasMember reports whether the valid value at data[i] is an object with a member of that name.
func hasMember(data []byte, i int, name string) bool {
	if data[i] != '{' {
		return false
	}
	for c := scan.Children(data, i); c.More(); c.Next(scan.SkimMembers(data, c.Value, name)) {
		if text.Spells(c.Name(), name) {
			return true
		}
	}
	return false
}

// cut leaves out the source from start to end. What is appended to out next takes its place.
func (s *Splice) cut(start, end int) {
	if s.removed.isPending {
		s.out, s.removed.isPending = s.removed.gap.Append(s.out), false
	}
	s.out, s.copied = append(s.out, s.source.Text[s.copied:start]...), end
}

// remove leaves out a child, and joins the gaps around it.
func (s *Splice) remove(at *site) {
	next := scan.FewBlanks(s.source.Plain, at.End)
	isLast := s.source.Plain[next] != ','
	if !isLast {
		next = scan.FewBlanks(s.source.Plain, next+1)
	}
	r := &s.removed
	if !r.isPending || s.copied != at.Label {
		gap := max(at.Gap, s.copied) // It has gone already if a first child has taken it along.
		isFirst := gap == s.sites[at.parent].Value+1 || gap > at.Gap
		// Inside a line a child just takes one of its gaps along. Knowing that saves a third of the time on JSON Lines.
		switch isInLine := isPlainGap(s.source.Text[gap:at.Label]) && isPlainGap(s.source.Text[at.End:next]); {
		case isInLine && !isFirst:
			s.cut(gap, at.End)
			return
		case isInLine && !isLast && gap == at.Label:
			s.cut(gap, next)
			return
		}
		s.cut(gap, at.Label)
		r.gap, r.isFirst = s.source.Gap(gap, at.Label), isFirst
	}
	r.gap, r.isPending, s.copied = spacing.Join(r.gap, s.source.Gap(at.End, next), r.isFirst, isLast), true, next
}

// isPlainGap reports whether a gap has no line end and no comment.
func isPlainGap(gap []byte) bool {
	return !slices.ContainsFunc(gap, func(c byte) bool { return c != ',' && c != ' ' })
}

// replace puts the value, inside a container for each step of the way, in place of that at the site i.
func (s *Splice) replace(i int, way []path.Step) {
	at := s.sites[i].Child
	var style spacing.Style
	if opener := s.openerOf(way); opener != 0 {
		outer := s.styleAround(i)
		style = s.styleLike(at, outer, outer, opener)
	}
	s.cut(at.Value, at.End)
	s.out = appendWay(s.out, style, way, s.value, s.verbatim)
}

// add gives the container at the site i a last child for the first step of the way.
func (s *Splice) add(i int, way []path.Step) {
	at, style := s.sites[i], s.styleOf(i)
	isObject := s.source.Plain[at.Value] == '{'
	tail, lastGap := s.source.Gap(at.last.End, at.End-1), s.source.Gap(at.last.Gap, at.last.Label)
	var before, after spacing.Gap
	if at.count == 0 {
		before, after = tail.SplitEmpty(style, isObject)
	} else {
		before, after = tail.SplitTail(style.Separator(&lastGap))
	}
	s.cut(at.last.End, at.End-1)
	s.out = before.Append(s.out)
	inner := style.Behind(&before)
	if isObject {
		s.out = appendLabel(s.out, &style, way[0].Name)
	} else if opener := s.openerOf(way[1:]); opener != 0 && at.count > 0 {
		inner = s.styleLike(at.last, style.Behind(&lastGap), inner, opener)
	}
	s.out = after.Append(appendWay(s.out, inner, way[1:], s.value, s.verbatim))
}

// openerOf returns the bracket that starts the new text, or 0 if that text needs no style.
func (s *Splice) openerOf(way []path.Step) byte {
	switch {
	case len(way) > 0:
		return openerFor(way[0])
	case scan.IsOpener(s.value[0]) && !s.verbatim:
		return s.value[0]
	}
	return 0
}

func openerFor(step path.Step) byte {
	if step.MakesArray() {
		return '['
	}
	return '{'
}

// appendWay appends a value inside a new container for each step of the way, the outermost in the given style.
// The value is as for [Splice.Set].
func appendWay(out []byte, style spacing.Style, way []path.Step, value []byte, verbatim bool) []byte {
	if len(way) == 0 {
		if scan.IsOpener(value[0]) && !verbatim {
			value = style.LayOut(value, math.MaxInt)
		}
		return append(out, value...)
	}
	opener := openerFor(way[0])
	before, after := new(spacing.Gap).SplitEmpty(style, opener == '{')
	out = before.Append(append(out, opener))
	if opener == '{' {
		out = appendLabel(out, &style, way[0].Name)
	}
	out = appendWay(out, style.Behind(&before), way[1:], value, verbatim)
	return append(after.Append(out), scan.CloserOf(opener))
}

// appendLabel quotes apart from out, which would double for the room that quoting wants.
func appendLabel(out []byte, style *spacing.Style, name string) []byte {
	var room [256]byte
	return append(append(out, text.AppendQuoted(room[:0], name, false)...), style.Colon()...)
}

// styleAround returns the style that its surroundings give to a container at the site i.
func (s *Splice) styleAround(i int) spacing.Style {
	at := s.sites[i]
	before := s.source.Gap(at.Gap, at.Label)
	switch {
	case i > 0:
		return s.styleOf(at.parent).Behind(&before)
	case s.outer != nil:
		return *s.outer
	}
	return spacing.GuessStyle(s.source.Text[at.Value:at.End], s.source.Plain[at.Value:]).Behind(&before)
}

// styleOf returns the style of the container at the site i. Many branches may ask for it, so it is remembered.
func (s *Splice) styleOf(i int) spacing.Style {
	at := &s.sites[i]
	if at.level >= len(s.styles) || s.styles[at.level].start != at.Value {
		style := s.source.Style(s.styleAround(i), at.Value, at.End, at.last)
		s.styles = append(s.styles[:at.level], knownStyle{at.Value, style})
	}
	return s.styles[at.level].Style
}

// styleLike returns the style for a new container that replaces or follows the child model, which has the style
// outer around it. It is that of model if model has children, and is of the same kind or has lines. Else it is otherwise.
func (s *Splice) styleLike(model Child, outer, otherwise spacing.Style, opener byte) spacing.Style {
	first := s.source.Plain[model.Value]
	if !scan.IsOpener(first) {
		return otherwise
	}
	last := s.source.lastChild(model.Value)
	if style := s.source.Style(outer, model.Value, model.End, last); last.End > model.Value+1 && (first == opener || style.HasLines()) {
		return style
	}
	return otherwise
}
