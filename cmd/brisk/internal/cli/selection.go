package cli

import (
	"fmt"
	"slices"

	"github.com/briskjson/json/internal/jsonpath"
	"github.com/briskjson/json/internal/path"
)

// parsePath cuts a PATH into its forks and the leg after the last of them.
func parsePath(where string) (forks []fork, rest leg, err error) {
	if path.IsJSONPath(where) {
		query, err := compileJSONPath(where)
		return []fork{{query: query}}, leg{}, err
	}
	steps, err := parseSteps(where)
	start := 0
	for _, step := range steps {
		if step.IsEach() {
			forks, rest, start = append(forks, fork{leg: rest}), leg{}, step.End
		} else {
			rest = leg{where[start:step.End], append(rest.steps, step)}
		}
	}
	return forks, rest, err
}

// parseSteps parses a PATH that is not JSONPath.
func parseSteps(where string) ([]path.Step, error) {
	steps, err := path.ParseEach(nil, where)
	if err != nil {
		return nil, badPath(where, err)
	}
	return steps, nil
}

func hasFork(steps []path.Step) bool { return slices.ContainsFunc(steps, path.Step.IsEach) }

func compileJSONPath(where string) (*jsonpath.Path, error) {
	query, err := jsonpath.Compile(where)
	if err != nil {
		return nil, badJSONPath(where, err)
	}
	return query, refusePatterns(query.BadPatterns)
}

// valuesAt returns the plan, but for its action, that picks the values at a PATH.
func (c *command) valuesAt(where string) (plan, error) {
	forks, rest, err := parsePath(where)
	p := plan{forks: forks, paths: [][]path.Step{rest.steps}, printed: rest, filter: c.filter}
	if !path.IsJSONPath(where) {
		p.tested = len(forks)
	}
	return p, err
}

// elementsAt returns the plan, but for its action, whose items are the elements of the arrays at a PATH.
func (c *command) elementsAt(where string) (plan, error) {
	forks, rest, err := parsePath(where)
	forks = append(forks, fork{leg: rest, wantsArray: true})
	return plan{forks: forks, paths: wholeItem, filter: c.filter, tested: len(forks)}, err
}

// selectAll takes the PATH from the operands, and hands what a plan finds there to the action of a job.
func (c *command) selectAll(newPlan func(where string) (plan, error), newAction func(*job) action) error {
	where, err := c.takePath("a PATH", "'.' is the whole record")
	if err != nil {
		return err
	}
	p, err := newPlan(where)
	if err != nil {
		return err
	}
	p.newAction = newAction
	j := c.newJob(p, c.printer, nil)
	if err := j.run(j.read); err != nil {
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
	case j.found == 0:
		return notFoundIn(where, j.kept)
	case j.found < j.kept && !path.IsJSONPath(where): // its filters are meant to leave some out
		c.notef("%s is missing from %d of %d records; the first is at %s", where, j.kept-j.found, j.kept, j.firstMiss)
	}
	return nil
}

func notFoundIn(where string, records int64) error {
	return notFoundError(fmt.Sprintf("%s is not found in %s; %s", where, count(records, "record"), hintAtPath(where)))
}
