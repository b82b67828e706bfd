package walk

import (
	"fmt"
	"slices"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/stream"
)

// A Cursor leads a Decoder to each child of the containers at a path, and then to the end of the value that
// holds them. It remembers how far it has got, so that a loop that was left can be resumed.
type Cursor struct {
	// TakeBack, if set, is called when a name comes again after values have been delivered from its first member.
	// If it reports that it has undone their use, the later member takes that one's place, and there is no error.
	TakeBack func() bool

	decoder  *stream.Decoder
	path     string
	opener   byte // The containers are arrays or objects, as this bracket says. With 0, it leads to the values at the path.
	mismatch Mismatch

	stage cursorStage
	place stream.Place // The cursor last left the Decoder here.
	search
}

// A Mismatch makes the error for a value of the wrong kind from its first byte and the offset of that byte.
// AtFork says that the step [] has met the value, and not the end of the path.
type Mismatch func(first byte, offset int64, atFork bool) error

// A search is what a Cursor knows about the value that it is in.
type search struct {
	steps      []path.Step
	outerDepth int     // The search began at this depth.
	frames     []frame // The innermost is last.
	taken      int     // The furthest branch has taken so many steps.
	delivered  int     // So many of the frames, from the outermost, have had a value delivered from their current child.
	err        error   // This error is returned in the stage searchFailed, or else at the end.

	name    string
	namedAt int64 // While the Decoder is at this offset, it stands before the value that has the name. Else it is -1.
}

// A frame is an open container in which its step may select more: any at a fork, and an object at a name.
type frame struct {
	step, depth int
	opener      byte
	takenBefore int // This is what search.taken would be if the current child were not there.
}

type cursorStage uint8

const (
	searchFinished cursorStage = iota
	beforeSearch
	insideContainer
	afterBranch
	searchFailed // The search stopped on its way. A new one would start from the wrong value.
)

// NewCursor returns a cursor for the containers at path in the next value of d, which start with opener.
func NewCursor(d *stream.Decoder, path string, opener byte, mismatch Mismatch) *Cursor {
	return &Cursor{decoder: d, path: path, opener: opener, mismatch: mismatch}
}

// StartOrResume is called at the start of each loop. The loop resumes the one before, unless that has come
// to its end or other calls have since taken the Decoder out of the container.
func (c *Cursor) StartOrResume() {
	if c.stage == searchFinished || c.place != c.decoder.Place() {
		c.stage = beforeSearch
	}
}

// Name returns the name of the member that the last call of Next has come to, or "" if there was none.
func (c *Cursor) Name() string { return c.name }

// Next reports whether the Decoder stands before an element or a member's value, which the caller then consumes.
// If it returns true with an error, it has instead met a branch of the wrong kind or a repeated name, and may be
// called again.
func (c *Cursor) Next() (more bool, err error) {
	if c.opener == '{' && c.decoder.Offset() != c.namedAt {
		c.name, c.namedAt = "", -1
	}
	for !more && err == nil {
		switch c.stage {
		case searchFinished:
			return false, nil
		case searchFailed:
			return false, c.err
		case insideContainer:
			more, err = c.nextChild()
			if !more && err == nil {
				c.stage = afterBranch
			}
		case beforeSearch:
			more, err = c.start()
		case afterBranch:
			more, err = c.nextBranch()
		}
		c.place = c.decoder.Place()
	}
	if more {
		c.delivered = len(c.frames)
	}
	return more, err
}

// nextChild moves to the container's next element, or to the value of its next member.
// After an error of the reader, it can be called again.
func (c *Cursor) nextChild() (more bool, err error) {
	d := c.decoder
	if c.namedAt < 0 {
		more, err = d.HasValue()
		if !more || c.opener == '[' {
			return more, err
		}
		c.name, err = d.ReadName()
		if err != nil {
			return false, err
		}
	}
	_, err = d.PeekValue()
	c.namedAt = d.Offset()
	return err == nil, err
}

// start begins a search. Its results, and those of the methods below, are as for Next.
func (c *Cursor) start() (bool, error) {
	steps, err := path.ParseEach(c.steps[:0], c.path)
	if err != nil {
		c.stage = searchFinished
		return false, err
	}
	c.search = search{steps: steps, outerDepth: c.decoder.Depth(), frames: c.frames[:0], namedAt: -1}
	return c.descend(0)
}

// nextBranch leaves the current branch and takes the next, or else ends the search.
func (c *Cursor) nextBranch() (bool, error) {
	d := c.decoder
	for top := len(c.frames) - 1; top >= 0; top-- {
		f := c.frames[top]
		step := &c.steps[f.step]
		if err := d.Leave(f.depth); err != nil {
			return false, err
		}
		if _, err := d.HasValue(); err != nil { // Unlike an error inside a child, this one leaves the search as it is.
			return false, err
		}
		found, err := seek(d, step, f.opener)
		hasDelivered := c.delivered > top
		c.delivered = min(c.delivered, top)
		switch {
		case err != nil:
			return c.fail(err)
		case !found:
			c.frames = c.frames[:top]
			continue
		case step.IsEach():
		case hasDelivered && (c.TakeBack == nil || !c.TakeBack()):
			c.frames = c.frames[:0]
			return true, fmt.Errorf("%w %.200q before offset %d: the values that were read from the first member are not those that count",
				fault.ErrDuplicateName, step.Name, d.Offset())
		default:
			c.taken, c.err = f.takenBefore, nil
		}
		return c.descend(f.step + 1)
	}
	if err := d.Leave(c.outerDepth); err != nil {
		return false, err
	}
	c.stage = searchFinished
	if misses(c.steps, c.taken) {
		return false, path.NotFound(c.path, c.steps[c.taken])
	}
	return false, c.err
}

// descend takes the steps from the given one on, as far as they lead.
func (c *Cursor) descend(level int) (bool, error) {
	d := c.decoder
	c.stage = afterBranch
	for ; ; level++ {
		c.taken = max(c.taken, level)
		first, err := d.PeekValue()
		switch {
		case err != nil:
			return c.fail(err)
		case level == len(c.steps) && c.opener == 0:
			return true, nil
		case level == len(c.steps) && first != c.opener:
			return c.pass(first, false)
		case level < len(c.steps) && c.steps[level].IsEach() && !scan.IsOpener(first):
			return c.pass(first, true)
		}
		found := false
		opener, err := d.Open()
		if err == nil && opener != 0 && level < len(c.steps) {
			found, err = seek(d, &c.steps[level], opener)
		}
		switch {
		case err != nil:
			return c.fail(err)
		case level == len(c.steps):
			c.stage = insideContainer
			return false, nil
		case !found:
			return false, nil
		case opener == '{' || c.steps[level].IsEach():
			c.frames = append(c.frames, frame{level, d.Depth(), opener, c.taken})
		}
	}
}

// pass skips a value that stands in the place of a container. Null counts as an empty one.
func (c *Cursor) pass(first byte, atFork bool) (bool, error) {
	var mismatch error
	if first != 'n' {
		mismatch = c.mismatch(first, c.decoder.Offset(), atFork)
	}
	if err := c.decoder.Skip(); err != nil {
		return c.fail(err)
	}
	if !slices.ContainsFunc(c.steps[:c.taken], path.Step.IsEach) {
		c.err = mismatch // It waits for the end, so a loop that stops at it leaves the Decoder behind the whole value.
		return false, nil
	}
	return mismatch != nil, mismatch
}

// fail ends the search with an error that it has met between containers.
func (c *Cursor) fail(err error) (bool, error) {
	c.stage, c.err = searchFailed, err
	if c.decoder.Depth() == c.outerDepth {
		c.stage = searchFinished
	}
	return false, err
}
