package cli

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"github.com/briskjson/json"
	"github.com/briskjson/json/cmd/brisk/internal/input"
	"github.com/briskjson/json/cmd/brisk/internal/output"
	"github.com/briskjson/json/cmd/brisk/internal/pick"
	"github.com/briskjson/json/internal/jsonpath"
	"github.com/briskjson/json/internal/stream"
)

// A plan says what a verb does with each record.
type plan struct {
	paths  [][]pick.Step    // of the values that the action needs
	filter *jsonpath.Filter // of the records, or nil

	// newAction returns the action of one job, which prints through that job's printer.
	newAction func(*job) action
}

// An action is done on each record that the filter keeps. It reports whether the record has the verb's PATH.
type action struct {
	// picked takes the values at the plan's paths.
	picked func(values [][]byte) (found bool, err error)
	// streamed, if set, takes a large record in its place, unless a filter has to see that record first.
	streamed func(d *stream.Decoder) (found bool, err error)
	// gap, if set, takes the text between the records.
	gap func(text []byte) error
}

// wholeRecord is the paths of a plan that needs all of each record.
var wholeRecord = [][]pick.Step{nil}

// A tally counts all records, those that the filter has kept, and those of them that have the PATH.
type tally struct{ records, kept, found int64 }

// A job carries out a plan. The main one goes through the input in order, and the others work ahead of it.
type job struct {
	action
	sieve
	tally
	command *command
	plan    plan
	printer *output.Printer

	main   *job          // is the job itself, unless it works ahead
	reader *input.Reader // of the main job, as is all below
	file   string

	hasMissed atomic.Bool
	firstMiss string // the place of the first record that lacks the PATH
	hadArray  bool   // the first record was one
}

// newJob returns a job that works ahead of main, or the main one if that is nil.
func (c *command) newJob(p plan, printer *output.Printer, main *job) *job {
	j := &job{command: c, plan: p, printer: printer, main: main, sieve: newSieve(p.paths, p.filter)}
	if main == nil {
		j.main = j
	}
	j.action = p.newAction(j)
	return j
}

// run does the job on all inputs.
func (j *job) run() error { return j.command.readAll(j.read) }

// read does the job on the records of r.
func (j *job) read(r *input.Reader) error {
	j.reader, j.file = r, j.command.reading
	r.Share(j.newWorker)
	return j.command.eachRecord(r, func(whole []byte, d *stream.Decoder) error {
		if j.records == 0 {
			j.hadArray = r.First() == '['
		}
		switch {
		case whole != nil:
			j.picker.In(whole)
		case j.streamed != nil && j.test == nil:
			j.records++
			return j.count(j.streamed(d))
		default:
			if err := j.picker.From(d); err != nil {
				return err
			}
		}
		return j.act()
	})
}

// act does the action on the record that has been picked from, if the filter keeps it.
func (j *job) act() error {
	j.records++
	if keeps, err := j.keeps(); !keeps {
		return err
	}
	return j.count(j.picked(j.picker.Values[:len(j.plan.paths)]))
}

// count takes the result of an action, whose output stands only now that all of its record has proved good.
func (j *job) count(found bool, err error) error {
	if err != nil {
		return err
	}
	if j.kept++; found {
		j.found++
	} else if isFirst, err := j.first(&j.main.hasMissed); err != nil {
		return err
	} else if isFirst {
		j.firstMiss = fmt.Sprintf("line %d of %s", j.reader.Line(), j.file)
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

// A worker is a job that works ahead. Any error makes it decline the record, and the main job then meets that error in its turn.
type worker struct {
	*job
	runStart int // in the output
}

func (j *job) newWorker(pieceSize int) input.Worker {
	const mostGrowth = 4 // bounds the memory of output that is far larger than its input
	return &worker{job: j.command.newJob(j.plan, output.NewBuffer(j.printer.Style, mostGrowth*pieceSize), j)}
}

func (w *worker) Swap(memory []byte) []byte {
	used := w.printer.Bytes()
	w.printer.Reset(memory)
	w.runStart = 0
	return used
}

func (w *worker) Take(line *input.Line) bool {
	if !w.picker.Check(line.Text, line.Start, line.End) {
		return false
	}
	before, printed := w.tally, len(w.printer.Bytes())
	if w.gap == nil && w.act() == nil || w.gap != nil && w.actBetweenGaps(line) == nil {
		return true
	}
	w.tally = before
	w.printer.Reset(w.printer.Bytes()[:printed])
	return false
}

// actBetweenGaps is act for an action that takes the rest of the line too. Only -w keeps record separators.
func (w *worker) actBetweenGaps(line *input.Line) error {
	before := line.Text[line.From:line.Start]
	if len(before) > 0 && !w.command.write {
		before = bytes.ReplaceAll(before, []byte(input.RecordSeparator), nil)
	}
	if err := w.gap(before); err != nil {
		return err
	} else if err := w.act(); err != nil {
		return err
	}
	return w.gap(line.Text[line.End:line.Next])
}

func (w *worker) EndRun() func() error {
	m, printed, counted := w.main, w.printer.Bytes()[w.runStart:], w.tally
	w.runStart, w.tally = len(w.printer.Bytes()), tally{}
	return func() error {
		m.tally = tally{m.records + counted.records, m.kept + counted.kept, m.found + counted.found}
		return m.printer.Block(printed)
	}
}

// A sieve picks the values at some paths and, in the same pass, those that a filter needs.
type sieve struct {
	picker *pick.Picker
	test   func([][]byte) (bool, error) // is nil without a filter
	inputs [][]byte                     // are the filter's part of the picker's values
}

func newSieve(paths [][]pick.Step, f *jsonpath.Filter) sieve {
	if f == nil {
		return sieve{picker: pick.New(paths)}
	}
	all := slices.Clone(paths)
	for _, input := range f.Inputs {
		var steps []pick.Step
		for _, step := range input {
			steps = append(steps, pick.Step{Name: step.Name, HasName: step.Index < 0, Index: step.Index})
		}
		all = append(all, steps)
	}
	picker := pick.New(all)
	return sieve{picker, f.NewTest(), picker.Values[len(paths):]}
}

// keeps reports whether the filter holds for the value that has been picked from.
func (s *sieve) keeps() (bool, error) {
	if s.test == nil {
		return true, nil
	}
	return s.test(s.inputs)
}

// A recordError is about what a valid record holds.
type recordError struct{ error }

func (e recordError) Unwrap() error { return e.error }

// eachRecord calls use for each record of r, with its text if that is small and at hand, or else with a Decoder of it.
// It adds the line to errors that are about the record.
func (c *command) eachRecord(r *input.Reader, use func(whole []byte, d *stream.Decoder) error) error {
	small := min(256<<10, c.maxSize)
	if c.onGap != nil {
		small = math.MaxInt
	}
	d := c.newDecoder(r)
	for whole, err := range r.Each(small) {
		if err != nil {
			return err
		}
		if whole == nil {
			d.Reset(r)
		}
		if err = use(whole, d); err == nil {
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

func (c *command) whatIsHeld() string {
	switch {
	case c.verb.name == "table":
		return "each cell, and what a filter looks at,"
	case c.filter != nil:
		return "with --where, what is printed or looked at"
	}
	return "a string or a number, or for JSONPath a record,"
}
