package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/briskjson/json"
	"github.com/briskjson/json/cmd/brisk/internal/pick"
	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/jsonpath"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/stream"
	"github.com/briskjson/json/query"
)

// selectAll takes the PATH from the operands, and hands what it selects in each record that
// records keeps to the consumer of a job.
func (c *command) selectAll(records *jsonpath.Filter, newConsumer func(*job) consumer) error {
	where, err := c.takePath("a PATH", "'.' is the whole record")
	if err != nil {
		return err
	}
	p, err := selection(where, newConsumer)
	if err != nil {
		return err
	}
	p.filter = records
	j := c.newJob(p, c.printer, nil)
	if err := j.run(); err != nil {
		return err
	}
	return c.judge(j, where)
}

// judge tells of the records that lack the PATH, once the job is done.
func (c *command) judge(j *job, where string) error {
	switch {
	case j.records == 0 && c.status != success:
	case j.records == 0 && c.filter != nil:
		c.notef("%v", errEmpty)
	case j.records == 0:
		return notFoundError(where + " is not found: the input is empty")
	case j.kept == 0:
		c.hintAtFilter(j)
	case j.found == 0:
		return notFoundError(fmt.Sprintf("%s is not found in %s; %s", where, count(j.kept, "record"), hintAtPath(where)))
	case j.found < j.kept && where[0] != '$': // a filter is meant to leave some out
		c.notef("%s is missing from %d of %d records; the first is at %s", where, j.kept-j.found, j.kept, j.firstMiss)
	}
	return nil
}

// selection returns the plan for a PATH.
func selection(where string, newConsumer func(*job) consumer) (plan, error) {
	if strings.HasPrefix(where, "$") {
		compiled, err := jsonpath.Compile(where)
		if err != nil {
			return plan{}, badJSONPath(err)
		}
		return plan{paths: wholeRecord, newAction: func(j *job) action { return jsonPathAction(compiled, newConsumer(j)) }}, nil
	}
	steps, err := path.ParseEach(nil, where)
	if err != nil {
		return plan{}, badPath(where, err)
	}
	legs, start, picked := []string{""}, 0, len(steps)
	for i, step := range steps {
		if step.IsEach() {
			legs, start, picked = append(legs, ""), step.End, min(picked, i)
		} else {
			legs[len(legs)-1] = where[start:step.End]
		}
	}
	return plan{paths: [][]pick.Step{pickSteps(steps[:picked])}, newAction: func(j *job) action {
		w := &pathWalker{legs: legs, use: newConsumer(j)}
		return action{picked: w.picked, streamed: w.streamed}
	}}, nil
}

func pickSteps(steps []path.Step) (converted []pick.Step) {
	for _, step := range steps {
		converted = append(converted, pick.Step{Name: step.Name, HasName: true, Index: step.Index})
	}
	return converted
}

func jsonPathAction(compiled *jsonpath.Path, use consumer) action {
	var document json.Document
	return action{picked: func(values [][]byte) (found bool, err error) {
		if err := document.Reset(values[0]); err != nil {
			return false, err
		}
		for value := range compiled.Select(document.Root()) {
			if found, err = true, use.whole(value.Raw()); err != nil {
				break
			}
		}
		return found, err
	}}
}

// A pathWalker follows a path that may fork at []. As for json.Elements, a branch that lacks the rest of the path is
// passed over, and a record lacks the path if the deepest leg at which a branch has ended is in none of them.
type pathWalker struct {
	legs            []string // are the paths before, between and after the forks
	use             consumer
	reached, missed int // count legs
}

func (w *pathWalker) picked(values [][]byte) (bool, error) {
	if values[0] == nil {
		return false, nil
	}
	w.reached, w.missed = 0, 0
	err := w.afterLeg(0, values[0])
	return w.missed <= w.reached, err
}

// afterLeg goes on from the value that a leg has led to.
func (w *pathWalker) afterLeg(leg int, value []byte) error {
	w.reached = max(w.reached, leg+1)
	if leg == len(w.legs)-1 {
		return w.use.whole(value)
	}
	if !scan.IsOpener(value[0]) {
		return refuseFork(value[0])
	}
	return eachChild(value, func(child []byte) error {
		child, err := query.Raw(child, w.legs[leg+1])
		if err != nil { // Since the text and the path are valid, it is missing.
			w.missed = max(w.missed, leg+2)
			return nil
		}
		return w.afterLeg(leg+1, child)
	})
}

func (w *pathWalker) streamed(d *stream.Decoder) (bool, error) {
	w.reached, w.missed = 0, 0
	err := w.streamLeg(0, d)
	return w.missed <= w.reached, err
}

// streamLeg follows a leg and those after it in the next value of d, which it reads to its end.
func (w *pathWalker) streamLeg(leg int, d *stream.Decoder) error {
	depth := d.Depth()
	first, err := d.Find(w.legs[leg])
	if errors.Is(err, json.ErrNotFound) {
		w.missed = max(w.missed, leg+1)
		return nil
	}
	switch w.reached = max(w.reached, leg+1); {
	case err != nil:
	case leg == len(w.legs)-1:
		err = w.use.tokens.next(d)
	case scan.IsOpener(first):
		err = w.streamFork(leg+1, d)
	default:
		if err = refuseFork(first); err == nil {
			err = d.Skip()
		}
	}
	if err != nil {
		return err
	}
	return d.Leave(depth)
}

// streamFork follows a leg in each child of the container that is next in d.
func (w *pathWalker) streamFork(leg int, d *stream.Decoder) error {
	opener, err := d.Open()
	for err == nil {
		var more bool
		if more, err = d.HasValue(); !more {
			break
		}
		if opener == '{' {
			err = d.Skip()
		}
		if err == nil {
			err = w.streamLeg(leg, d)
		}
	}
	return err
}

// eachChild hands use the elements of a valid array, or the values of an object's members.
func eachChild(container []byte, use func(child []byte) error) error {
	for c := scan.Children(container, 0); c.More(); {
		end := scan.Value(container, c.Value, options.StandardDepth)
		if err := use(container[c.Value:end]); err != nil {
			return err
		}
		c.Next(end)
	}
	return nil
}

// refuseFork returns the error for a scalar that starts with first before []. Null counts as empty.
func refuseFork(first byte) error {
	if first == 'n' {
		return nil
	}
	return recordError{fmt.Errorf("the value before [] in the PATH is of type %s, not an array or an object", fault.KindName(first))}
}
