package cli

import (
	"github.com/briskjson/json"
	"github.com/briskjson/json/cmd/brisk/internal/input"
	"github.com/briskjson/json/cmd/brisk/internal/pick"
	"github.com/briskjson/json/internal/rules"
)

func (c *command) check() error {
	for _, name := range c.files() {
		var faults int64
		show := func(f *json.PositionError) {
			faults, c.status = faults+1, invalidInput
			c.showFault(displayName(name), f)
		}
		c.report(c.read(name, input.Options{OnBadLine: show, Demands: c.demands}, func(r *input.Reader) error {
			r.Share(c.newLineChecker)
			switch err := r.Check(); {
			case err != nil:
				return err
			case faults > 1:
				c.notef("%s: %s, %d good", displayName(name), count(faults, "bad record"), r.Values)
			case r.IsBlank():
				return errEmpty
			case faults == 0 && r.Values > 0 && c.stderr.IsTerminal:
				c.notef("%s: %s", displayName(name), count(r.Values, "valid record"))
			}
			return nil
		}))
	}
	return nil
}

// A lineChecker is the input.Worker of check, which has no results.
type lineChecker struct {
	picker *pick.Picker
	rules  *rules.Rules // is nil without --strict
	names  rules.Checker
}

func (c *command) newLineChecker(int) input.Worker {
	checker := &lineChecker{picker: pick.New(nil)}
	if c.demands.Strict {
		checker.rules = input.UniqueNames(c.maxSize)
	}
	return checker
}

func (*lineChecker) Swap([]byte) []byte   { return nil }
func (*lineChecker) EndRun() func() error { return func() error { return nil } }

func (l *lineChecker) Take(line *input.Line) bool {
	return l.picker.Check(line.Text, line.Start, line.End) && (l.rules == nil || l.names.Check(l.rules, line.Text[line.Start:line.End]) == nil)
}
