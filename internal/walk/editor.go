package walk

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/spacing"
)

// An Editor makes the change of a [Splice] to values of any size, in constant memory. It copies a large container
// child by child, and hands each small child on a path to a Splice for the rest of that path.
//
// It cannot see ahead in a large container, so there its bytes may differ from a Splice's in two ways. A Set also
// writes into members that turn out hidden, and new text is laid out like the children before it.
// It serves one goroutine.
type Editor struct {
	paths [][]path.Step

	// These describe a Set. A Delete has no value.
	where    string
	value    []byte
	verbatim bool

	levels  []level // The index is the count of steps that have been taken.
	reaches []reach // There is one for each path.
	missing int     // This is the first step that the latest branch of a Set has lacked.

	window
	out    []byte
	output io.Writer
}

// A level has the paths that lead to the current value at its depth, and the Splice for their rests.
type level struct {
	paths, splicePaths []int
	splice             Splice
}

// A reach says how a path has fared in the members that are not known to be hidden.
type reach struct {
	taken     int   // The furthest branch has taken so many steps.
	hitScalar bool  // A boolean, number or string has stood before a [].
	refusal   error // This says why a Set has failed.
}

// NewSetter returns the Editor for [Splice.Set].
func NewSetter(where string, steps []path.Step, value []byte, verbatim bool) (*Editor, error) {
	e := NewDeleter([][]path.Step{steps})
	e.where, e.value, e.verbatim = where, value, verbatim
	return e, new(Splice).Set(where, steps, value, verbatim)
}

// NewDeleter returns the Editor for [Splice.Delete].
func NewDeleter(paths [][]path.Step) *Editor {
	e := &Editor{paths: paths, reaches: make([]reach, len(paths))}
	e.levels = make([]level, 1+len(slices.MaxFunc(paths, func(a, b []path.Step) int { return len(a) - len(b) })))
	for i := range paths {
		e.levels[0].paths = append(e.levels[0].paths, i)
	}
	return e
}

// Finds reports whether the path i has been found or built in the latest value.
func (e *Editor) Finds(i int) bool {
	r := e.reaches[i]
	rest := e.paths[i][r.taken:]
	return len(rest) == 0 || e.builds(r.taken) || rest[0].IsEach() && !r.hitScalar
}

// builds reports whether the way is built where the step at a level is missing.
func (e *Editor) builds(level int) bool {
	return e.value != nil && !slices.ContainsFunc(e.paths[0][level:], path.Step.IsEach)
}

// Change returns the changed text of a value that is in memory. The result lives until the next call.
func (e *Editor) Change(value Text) ([]byte, error) {
	clear(e.reaches)
	e.out = e.out[:0]
	err := e.changeSmall(0, value, nil)
	return e.out, cmp.Or(err, e.reaches[0].refusal)
}

// Stream writes the changed text of a value to output. After an error, a part of it may have been written.
func (e *Editor) Stream(output io.Writer, value Parts) error {
	clear(e.reaches)
	e.out, e.output = e.out[:0], output
	e.reset(value)
	if err := cmp.Or(e.changeNext(0, nil), e.reaches[0].refusal); err != nil {
		return err
	}
	_, err := output.Write(e.out)
	return err
}

// write adds to the output. The last bytes stay behind, so that a value that fails is never written whole.
func (e *Editor) write(text []byte) (err error) {
	const writeSize = 64 << 10
	if len(e.out) >= writeSize {
		_, err = e.output.Write(e.out)
		e.out = e.out[:0]
	}
	e.out = append(e.out, text...)
	return err
}

func discard([]byte) error { return nil }

// spliceAt returns the Splice for the current value of a level.
func (e *Editor) spliceAt(depth int) *Splice {
	l := &e.levels[depth]
	if slices.Equal(l.paths, l.splicePaths) {
		return &l.splice
	}
	l.splicePaths = append(l.splicePaths[:0], l.paths...)
	rests := make([][]path.Step, len(l.paths))
	for k, i := range l.paths {
		rests[k] = e.paths[i][depth:]
	}
	if e.value == nil {
		l.splice.Delete(rests)
	} else {
		_ = l.splice.Set(e.where, rests[0], e.value, e.verbatim) // NewSetter has tried the whole path.
	}
	return &l.splice
}

// changeSmall appends the changed text of a value. Outer is as for [Splice.Apply].
func (e *Editor) changeSmall(level int, value Text, outer *spacing.Style) (err error) {
	splice := e.spliceAt(level)
	e.out, err = splice.Apply(e.out, value.Written, value.Plain, outer)
	for k, i := range e.levels[level].paths {
		r, taken := &e.reaches[i], level+splice.StepsTaken(k)
		r.taken, e.missing = max(r.taken, taken), taken
		if taken < len(e.paths[i]) && e.paths[i][taken].IsEach() {
			for range splice.Branches(k) {
				r.hitScalar = true
			}
		}
	}
	if err == nil || !e.postpone(err) {
		return err
	}
	// If the value turns out hidden, it must not keep what the Set would have replaced.
	var cleaner Splice
	cleaner.Delete([][]path.Step{e.paths[0][level:]})
	e.out, err = cleaner.Apply(e.out, value.Written, value.Plain, outer)
	return err
}

// postpone reports whether err is a Set's refusal to build, and keeps that: a later member may hide its place.
func (e *Editor) postpone(err error) bool {
	isRefusal := errors.Is(err, path.ErrNotFound) || errors.Is(err, path.ErrBadPath)
	if isRefusal {
		e.reaches[0].refusal = cmp.Or(e.reaches[0].refusal, err)
	}
	return isRefusal
}

// changeNext takes the next value, which has a level, and writes it changed.
func (e *Editor) changeNext(level int, outer *spacing.Style) error {
	small, err := e.takeSmall()
	switch {
	case err != nil:
		return err
	case small.size() > 0:
		return e.changeSmall(level, small, outer)
	case outer == nil:
		guessed := spacing.GuessStyle(slices.Clone(e.ahead.Written), e.ahead.Plain) // A style points into its text.
		outer = &guessed
	}
	switch {
	case e.value != nil && level == len(e.paths[0]):
		return cmp.Or(e.takeLarge(discard), e.changeSmall(level, standIn, outer))
	case scan.IsOpener(e.ahead.Plain[0]):
		return e.changeChildren(level, *outer)
	}
	size := len(e.out)
	err = e.changeSmall(level, standIn, outer) // The paths fare alike in any string or number.
	e.out = e.out[:size]
	return cmp.Or(err, e.takeLarge(e.write))
}

// pass takes the next value, and hands it to use as it is. It returns the value if that is small.
func (e *Editor) pass(use func([]byte) error) (Text, error) {
	small, err := e.takeSmall()
	switch {
	case err != nil:
		return small, err
	case small.size() == 0:
		return small, e.takeLarge(use)
	}
	return small, use(small.Written)
}

// A container is a large one that an Editor is in.
type container struct {
	level   int
	opener  byte
	count   int      // So many children have been passed.
	before  []reach  // These are the reaches without its children.
	names   []string // For each path, this is the name of the latest member that its step has selected.
	removed removal
	outline
}

// changeChildren is changeNext for a large container.
func (e *Editor) changeChildren(level int, outer spacing.Style) error {
	for _, i := range e.levels[level].paths {
		e.reaches[i].taken = max(e.reaches[i].taken, level)
	}
	c := &container{level: level, opener: e.ahead.Plain[0], before: slices.Clone(e.reaches), names: make([]string, len(e.paths))}
	c.outer, c.lacksStep = outer, e.builds(level)
	for e.out = append(e.out, e.take(1).Written...); ; c.count++ {
		h, err := e.takeHead(c.opener)
		if err != nil {
			return err
		}
		if r := &c.removed; r.isPending {
			r.gap = spacing.Join(r.gap, h.gap.asGap(), r.isFirst, h.isTail)
		}
		if h.isTail {
			return e.close(c, h.gap)
		}
		if err := e.changeChild(c, &h); err != nil {
			return err
		}
	}
}

// changeChild takes the value behind a head.
func (e *Editor) changeChild(c *container, h *head) error {
	ends, err := e.follow(c, h.name)
	if err != nil {
		return err
	}
	if ends && e.value == nil {
		if !c.removed.isPending {
			c.removed = removal{isPending: true, isFirst: c.count == 0, gap: h.gap.asGap()}
		}
		_, err := e.pass(discard)
		return err
	}
	e.appendGap(c, h.gap)
	if err := e.write(h.label.Written); err != nil {
		return err
	}
	if e.value != nil {
		e.noteHead(c, h)
	}
	if len(e.levels[c.level+1].paths) > 0 {
		c.lacksStep = false
		if e.value != nil {
			c.learnStyle(h)
		}
		return e.changeNext(c.level+1, &c.inner)
	}
	small, err := e.pass(e.write)
	c.noteValue(small)
	return err
}

// follow lists the paths that lead to the next child of c, and reports whether one of them ends there.
func (e *Editor) follow(c *container, name []byte) (ends bool, err error) {
	next := &e.levels[c.level+1]
	next.paths = next.paths[:0]
	for _, i := range e.levels[c.level].paths {
		step := &e.paths[i][c.level]
		if !step.Selects(name, c.count) {
			continue
		}
		if !step.IsEach() {
			if err := CheckSameName(cmp.Or(c.names[i], string(name)), string(name)); err != nil {
				return false, err
			}
			e.reaches[i], c.names[i] = c.before[i], string(name)
		}
		next.paths, ends = append(next.paths, i), ends || len(e.paths[i]) == c.level+1
	}
	for i := 0; ends && i < len(next.paths); i++ { // What a longer path selects goes with the child.
		e.reaches[next.paths[i]].taken = len(e.paths[next.paths[i]])
	}
	return ends, nil
}

// appendGap appends the gap before a child that stays, or before the closing bracket.
func (e *Editor) appendGap(c *container, gap Text) {
	if c.removed.isPending {
		e.out, c.removed.isPending = c.removed.gap.Append(e.out), false
	} else {
		e.out = append(e.out, gap.Written...)
	}
}

// close takes the closing bracket of c.
func (e *Editor) close(c *container, tail Text) error {
	closer := e.take(1)
	if !c.lacksStep || !e.addChild(c, tail, closer) {
		e.appendGap(c, tail)
		e.out = append(e.out, closer.Written...)
	}
	if len(c.dotted) > 0 && e.missing < len(e.paths[0]) {
		e.postpone(path.CheckCreate(e.where, e.paths[0], e.missing, func(level int, name string) bool {
			return level == c.level && slices.Contains(c.dotted, name)
		}))
	}
	return nil
}
