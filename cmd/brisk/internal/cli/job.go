package cli

import (
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/briskjson/json"
	"github.com/briskjson/json/cmd/brisk/internal/input"
	"github.com/briskjson/json/cmd/brisk/internal/output"
	"github.com/briskjson/json/internal/jsonpath"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/stream"
)

// A plan says what a verb does with each record.
//
// Its forks lead from a record to the items on which the action is done. Without a fork, the record is the item.
// The values on that way have levels: the record has level 0, and each fork leads one level further.
type plan struct {
	forks   []fork
	paths   [][]path.Step // of the values that the action needs of an item
	printed leg           // is the only one of those, if the action takes tokens

	filter *jsonpath.Filter // is nil without --where
	tested int              // the level whose values the filter tests

	// newAction returns the action of one job, which prints through that job's printer.
	newAction func(*job) action
}

// An action is done on each item that the filter keeps.
type action struct {
	// picked takes the values at the plan's paths, and reports whether the item has the verb's PATH.
	picked func(values [][]byte) (found bool, err error)
	// tokens, if set, takes the value at the plan's only path in its place, where that need not be held.
	tokens tokenFunc
	// parts, if set, takes each record that is large or may have comments, in the place of picked.
	parts func(r *input.Reader) (found bool, err error)
	// gap, if set, takes the text between the records.
	gap func(text []byte) error
}

// wholeItem is the paths of a plan that needs all of each item.
var wholeItem = [][]path.Step{nil}

// A tally counts what a job has met.
type tally struct {
	records int64
	kept    int64 // the records that the filter has not refused
	found   int64 // those of them that have the PATH
	passed  int64 // the values for which the filter holds
	items   int64
}

func (t *tally) add(other tally) {
	*t = tally{t.records + other.records, t.kept + other.kept, t.found + other.found, t.passed + other.passed, t.items + other.items}
}

// A job carries out a plan. The main one goes through the input in order, and the others work ahead of it.
type job struct {
	action
	tally
	route
	command *command
	plan    plan
	printer *output.Printer

	main   *job          // is the job itself, unless it works ahead
	reader *input.Reader // of the main job, as is all below

	skipping, printing *input.Task // for the arrays inside a value that is passed over or printed

	hasMissed atomic.Bool
	firstMiss string // the place of the first record that lacks the PATH
	hadArray  bool   // the first record was one
}

// newJob returns a job that works ahead of main, or the main one if that is nil.
func (c *command) newJob(p plan, printer *output.Printer, main *job) *job {
	j := &job{command: c, plan: p, printer: printer, main: main}
	j.init(p)
	if main == nil {
		j.main, j.skipping, j.printing = j, checkingTask(nil), printingTask(printer)
		for i := range j.levels {
			j.levels[i].task = j.taskAt(i)
		}
	}
	j.action = p.newAction(j)
	return j
}

// run does the job on all inputs. It hands each to read, which is j.read or calls that.
func (j *job) run(read func(*input.Reader) error) error {
	if err := j.command.readAll(read); err != nil {
		return err
	}
	j.tellOfFilter()
	return nil
}

// read does the job on the records of r.
func (j *job) read(r *input.Reader) error {
	j.reader = r
	r.ShareRecords(j.levels[0].task)
	return j.command.eachRecord(r, func(whole []byte, d *stream.Decoder) error {
		if j.records == 0 {
			j.hadArray = r.First() == '['
		}
		switch {
		case whole != nil:
			return j.endRecord(j.visitWhole(0, whole))
		case j.parts == nil:
			return j.endRecord(j.stream(0, d))
		}
		found, err := j.parts(r)
		j.note(0, found)
		return j.endRecord(err)
	})
}

// endRecord counts a record unless it has failed with err. Its output stands only now that all of it has proved good.
func (j *job) endRecord(err error) error {
	if err != nil {
		return err
	}
	met := j.outcome
	j.records, j.outcome = j.records+1, outcome{}
	if met == (outcome{}) { // The filter has refused the record itself.
		return nil
	}
	j.kept++
	if met.missed <= met.reached {
		j.found++
	} else if isFirst, err := j.first(&j.main.hasMissed); err != nil {
		return err
	} else if isFirst {
		j.firstMiss = fmt.Sprintf("line %d of %s", j.reader.Line(), j.command.reading)
	}
	return j.printer.Commit()
}

var errOutOfTurn = errors.New("only the main job knows which record is the first")

// first reports whether the current record is the first to which something happens, and notes that it has.
// Until then it fails for a job that works ahead, which so leaves the record to the main one.
func (j *job) first(hasHappened *atomic.Bool) (bool, error) {
	switch {
	case hasHappened.Load():
		return false, nil
	case j.main != j:
		return false, errOutOfTurn
	}
	hasHappened.Store(true)
	return true, nil
}

// A recordError is about what a valid record holds.
type recordError struct{ error }

func (e recordError) Error() string { return input.WithoutPackage(e.error) }
func (e recordError) Unwrap() error { return e.error }

// eachRecord calls use for each record of r, with its text if that is small and at hand, or else with a Decoder of it.
// It adds the line to errors that are about the record.
func (c *command) eachRecord(r *input.Reader, use func(whole []byte, d *stream.Decoder) error) error {
	small := c.smallSize()
	if c.onGap != nil && c.relaxed { // A record would come with its comments, which a picker refuses.
		small = 0
	}
	d := c.newDecoder(r)
	for whole, err := range r.Each(small) {
		if err != nil {
			return err
		}
		if whole == nil {
			d.Reset(r)
		}
		err = use(whole, d)
		if err == nil {
			continue
		}
		if _, isAboutRecord := errors.AsType[recordError](err); isAboutRecord {
			return fmt.Errorf("line %d: %w", r.Line(), err)
		} else if errors.Is(err, json.ErrLimit) {
			return fmt.Errorf("line %d: %w: %s has to be held whole", r.Line(), input.ErrTooLarge, c.whatIsHeld())
		}
		return err
	}
	return nil
}

// smallSize is the size up to which a value is taken whole, which is faster than by its tokens.
func (c *command) smallSize() int { return min(256<<10, c.maxSize) }

func (c *command) whatIsHeld() string {
	switch {
	case c.verb.name == "table":
		return "each cell, and what a filter looks at,"
	case c.onGap != nil:
		return "a name with the blanks and comments before it, or for JSONPath a record,"
	case c.filter != nil:
		return "with --where, what is printed or looked at"
	}
	return "a string or a number, or for JSONPath a record,"
}
