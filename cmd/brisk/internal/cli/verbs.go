package cli

import (
	"errors"
	"fmt"

	"github.com/briskjson/json/cmd/brisk/internal/input"
	"github.com/briskjson/json/cmd/brisk/internal/shape"
	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/stream"
	"github.com/briskjson/json/query"
)

type verb struct {
	name       string
	run        func(*command) error
	help       string
	printsLast bool // the standard output gets nothing while the input is read
}

func verbs() []*verb {
	return []*verb{
		{"get", (*command).get, getHelp, false},
		{"lines", (*command).lines, linesHelp, false},
		{"shape", (*command).shape, shapeHelp, true},
		{"check", (*command).check, checkHelp, true},
		{"fmt", (*command).format, fmtHelp, false},
	}
}

var errEmpty = errors.New("the input is empty")

func (c *command) get() error {
	c.printer.Raw = c.raw
	// The line is committed only once the rest of its record has proved good.
	return c.selectAll(printing(c.printer, func() error {
		c.printer.Text("\n")
		return c.printer.Spill()
	}))
}

func (c *command) lines() error {
	if c.join {
		return c.joinLines()
	}
	element := printingLines(c.printer)
	return c.selectAll(consumer{
		elements: element.whole,
		whole: func(value []byte) error {
			if value[0] != '[' {
				return refuseUnlessNull(value[0])
			}
			return query.Each(value, "", element.whole)
		},
		tokens: func(token []byte, d *stream.Decoder) error {
			if token[0] != '[' {
				return refuseUnlessNull(token[0])
			}
			return element.tokens.each(d)
		},
	})
}

// refuseUnlessNull returns the error for a value that starts with first in place of an array.
func refuseUnlessNull(first byte) error {
	if first == 'n' {
		return nil
	}
	return fmt.Errorf("the value at the PATH is of type %s, not an array; 'brisk shape' shows where the arrays are", fault.KindName(first))
}

// eachValue hands use the records of all inputs.
func (c *command) eachValue(use tokenFunc) error {
	return c.readAll(func(r *input.Reader) error { return use.each(c.newDecoder(r)) })
}

func (c *command) joinLines() error {
	const empty = "[]\n"
	before, end := "[\n", empty
	err := c.eachValue(func(token []byte, d *stream.Decoder) error {
		c.printer.Text(before)
		before, end = ",\n", "\n]\n"
		if err := c.printer.Value(token, d); err != nil {
			return err
		}
		return c.printer.Commit()
	})
	if err != nil || end == empty && c.status != success {
		return err
	}
	c.printer.Text(end)
	return c.printer.Commit()
}

func (c *command) shape() error {
	var s shape.Shape
	if err := c.eachValue(s.Add); err != nil || s.IsEmpty() && c.status != success {
		return err
	}
	if s.IsEmpty() {
		return errEmpty
	}
	if c.goTypes {
		source, err := s.GoTypes()
		c.printer.Text(string(source))
		return errors.Join(err, c.printer.Commit())
	}
	for line := range s.Table(c.stdout) {
		c.printer.Text(line)
		if err := c.printer.Commit(); err != nil {
			return err
		}
	}
	return nil
}

func (c *command) check() error {
	for _, name := range c.files() {
		var faults int64
		show := func(f *input.Fault) {
			faults, c.status = faults+1, invalidInput
			c.showFault(displayName(name), f)
		}
		c.report(c.read(name, show, func(r *input.Reader) error {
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

func (c *command) format() error {
	c.printer.Indent = !c.compact
	if !c.write {
		return c.readAll(func(r *input.Reader) error { return c.printRecords(c.printer, r) })
	}
	return c.rewriteAll()
}
