package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/briskjson/json"
	"github.com/briskjson/json/cmd/brisk/internal/input"
	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/jsonpath"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/stream"
	"github.com/briskjson/json/internal/walk"
)

// This file takes a job from a record to its items: through text that is in memory (visit), or through a stream
// (stream). A stream gives way to text as soon as a value is small.

// A leg is a part of a path that has no [].
type leg struct {
	text  string
	steps []path.Step
}

// A fork leads from one value to many: to the children of the container at the end of a leg, or to what JSONPath selects.
type fork struct {
	leg
	wantsArray bool
	query      *jsonpath.Path
}

// refuse returns the error for a value that starts with first in place of f's container, if there is one.
// Null counts as empty.
func (f *fork) refuse(first byte) error {
	switch {
	case first == '[', first == 'n', first == '{' && !f.wantsArray:
		return nil
	case f.wantsArray:
		return recordError{fmt.Errorf("the value at the PATH is of type %s, not an array; 'brisk shape' shows where the arrays are", fault.KindName(first))}
	}
	return recordError{fmt.Errorf("the value before [] in the PATH is of type %s, not an array or an object", fault.KindName(first))}
}

// A route is what a job needs to follow its plan.
type route struct {
	outcome
	levels   []level
	test     *jsonpath.Test // is nil without a filter
	sources  []*[]byte      // of the filter's inputs, among the values of the pickers
	document json.Document  // for JSONPath
}

// A level picks what a fork or the action needs of a value and, in the same pass, what the filter does.
type level struct {
	picker   walk.ListPicker
	task     *input.Task
	mustHold bool // the filter or JSONPath has to see a value before anything in it is printed
}

// An outcome says how far the PATH has led in the current record. Both numbers count levels, from 1. As for
// json.Elements, a branch that lacks the rest of the PATH is passed over, and the record lacks the PATH
// if no branch has it at the deepest level at which one has ended.
type outcome struct{ reached, missed int }

func (o *outcome) note(level int, found bool) {
	if found {
		o.reached = max(o.reached, level+1)
	} else {
		o.missed = max(o.missed, level+1)
	}
}

func (r *route) init(p plan) {
	r.levels = make([]level, len(p.forks)+1)
	paths := make([][][]path.Step, len(r.levels))
	for i, f := range p.forks {
		paths[i], r.levels[i].mustHold = [][]path.Step{f.steps}, f.query != nil
	}
	paths[len(p.forks)] = slices.Clone(p.paths)
	type source struct{ level, index int }
	var sources []source
	if p.filter != nil {
		r.test, r.levels[p.tested].mustHold = p.filter.NewTest(), true
		for _, in := range p.filter.Inputs {
			at := p.tested
			if in.IsAbsolute {
				at = 0
			}
			sources = append(sources, source{at, len(paths[at])})
			paths[at], r.levels[at].mustHold = append(paths[at], in.Steps), true
		}
	}
	for i := range r.levels {
		r.levels[i].picker.Reset(paths[i])
	}
	for _, s := range sources {
		r.sources = append(r.sources, &r.levels[s.level].picker.Values[s.index])
	}
}

// visitWhole goes on from a valid value of a level.
func (j *job) visitWhole(level int, value []byte) error {
	j.levels[level].picker.Check(value, 0)
	return j.visit(level)
}

// visit goes on from the value of a level that has just been picked from.
func (j *job) visit(level int) error {
	if j.test != nil && level == j.plan.tested {
		if holds, err := j.test.Holds(j.sources); !holds {
			return err
		}
		j.passed++
	}
	values := j.levels[level].picker.Values
	if level == len(j.plan.forks) {
		found, err := j.picked(values[:len(j.plan.paths)])
		j.items++
		j.note(level, found)
		return err
	}
	f, container := &j.plan.forks[level], values[0]
	if f.query != nil {
		return j.visitSelected(level, f.query, container)
	}
	j.note(level, container != nil)
	if container == nil || container[0] == 'n' {
		return nil
	}
	err := f.refuse(container[0])
	for c := scan.Children(container, 0); err == nil && c.More(); {
		end := j.levels[level+1].picker.Check(container, c.Value)
		err = j.visit(level + 1)
		c.Next(end)
	}
	return err
}

func (j *job) visitSelected(level int, query *jsonpath.Path, value []byte) error {
	if err := j.document.Reset(value); err != nil {
		return err
	}
	j.note(level, false)
	for selected := range query.Select(j.document.Root()) {
		j.note(level, true)
		if err := j.visitWhole(level+1, selected.Raw()); err != nil {
			return err
		}
	}
	return nil
}

// stream goes on from the next value of d, which has the given level, and reads it to its end.
func (j *job) stream(level int, d *stream.Decoder) error {
	isItem := level == len(j.plan.forks)
	switch l := &j.levels[level]; {
	case l.mustHold || isItem && j.tokens == nil:
		if err := l.picker.From(d); err != nil {
			return err
		}
		return j.visit(level)
	case isItem:
		j.items++
		return j.follow(level, j.plan.printed, d, func() error {
			defer j.reader.ShareElements(j.reader.ShareElements(input.ArraysFrom(d.Depth()+1, j.printing)))
			return j.tokens.next(d)
		})
	}
	return j.follow(level, j.plan.forks[level].leg, d, func() error { return j.streamFork(level, d) })
}

// streamFork goes on from each child of the container that is next in d.
func (j *job) streamFork(level int, d *stream.Decoder) error {
	first, err := d.PeekValue()
	if err != nil {
		return err
	}
	if refusal := j.plan.forks[level].refuse(first); refusal != nil {
		return cmp.Or(d.Skip(), refusal)
	}
	depth := d.Depth() + 1
	defer j.reader.ShareElements(j.reader.ShareElements(input.Arrays{Task: j.levels[level+1].task, Outermost: depth, Innermost: depth}))
	return d.EachChild(0, func([]byte, int) error {
		switch small, err := d.SmallValue(j.command.smallSize()); {
		case err != nil:
			return err
		case small != nil:
			return j.visitWhole(level+1, small)
		}
		return j.stream(level+1, d)
	})
}

// follow lets use read the value at the end of a leg inside the next value of d, and reads the rest itself.
// A later member of the same name takes the place of an earlier one, as long as nothing of that has been written.
// So an error about what the value holds waits for the end.
func (j *job) follow(level int, l leg, d *stream.Decoder, use func() error) error {
	skipped := input.ArraysFrom(d.Depth()+1, j.skipping)
	for i, step := range l.steps {
		if step.Index >= 0 { // Here the cursor may have to count all elements.
			skipped.Outermost = d.Depth() + i + 2
		}
	}
	defer j.reader.ShareElements(j.reader.ShareElements(skipped))
	printed, counted, before := j.printer.Offset(), j.tally, j.outcome
	var refusal error
	c := walk.NewCursor(d, l.text, 0, nil)
	c.TakeBack = func() bool {
		j.tally, j.outcome, refusal = counted, before, nil
		return j.printer.TakeBack(printed)
	}
	for c.StartOrResume(); ; {
		switch more, err := c.Next(); {
		case errors.Is(err, json.ErrNotFound):
			j.note(level, false)
			return nil
		case errors.Is(err, json.ErrDuplicateName):
			return recordError{fmt.Errorf("%w; JSONPath holds the record, and so reads the last member", err)}
		case err != nil || !more:
			return cmp.Or(err, refusal)
		}
		j.note(level, true)
		refusal = use()
		if _, isAboutRecord := errors.AsType[recordError](refusal); refusal != nil && !isAboutRecord {
			return refusal
		}
	}
}
