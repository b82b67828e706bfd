package cli

import (
	"io"

	"github.com/briskjson/json/cmd/brisk/internal/input"
	"github.com/briskjson/json/cmd/brisk/internal/output"
	"github.com/briskjson/json/internal/stream"
)

// A tokenFunc reads the value that starts with token and goes on in d.
type tokenFunc func(token []byte, d *stream.Decoder) error

// each hands use the values up to the end of d's stream or of the array that it is in.
func (use tokenFunc) each(d *stream.Decoder) error {
	for {
		token, err := d.NextToken()
		if err == io.EOF || err == nil && token[0] == ']' {
			return nil
		}
		if err == nil {
			err = use(token, d)
		}
		if err != nil {
			return err
		}
	}
}

// next hands use the next value of d.
func (use tokenFunc) next(d *stream.Decoder) error {
	token, err := d.NextToken()
	if err != nil {
		return err
	}
	return use(token, d)
}

// A consumer takes a value either way: whole, which is faster, or by tokens, which needs no memory.
type consumer struct {
	whole  func(value []byte) error
	tokens tokenFunc

	// elements is set if an array is taken apart. Finding its end first would be wasted work.
	elements func(element []byte) error
}

// printing returns a consumer that prints a value and then calls after.
func printing(p *output.Printer, after func() error) consumer {
	then := func(err error) error {
		if err != nil {
			return err
		}
		return after()
	}
	return consumer{
		whole:  func(value []byte) error { return then(p.Whole(value)) },
		tokens: func(token []byte, d *stream.Decoder) error { return then(p.Value(token, d)) },
	}
}

// printingLines returns a consumer that prints a value and a line end, for good.
func printingLines(p *output.Printer) consumer {
	use := printing(p, func() error {
		p.Text("\n")
		return p.Commit()
	})
	use.whole = p.Line
	return use
}

// eachRecord calls use for each record of r, with its text if that is small and at hand, or else with a Decoder of it.
func (c *command) eachRecord(r *input.Reader, use func(whole []byte, d *stream.Decoder) error) error {
	const small = 256 << 10
	d := c.newDecoder(r)
	for whole, err := range r.Each(min(small, c.maxSize)) {
		if err != nil {
			return err
		}
		if whole == nil {
			d.Reset(r)
		}
		if err := use(whole, d); err != nil {
			return err
		}
	}
	return nil
}

// printRecords prints each record of r on lines of its own.
func (c *command) printRecords(p *output.Printer, r *input.Reader) error {
	use := printingLines(p)
	if p.Indent { // it takes tokens anyway, and they come faster from one long stream
		return use.tokens.each(c.newDecoder(r))
	}
	return c.eachRecord(r, func(whole []byte, d *stream.Decoder) error {
		if whole != nil {
			return use.whole(whole)
		}
		return use.tokens.next(d)
	})
}
