package cli

import (
	"bytes"
	"slices"

	"github.com/briskjson/json/cmd/brisk/internal/input"
	"github.com/briskjson/json/cmd/brisk/internal/output"
	"github.com/briskjson/json/internal/jsonpath"
)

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
	if !w.levels[0].picker.Check(line.Text, line.Start, line.End) {
		return false
	}
	before, printed := w.tally, len(w.printer.Bytes())
	w.outcome = outcome{}
	if w.gap == nil && w.endRecord(w.visit(0)) == nil || w.gap != nil && w.visitBetweenGaps(line) == nil {
		return true
	}
	w.tally = before
	w.printer.Reset(w.printer.Bytes()[:printed])
	return false
}

// visitBetweenGaps does a record for an action that takes the rest of the line too. Only -w keeps record separators.
func (w *worker) visitBetweenGaps(line *input.Line) error {
	before := line.Text[line.From:line.Start]
	if len(before) > 0 && !w.command.write {
		before = bytes.ReplaceAll(before, []byte(input.RecordSeparator), nil)
	}
	if err := w.gap(before); err != nil {
		return err
	} else if err := w.endRecord(w.visit(0)); err != nil {
		return err
	}
	return w.gap(line.Text[line.End:line.Next])
}

func (w *worker) EndRun() func() error {
	m, printed, counted := w.main, w.printer.Bytes()[w.runStart:], w.tally
	w.runStart, w.tally = len(w.printer.Bytes()), tally{}
	var seen []jsonpath.Sighting
	if w.test != nil {
		seen = slices.Clone(w.test.Seen)
		clear(w.test.Seen)
	}
	return func() error {
		m.add(counted)
		for i, sighting := range seen {
			m.test.Seen[i] |= sighting
		}
		return m.printer.Block(printed)
	}
}
