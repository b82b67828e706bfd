package input

import (
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
)

// A large file is read ahead in pieces, and Workers do the work on the values in them (crew.go): on the lines of
// JSON Lines, or on the elements of a huge array. A Worker knows nothing of the text before its piece, so it only
// guesses where values start (runs.go). A run of values gives the same result wherever it stands, provided that
// a record or an element does start with it, and only the Reader knows that. So the Reader still goes through all
// of the text in order. Where its own check of the grammar has come to the start of a run, it delivers the run's
// result and jumps to its end. All else it reads itself: wrong guesses, bad text, values that span pieces, and
// whatever a Worker has declined. So cuts are exact, and faults, messages and their order have one implementation.

// A Worker does the work on values ahead of the Reader, for one goroutine.
type Worker interface {
	// Swap takes the memory for the output of the next values, and returns the one that it has used so far.
	Swap(output []byte) []byte
	// Check checks the value that starts at text[start], and returns its end, or -1 if there is none.
	// For a record, text has scan.Slack bytes after the line's last one that is no blank.
	Check(text []byte, start int) (end int)
	// Take does the work on the value that has just been checked. If the work should be left to the Reader's
	// caller, it returns false and keeps nothing of that value.
	Take(*Value) bool
	// EndRun returns a function that delivers the results of the values that were taken since the last call.
	// That function is called by the Reader or not at all, and before the memory of that output is used again.
	EndRun() (deliver func() error)
}

// A Value is a record or an element in a piece.
type Value struct {
	Text       []byte
	Start, End int
	From, Next int // for a record, these are of its line with the line end and the blank lines before it
}

// A Task is a kind of work on values. It is known by its address, so that Workers and their results outlast the
// array that they were made for.
type Task struct {
	// NewWorker is called on any goroutine. Elements lie so many levels below the outermost array that is shared.
	NewWorker func(levels, pieceSize int) Worker
}

// ShareRecords lets Each and Check have records done by Workers, on all cores. Each does not yield those records.
// It has no effect with Relaxed, where a line's meaning depends on the lines before it, or with One.
func (r *Reader) ShareRecords(task *Task) {
	if !r.options.Relaxed && !r.options.One {
		r.recordTask = task
	}
}

// Arrays says which arrays may have their elements done by Workers: those whose depth is at least Outermost,
// where a record has depth 1, and at most Innermost. The zero Arrays shares none.
type Arrays struct {
	Task                 *Task
	Outermost, Innermost int
}

// ArraysFrom returns the Arrays that lie at a depth or below it.
func ArraysFrom(depth int, task *Task) Arrays { return Arrays{task, depth, options.StandardDepth} }

// ShareElements holds until its next call, and returns what has held so far. Read leaves out the elements that
// Workers have done. It delivers their results when it is asked for the text after the comma before them.
func (r *Reader) ShareElements(arrays Arrays) (previous Arrays) {
	previous, r.arrays = r.arrays, arrays
	return previous
}

// An assignment is what Workers are to do with a piece. The zero assignment is nothing.
type assignment struct {
	task   *Task
	depth  int // of the array, or 0 for records
	levels int // as for NewWorker
}

// assign returns the assignment for the text ahead, as the text so far suggests it.
func (r *Reader) assign() assignment {
	const leastArray, largestMean = 64 << 10, 32 << 10
	if a := r.arrays; r.sharesElements() && r.path.Offset() > r.value {
		for depth := a.Outermost; depth <= min(a.Innermost, r.path.Depth()); depth++ {
			level := r.path.Level(depth - 1)
			if size := r.path.Offset() - level.Offset; !level.IsObject && size >= leastArray && size <= level.Index*largestMean {
				return assignment{a.Task, depth, depth - a.Outermost}
			}
		}
	}
	// A recorder that is needed would miss the lines that are jumped over.
	if r.layout.linesInARow > 1 && (r.recorder == nil || r.lineEnds.kind() != "\r") {
		return assignment{task: r.recordTask}
	}
	return assignment{}
}

// sharesElements reports whether the elements of the current value may be left to Workers. That takes a value
// so large that a fault in it needs none of the text before.
func (r *Reader) sharesElements() bool {
	return r.arrays.Task != nil && r.inValue && !r.holds && !r.options.Relaxed && !r.mustFit() &&
		r.pos-max(r.value, r.record.second) >= reach
}

// startsAtPos reports whether the values of a run do start where it was guessed, and are still wanted.
func (r *Reader) startsAtPos(guess *run, work assignment) bool {
	if work.depth == 0 {
		return r.pos == r.record.start && !r.inValue
	}
	return r.sharesElements() && r.validator.IsAt(scan.AfterComma(']')) && r.validator.Depth() == work.depth &&
		work.task == r.arrays.Task && work.depth-work.levels == r.arrays.Outermost && work.depth <= r.arrays.Innermost &&
		(guess.lineEnds == 0 || r.record.second != 0)
}

// takeRun delivers the run that starts at pos and moves behind it, if there is one.
func (r *Reader) takeRun() bool {
	if r.crew == nil {
		return false
	}
	taken := r.crew.runFrom(r.pos)
	if taken == nil || taken.start != r.pos || !r.startsAtPos(taken, r.crew.current.assignment) {
		return false
	}
	if r.inValue {
		r.trackPathTo(r.pos)
		r.path.PassElements(taken.values, taken.end-taken.start)
		r.names.PassTo(taken.end)
	}
	if taken.end > r.end {
		r.jump(taken, r.crew.readUpTo(taken.end))
	}
	if r.inValue {
		r.sent, r.pos = taken.end, taken.end
	} else {
		r.Values += taken.values
		r.layout.hadLine, r.layout.hadObject = r.layout.hadLine || taken.hadLine, r.layout.hadObject || taken.hadObject
		r.resume(taken.end)
	}
	r.failure = taken.deliver()
	return true
}

// jump moves the window from pos to the end of a run. It keeps enough of the text before that to show an excerpt.
func (r *Reader) jump(over *run, before []byte) {
	line, column := r.locate(r.pos)
	r.linesBefore, r.columnsBefore = line-1+over.lineEnds, over.columns
	if over.lineEnds == 0 {
		r.columnsBefore += column - 1
	}
	r.lines.Reset(over.end)
	r.buf = append(r.buf[:0], before[max(len(before)-excerptBytes, 0):]...)
	r.base, r.end = over.end-int64(len(r.buf)), over.end
}
