package cli

import (
	"github.com/briskjson/json"
	"github.com/briskjson/json/cmd/brisk/internal/input"
)

func (c *command) check() error {
	task := checkingTask(nil)
	if c.demands.Strict {
		task = checkingTask(input.UniqueNames(c.maxSize))
	}
	for _, name := range c.files() {
		var faults int64
		show := func(f *json.PositionError) {
			faults, c.status = faults+1, invalidInput
			c.showFault(displayName(name), f)
		}
		c.report(c.read(name, input.Options{OnBadLine: show, Demands: c.demands}, func(r *input.Reader) error {
			r.ShareRecords(task)
			r.ShareElements(input.ArraysFrom(1, task))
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
