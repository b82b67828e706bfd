package cli

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"sync/atomic"

	"github.com/briskjson/json/cmd/brisk/internal/input"
	"github.com/briskjson/json/cmd/brisk/internal/shape"
	"github.com/briskjson/json/internal/stream"
)

type verb struct {
	name       string
	run        func(*command) error
	flags      string // besides those of every verb
	printsLast bool   // the standard output gets nothing while the input is read
	help
}

func verbs() []*verb {
	return []*verb{
		{"get", (*command).get, "raw compact where", false, getHelp},
		{"lines", (*command).lines, "join where", false, linesHelp},
		{"table", (*command).table, "from json tsv no-header verbatim where", false, tableHelp},
		{"shape", (*command).shape, "go", true, shapeHelp},
		{"check", (*command).check, "one lines strict", true, checkHelp},
		{"fmt", (*command).format, "compact indent write check where", false, fmtHelp},
		{"set", (*command).set, "raw write", false, setHelp},
		{"delete", (*command).delete, "write", false, deleteHelp},
	}
}

func (v *verb) has(flag string) bool {
	return v != nil && strings.Contains(" "+v.flags+" ", " "+flag+" ")
}

var errEmpty = errors.New("the input is empty")

func (c *command) get() error {
	c.printer.Raw = c.raw
	return c.selectAll(c.valuesAt, func(j *job) action {
		// The line is committed only once the rest of its record has proved good.
		return printing(j.printer, func() error {
			j.printer.Text("\n")
			return j.printer.Spill()
		})
	})
}

func (c *command) lines() error {
	if c.join {
		return c.joinLines()
	}
	return c.selectAll(c.elementsAt, func(j *job) action { return printingLines(j.printer) })
}

// eachKept returns the plan that hands the action of a job all of each record that --where keeps.
func (c *command) eachKept(newAction func(*job) action) plan {
	return plan{paths: wholeItem, filter: c.filter, newAction: newAction}
}

func (c *command) joinLines() error {
	var hasStarted atomic.Bool
	j := c.newJob(c.eachKept(func(j *job) action {
		return printing(j.printer, j.printer.Commit).after(func() error {
			isFirst, err := j.first(&hasStarted)
			if isFirst {
				j.printer.Text("[\n")
			} else {
				j.printer.Text(",\n")
			}
			return err
		})
	}), c.printer, nil)
	err := j.run(j.read)
	switch {
	case err != nil:
		return err
	case hasStarted.Load():
		c.printer.Text("\n]\n")
	case c.status == success:
		c.printer.Text("[]\n")
	}
	return c.printer.Commit()
}

func (c *command) shape() error {
	var s shape.Shape
	if err := c.readAll(func(r *input.Reader) error { return c.eachInBatches(r, s.Add) }); err != nil || s.IsEmpty() && c.status != success {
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
	s.Table(c.stdout, func(line string) {
		c.printer.Text(line + "\n")
		_ = c.printer.Commit() // Flush has the error
	})
	return c.printer.Flush()
}

// eachInBatches hands use the records of r. Small ones wait for more, since tokens come faster from a long text.
func (c *command) eachInBatches(r *input.Reader, use tokenFunc) error {
	const batchSize = 64 << 10
	var batch bytes.Buffer
	batched := c.newDecoder(&batch)
	useBatch := func() (err error) {
		batched.Reset(&batch)
		for err == nil {
			err = use.next(batched)
		}
		if err == io.EOF {
			return nil
		}
		return err
	}
	err := c.eachRecord(r, func(whole []byte, d *stream.Decoder) error {
		batch.Write(whole)
		batch.WriteByte('\n')
		if whole != nil && batch.Len() < batchSize {
			return nil
		}
		if err := useBatch(); err != nil || whole != nil {
			return err
		}
		return use.next(d)
	})
	if err != nil {
		return err
	}
	return useBatch()
}
