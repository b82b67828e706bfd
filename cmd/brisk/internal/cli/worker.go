package cli

import (
	"bytes"
	"slices"

	"github.com/briskjson/json/cmd/brisk/internal/input"
	"github.com/briskjson/json/cmd/brisk/internal/output"
	"github.com/briskjson/json/internal/jsonpath"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/rules"
	"github.com/briskjson/json/internal/scan"
)

// This file has the three kinds of input.Worker: one only checks, one prints, and one is a job.

// A checker is the worker for values that have no results.
type checker struct {
	rules *rules.Rules // is nil without --strict
	names rules.Checker
}

func checkingTask(strict *rules.Rules) *input.Task {
	return &input.Task{NewWorker: func(int, int) input.Worker { return &checker{rules: strict} }}
}

func (*checker) Swap([]byte) []byte   { return nil }
func (*checker) EndRun() func() error { return func() error { return nil } }

func (*checker) Check(text []byte, start int) int {
	return scan.Value(text, start, options.StandardDepth)
}

func (c *checker) Take(v *input.Value) bool {
	return c.rules == nil || c.names.Whole(c.rules, v.Text[v.Start:v.End]) == nil
}

// A buffer holds the output of a worker's runs.
type buffer struct {
	own, main *output.Printer
	runStart  int
}

func newBuffer(main *output.Printer, style output.Style, pieceSize int) buffer {
	const mostGrowth = 4 // bounds the memory of output that is far larger than its input
	return buffer{own: output.NewBuffer(style, mostGrowth*pieceSize), main: main}
}

func (b *buffer) Swap(memory []byte) []byte {
	used := b.own.Bytes()
	b.own.Reset(memory)
	b.runStart = 0
	return used
}

// keep reports whether a value has been done without an error, and else cuts the output back to the size before it.
func (b *buffer) keep(size int, err error) bool {
	if err != nil {
		b.own.Reset(b.own.Bytes()[:size])
	}
	return err == nil
}

func (b *buffer) EndRun() func() error {
	printed := b.own.Bytes()[b.runStart:]
	b.runStart += len(printed)
	return func() error { return b.main.Block(printed) }
}

// An elementPrinter is the worker for the elements of an array that lies in a value being printed.
type elementPrinter struct{ buffer }

func printingTask(main *output.Printer) *input.Task {
	return &input.Task{NewWorker: func(levels, pieceSize int) input.Worker {
		style := main.Style
		style.Raw, style.Depth = false, levels+1
		return &elementPrinter{newBuffer(main, style, pieceSize)}
	}}
}

func (*elementPrinter) Check(text []byte, start int) int {
	return scan.Value(text, start, options.StandardDepth)
}

func (p *elementPrinter) Take(v *input.Value) bool {
	size := len(p.own.Bytes())
	return p.keep(size, p.own.NextElement(v.Text[v.Start:v.End]))
}

// A worker is a job that works ahead, on the values of one level. Any error makes it decline the value,
// and the main job then meets that error in its turn.
type worker struct {
	buffer
	job   *job
	level int
}

func (j *job) taskAt(level int) *input.Task {
	return &input.Task{NewWorker: func(_, pieceSize int) input.Worker {
		b := newBuffer(j.printer, j.printer.Style, pieceSize)
		return &worker{b, j.command.newJob(j.plan, b.own, j), level}
	}}
}

func (w *worker) Check(text []byte, start int) int {
	picker := &w.job.levels[w.level].picker
	if w.job.gap == nil || !scan.IsOpener(text[start]) {
		return picker.Check(text, start)
	}
	// An edit checks its record anyway, so it is given all of the line, and declines one that is not one value.
	picker.Values[0] = text[start : len(text)-scan.Slack]
	return len(text) - scan.Slack
}

func (w *worker) Take(v *input.Value) bool {
	j := w.job
	counted, before, size := j.tally, j.outcome, len(w.own.Bytes())
	var err error
	switch {
	case w.level > 0:
		err = j.visit(w.level)
	case j.gap == nil:
		err = j.endRecord(j.visit(0))
	default:
		err = j.visitBetweenGaps(v)
	}
	if err != nil {
		j.tally, j.outcome = counted, before
	}
	return w.keep(size, err)
}

// visitBetweenGaps does a record for an action that takes the rest of the line too. Only -w keeps record separators.
func (j *job) visitBetweenGaps(line *input.Value) error {
	before := line.Text[line.From:line.Start]
	if len(before) > 0 && !j.command.write {
		before = bytes.ReplaceAll(before, []byte(input.RecordSeparator), nil)
	}
	if err := j.gap(before); err != nil {
		return err
	} else if err := j.endRecord(j.visit(0)); err != nil {
		return err
	}
	return j.gap(line.Text[line.End:line.Next])
}

func (w *worker) EndRun() func() error {
	j := w.job
	counted, met, deliverText := j.tally, j.outcome, w.buffer.EndRun()
	j.tally, j.outcome = tally{}, outcome{}
	var seen []jsonpath.Sighting
	if j.test != nil {
		seen = slices.Clone(j.test.Seen)
		clear(j.test.Seen)
	}
	return func() error {
		m := j.main
		m.add(counted)
		m.outcome = outcome{max(m.reached, met.reached), max(m.missed, met.missed)}
		for i, sighting := range seen {
			m.test.Seen[i] |= sighting
		}
		return deliverText()
	}
}
