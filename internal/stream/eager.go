package stream

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/std"
)

// Before V2, encoding/json consumes blanks and separators as it meets them. An error between tokens
// leaves the Decoder usable; one inside a value sticks.

// peek consumes blanks and returns the byte after them. After an error it has consumed nothing.
func (d *Decoder) peek() (byte, error) {
	n, c, err := d.look(0)
	if err == nil {
		d.pos += n
	}
	return c, err
}

func (d *Decoder) eagerToken() ([]byte, error) {
	for {
		c, err := d.peek()
		switch {
		case err != nil:
			return nil, err
		case d.phase.isSeparator(c):
			d.pos++
			d.phase = d.phase.step().bySeparator
			continue
		case d.phase.isCloser(c):
			d.pop()
			return d.take(0, 1), nil
		case d.phase.after(c) == refused, c == ',', c == ':', c == ']', c == '}':
			return nil, d.misplaced(c, askToken)
		case c == '[', c == '{':
			d.push(c)
			return d.take(0, 1), nil
		case d.err != nil:
			return nil, d.err
		}
		end, err := d.frameScalar(0)
		if err != nil {
			return nil, d.eagerFailure(end, err)
		}
		d.valueBytes += int64(end)
		d.phase = d.phase.after(c)
		return d.take(0, end), nil
	}
}

func (d *Decoder) eagerValue() (window []byte, end int, err error) {
	if d.err != nil {
		return nil, 0, d.err
	}
	if d.phase == afterElement || d.phase == afterName {
		c, err := d.peek()
		if err != nil {
			return nil, 0, err
		}
		if !d.phase.isSeparator(c) {
			return nil, 0, d.misplaced(c, askValue)
		}
		d.pos++
		d.phase = d.phase.step().bySeparator
	}
	next := d.phase.step().byValue
	if next == refused {
		return nil, 0, d.misplaced(0, askValue)
	}
	if end, err = d.frame(0, options.StandardDepth); err != nil {
		return nil, 0, d.eagerFailure(end, err)
	}
	window = d.unread()
	d.pos += end
	d.valueBytes += int64(end)
	d.phase = next
	return window, end, nil
}

// eagerFailure makes the error of frame stick.
func (d *Decoder) eagerFailure(distance int, err error) error {
	switch unread := d.unread(); err { //nolint:errorlint // both are sentinels that are never wrapped
	case errSyntax:
		err = std.Shifted(std.Syntax(unread[:distance+1]), d.valueBytes)
	case io.EOF:
		if scan.Blanks(unread, 0) < len(unread) {
			err = io.ErrUnexpectedEOF
		}
	}
	d.err = err
	return err
}

// misplaced returns the error for asking when c, at pos, is next.
func (d *Decoder) misplaced(c byte, ask question) error {
	dec, _ := standIn(d.phase, 1, bytes.NewReader([]byte{c}))
	err := ask(dec)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		syntax.Offset = d.offset()
	}
	return err
}
