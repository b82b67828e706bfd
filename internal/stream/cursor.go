package stream

import (
	"errors"

	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/text"
)

// A Cursor leads a Decoder to each child of the containers at a path, and then to the end of the value that
// holds them. It remembers how far it has got, so that a loop that was left can be resumed.
//
// A path leads to one container, unless it has the step []. That step is a fork, with a branch for each child.
type Cursor struct {
	decoder  *Decoder
	path     string
	opener   byte // The containers are arrays or objects, as this bracket says.
	mismatch Mismatch

	stage cursorStage
	place place // The cursor last left the Decoder here.
	search
}

// A Mismatch makes the error for a value of the wrong kind from its first byte and the offset of that byte.
// AtFork says that the step [] has met the value, and not the end of the path.
type Mismatch func(first byte, offset int64, atFork bool) error

// A search is what a Cursor knows about the value that it is in.
type search struct {
	steps      []path.Step
	outerDepth int    // The search began at this depth.
	forks      []fork // These are open, the innermost last.
	reached    int    // Some branch has taken so many steps.
	missed     int    // Some branch has failed at the step of this number, from 1, and none at a later one.
	err        error  // This error is returned in the stage searchFailed, or else at the end.

	name    string
	namedAt int64 // While the Decoder is at this offset, it stands before the value that has the name. Else it is -1.
}

// A fork is an array or object that the step [] has entered.
type fork struct {
	step, depth int
	isObject    bool
}

type cursorStage uint8

const (
	searchFinished cursorStage = iota
	beforeSearch
	insideContainer
	afterBranch
	searchFailed // The search stopped on its way. A new one would start from the wrong value.
)

// A place changes when a Decoder is reset or moves to another depth.
type place struct{ resets, depth int }

func (d *Decoder) place() place { return place{d.resets, d.Depth()} }

var errNameTaken = errors.New("json: another call has read the name of the next member, but not its value")

// NewCursor returns a cursor for the containers at path in the next value of d, which start with opener.
func NewCursor(d *Decoder, path string, opener byte, mismatch Mismatch) *Cursor {
	return &Cursor{decoder: d, path: path, opener: opener, mismatch: mismatch}
}

// StartOrResume is called at the start of each loop. The loop resumes the one before, unless that has come
// to its end or other calls have since taken the Decoder out of the container.
func (c *Cursor) StartOrResume() {
	if c.stage == searchFinished || c.place != c.decoder.place() {
		c.stage = beforeSearch
	}
}

// Name returns the name of the member that the last call of Next has come to, or "" if there was none.
func (c *Cursor) Name() string { return c.name }

// Next reports whether the Decoder stands before an element or a member's value, which the caller then consumes.
// If it returns true with an error, it has instead passed a branch of the wrong kind, and may be called again.
func (c *Cursor) Next() (more bool, err error) {
	d := c.decoder
	if d.catchUp(); d.offset() != c.namedAt {
		c.name, c.namedAt = "", -1
	}
	for !more && err == nil {
		switch c.stage {
		case searchFinished:
			return false, nil
		case searchFailed:
			return false, c.err
		case insideContainer:
			if more, err = c.nextChild(); more || err != nil {
				return more, err
			}
			c.stage = afterBranch
		case beforeSearch:
			more, err = c.start()
		case afterBranch:
			more, err = c.nextBranch()
		}
		c.place = d.place()
	}
	return more, err
}

// nextChild moves to the container's next element, or to the value of its next member.
// After an error of the reader, it can be called again.
func (c *Cursor) nextChild() (bool, error) {
	d := c.decoder
	if c.namedAt < 0 {
		if more, err := d.HasValue(); !more || c.opener == '[' {
			return more, err
		}
		if d.phase == beforeMemberValue {
			return false, errNameTaken
		}
		token, err := d.readToken()
		if err != nil {
			return false, err
		}
		d.name, _, _ = text.AppendUnquoted(d.name[:0], token[1:])
		c.name = string(d.name)
	}
	_, err := d.advanceToValue()
	c.namedAt = d.offset()
	return err == nil, err
}

// start begins a search. Its results, and those of the methods below, are as for Next.
func (c *Cursor) start() (bool, error) {
	steps, err := path.ParseEach(c.steps[:0], c.path)
	if err != nil {
		c.stage = searchFinished
		return false, err
	}
	c.search = search{steps: steps, outerDepth: c.decoder.Depth(), forks: c.forks[:0], namedAt: -1}
	c.decoder.dropBatch()
	return c.descend(0)
}

// nextBranch leaves the current branch and takes the next, or else ends the search.
func (c *Cursor) nextBranch() (bool, error) {
	d := c.decoder
	for ; len(c.forks) > 0; c.forks = c.forks[:len(c.forks)-1] {
		f := c.forks[len(c.forks)-1]
		if err := d.Leave(f.depth); err != nil {
			return false, err
		}
		switch more, err := d.HasValue(); {
		case err != nil:
			return false, err
		case !more:
			continue
		}
		if f.isObject {
			if err := d.Skip(); err != nil {
				return c.fail(err)
			}
		}
		return c.descend(f.step + 1)
	}
	if err := d.Leave(c.outerDepth); err != nil {
		return false, err
	}
	if c.stage = searchFinished; c.missed > c.reached { // No branch has that step, so it may be misspelt.
		return false, path.NotFound(c.path, c.steps[c.missed-1])
	}
	return false, c.err
}

// descend takes the steps from the given one on, up to a fork or into the container at the path's end.
func (c *Cursor) descend(step int) (bool, error) {
	d := c.decoder
	c.stage = afterBranch
	for ; step < len(c.steps) && !c.steps[step].IsEach(); step++ {
		found, err := d.enter(c.steps[step])
		if err != nil {
			return c.fail(err)
		}
		if !found {
			c.missed = max(c.missed, step+1)
			return false, nil
		}
		c.reached = max(c.reached, step+1)
	}
	first, err := d.advanceToValue()
	atFork := step < len(c.steps)
	switch {
	case err != nil:
	case atFork && (first == '[' || first == '{'):
		c.forks = append(c.forks, fork{step, d.depth + 1, first == '{'})
		_, err = d.readToken()
	case first == c.opener:
		c.stage = insideContainer
		_, err = d.readToken()
	default:
		return c.pass(first, atFork)
	}
	if err != nil {
		return c.fail(err)
	}
	return false, nil
}

// pass skips a value that stands in the place of a container. Null counts as an empty one.
func (c *Cursor) pass(first byte, atFork bool) (bool, error) {
	var mismatch error
	if first != 'n' {
		mismatch = c.mismatch(first, c.decoder.offset(), atFork)
	}
	if err := c.decoder.Skip(); err != nil {
		return c.fail(err)
	}
	if len(c.forks) == 0 { // A loop that stops at this error leaves the Decoder behind the whole value.
		c.err = mismatch
		return false, nil
	}
	return mismatch != nil, mismatch
}

// fail ends the search with an error that it has met between containers.
func (c *Cursor) fail(err error) (bool, error) {
	if c.stage, c.err = searchFailed, err; c.decoder.Depth() == c.outerDepth {
		c.stage = searchFinished
	}
	return false, err
}
