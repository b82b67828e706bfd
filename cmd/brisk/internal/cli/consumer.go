package cli

import (
	"io"

	"github.com/briskjson/json/cmd/brisk/internal/output"
	"github.com/briskjson/json/internal/stream"
)

// A tokenFunc reads the value that starts with token and goes on in d.
type tokenFunc func(token []byte, d *stream.Decoder) error

// each hands use the values up to the end of d's stream.
func (use tokenFunc) each(d *stream.Decoder) error {
	for {
		token, err := d.NextToken()
		if err == io.EOF {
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

// after returns a consumer that calls first, and then does as use does.
func (use consumer) after(first func() error) consumer {
	return consumer{
		whole: func(value []byte) error {
			if err := first(); err != nil {
				return err
			}
			return use.whole(value)
		},
		tokens: func(token []byte, d *stream.Decoder) error {
			if err := first(); err != nil {
				return err
			}
			return use.tokens(token, d)
		},
	}
}

// action returns the action that hands use the value at a plan's only path.
func (use consumer) action() action {
	return action{tokens: use.tokens, picked: func(values [][]byte) (bool, error) {
		if values[0] == nil {
			return false, nil
		}
		return true, use.whole(values[0])
	}}
}
