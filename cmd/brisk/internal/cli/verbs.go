package cli

import (
	"errors"
	"fmt"

	"github.com/briskjson/json/cmd/brisk/internal/input"
	"github.com/briskjson/json/cmd/brisk/internal/output"
	"github.com/briskjson/json/cmd/brisk/internal/shape"
	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/stream"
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

// printLine returns a consumer that prints a value and a line end, for good.
func printLine(p *output.Printer) consumer {
	return func(token []byte, d *stream.Decoder) error {
		if err := p.Value(token, d); err != nil {
			return err
		}
		p.Text("\n")
		return p.Commit()
	}
}

func (c *command) get() error {
	c.printer.Raw = c.raw
	// The line is committed only once the rest of its record has proved good.
	return c.selectAll(func(token []byte, d *stream.Decoder) error {
		if err := c.printer.Value(token, d); err != nil {
			return err
		}
		c.printer.Text("\n")
		return c.printer.Spill()
	})
}

func (c *command) lines() error {
	if c.join {
		return c.joinLines()
	}
	printElement := printLine(c.printer)
	return c.selectAll(func(token []byte, d *stream.Decoder) error {
		switch token[0] {
		case '[':
			return printElement.each(d)
		case 'n':
			return nil
		}
		return fmt.Errorf("the value at the PATH is of type %s, not an array; 'brisk shape' shows where the arrays are", fault.KindName(token[0]))
	})
}

func (c *command) joinLines() error {
	before, end := "[\n", "[]\n"
	err := c.decodeAll(consumer(func(token []byte, d *stream.Decoder) error {
		c.printer.Text(before)
		before, end = ",\n", "\n]\n"
		if err := c.printer.Value(token, d); err != nil {
			return err
		}
		return c.printer.Commit()
	}).each)
	if err != nil {
		return err
	}
	c.printer.Text(end)
	return c.printer.Commit()
}

func (c *command) shape() error {
	var s shape.Shape
	if err := c.decodeAll(consumer(s.Add).each); err != nil {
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
		return c.decodeAll(printLine(c.printer).each)
	}
	return c.rewriteAll()
}
