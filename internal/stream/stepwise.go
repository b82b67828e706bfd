package stream

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/std"
)

// This file follows the Decoder of Go 1.26, which consumes blanks and separators step by step, as it meets them.
// An error between tokens leaves the Decoder usable, and one inside a value is returned by every later call.

// peek consumes blanks and returns the byte after them. After an error it has consumed nothing.
func (d *Decoder) peek() (byte, error) {
	n, c, err := d.look(0)
	if err == nil {
		d.pos += n
	}
	return c, err
}

func (d *Decoder) stepwiseToken() ([]byte, error) {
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
			return nil, d.misplaced(c, std.CallToken)
		case c == '[', c == '{':
			d.push(c)
			return d.take(0, 1), nil
		case d.err != nil:
			return nil, d.err
		}
		end, err := d.frameScalar(0, d.refusesCutNumber())
		if err != nil {
			return nil, d.stepwiseFailure(end, err)
		}
		d.valueBytes += int64(end)
		d.phase = d.phase.after(c)
		return d.take(0, end), nil
	}
}

func (d *Decoder) stepwiseValue() (window []byte, end int, err error) {
	if d.err != nil {
		return nil, 0, d.err
	}
	if d.phase == afterElement || d.phase == afterName {
		c, err := d.peek()
		if err != nil {
			return nil, 0, err
		}
		if !d.phase.isSeparator(c) {
			return nil, 0, d.misplaced(c, std.CallDecode)
		}
		d.pos++
		d.phase = d.phase.step().bySeparator
	}
	next := d.phase.step().byValue
	if next == refused {
		return nil, 0, d.misplaced(0, std.CallDecode)
	}
	if end, err = d.frameToDecode(0, options.StandardDepth); err != nil {
		return nil, 0, d.stepwiseFailure(end, err)
	}
	window = d.unread()
	d.pos += end
	d.valueBytes += int64(end + d.abridged.missing)
	d.phase = next
	return window, end, nil
}

// stepwiseFailure turns an error of frame into that of encoding/json, and keeps it for later calls.
func (d *Decoder) stepwiseFailure(distance int, err error) error {
	switch unread := d.unread(); err {
	case errSyntax:
		err = std.MoveOffset(std.SyntaxAt(d.standInBefore(distance), unread[:distance+1], distance), d.valueBytes)
	case errCutNumber:
		err = io.ErrUnexpectedEOF
	case io.EOF:
		if scan.Blanks(unread, 0) < len(unread) {
			err = io.ErrUnexpectedEOF
		}
	}
	d.err = err
	return err
}

// misplaced returns the error of a call that cannot be made when c, at pos, is the next byte.
func (d *Decoder) misplaced(c byte, call std.DecoderCall) error {
	err := std.DecoderError(prefixes[d.phase], bytes.NewReader([]byte{c}), call)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		syntax.Offset = d.offset()
	}
	return err
}

// standInBefore returns a stand-in for the text before the byte that the validator has refused.
func (d *Decoder) standInBefore(distance int) string {
	if d.validator.TooDeep(d.unread()[distance]) {
		return strings.Repeat("[", options.StandardDepth)
	}
	return d.validator.StandIn(d.unread()[:distance])
}
