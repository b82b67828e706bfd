package cli

import (
	"github.com/briskjson/json/cmd/brisk/internal/output"
	"github.com/briskjson/json/internal/stream"
)

// A tokenFunc reads the value that starts with token and goes on in d.
type tokenFunc func(token []byte, d *stream.Decoder) error

// next hands use the next value of d.
func (use tokenFunc) next(d *stream.Decoder) error {
	token, err := d.NextToken()
	if err != nil {
		return err
	}
	return use(token, d)
}

// printing returns the action that prints the value at a plan's only path, and then calls end.
// It takes a value either way: whole, which is faster, or by tokens, which needs no memory.
func printing(p *output.Printer, end func() error) action {
	then := func(err error) error {
		if err != nil {
			return err
		}
		return end()
	}
	return action{
		picked: func(values [][]byte) (bool, error) {
			if values[0] == nil {
				return false, nil
			}
			return true, then(p.Whole(values[0]))
		},
		tokens: func(token []byte, d *stream.Decoder) error { return then(p.Value(token, d)) },
	}
}

// printingLines returns the action that prints all of an item and a line end, for good.
func printingLines(p *output.Printer) action {
	a := printing(p, func() error {
		p.Text("\n")
		return p.Commit()
	})
	a.picked = func(values [][]byte) (bool, error) { return true, p.Line(values[0]) }
	return a
}

// after returns an action that calls first for each item, and then prints as a does.
func (a action) after(first func() error) action {
	return action{
		picked: func(values [][]byte) (bool, error) {
			if err := first(); err != nil {
				return false, err
			}
			return a.picked(values)
		},
		tokens: func(token []byte, d *stream.Decoder) error {
			if err := first(); err != nil {
				return err
			}
			return a.tokens(token, d)
		},
	}
}
