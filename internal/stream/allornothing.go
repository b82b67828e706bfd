package stream

import (
	"io"
	"strings"

	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/rules"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/std"
)

// This file follows the Decoder of Go 1.27, which consumes nothing until it has a whole token or value.
// So only success is worked out here. After a failure, the same call is made on a stand-in from encoding/json.

// seek finds the next token and passes the separator before it, without consuming anything.
func (d *Decoder) seek() (distance int, c byte, before phase, err error) {
	distance, c, err = d.look(0)
	if err != nil || !d.phase.isSeparator(c) {
		return distance, c, d.phase, err
	}
	distance, c, err = d.look(distance + 1)
	return distance, c, d.phase.step().bySeparator, err
}

func (d *Decoder) allOrNothingToken() ([]byte, error) {
	if d.err != nil {
		return nil, d.err
	}
	start, c, before, err := d.seek()
	end := start + 1
	switch {
	case err != nil:
	case before.isCloser(c):
		d.pop()
	case before.after(c) == refused:
		err = errSyntax
	case c != '[' && c != '{':
		if end, err = d.frameScalar(start, d.refusesCutNumber()); err == nil {
			d.phase = before.after(c)
		}
	case d.depth == options.StandardDepth:
		err = errSyntax
	default:
		d.push(c)
	}
	if err != nil {
		err = d.replay(std.CallToken, err)
		d.sawEOF = d.sawEOF || err == io.EOF && d.depth > 0
		return nil, err
	}
	d.peeked, d.sawEOF = false, false
	return d.take(start, end), nil
}

func (d *Decoder) allOrNothingValue() (window []byte, end int, err error) {
	if d.err != nil {
		return nil, 0, d.err
	}
	start, c, before, err := d.seek()
	if err == nil && before.after(c) == refused {
		err = errSyntax
	}
	if err == nil {
		end, err = d.frameToDecode(start, options.StandardDepth-d.depth)
		if err != nil && end-start > maxReplayed {
			d.err = d.errorDeepInside(end, err)
			if d.err != nil {
				return nil, 0, d.err
			}
		}
	}
	if err != nil {
		d.err = d.replay(std.CallDecode, err)
		return nil, 0, d.err
	}
	window = d.buf[d.pos+start:]
	d.pos += end
	d.phase, d.peeked, d.sawEOF = before.after(c), false, false
	return window, end - start, nil
}

// maxReplayed is the most of a value that a stand-in reads again where there is another way to its error.
const maxReplayed = 64

// errorDeepInside returns the error of a value that has failed at the given distance, without reading it again.
// It returns nil if the error depends on more than the grammar's state and the bytes at hand.
func (d *Decoder) errorDeepInside(distance int, cause error) error {
	switch rest := d.unread()[distance:]; {
	case cause == io.EOF:
		return io.ErrUnexpectedEOF
	case cause == errSyntax && len(rest) > rules.MaxCut && !d.validator.TooDeep(rest[0]):
		return std.MoveOffset(std.SyntaxAt(d.validator.StandIn(d.unread()[:distance]), d.unread(), distance), d.offset())
	}
	return nil
}

func (d *Decoder) allOrNothingMore() bool {
	d.peeked = true
	_, c, before, err := d.seek()
	switch {
	case err != nil:
	case c == ']' || c == '}':
		if before != afterName && before != beforeElement && before != beforeName {
			return false
		}
	case before.step().separator == 0 && strings.IndexByte(`"{[-0123456789tfn`, c) >= 0:
		return true
	}
	if d.err == nil {
		d.err = d.replay(std.CallMore, err)
	}
	return d.err != io.EOF
}

func (d *Decoder) allOrNothingOffset() int64 {
	i := scan.Blanks(d.buf, d.pos)
	if !d.peeked && !d.sawEOF || i == len(d.buf) {
		return d.offset()
	}
	if d.sawEOF && (d.buf[i] == ',' || d.buf[i] == ':') {
		i++
	}
	return d.base + int64(i)
}

// replay returns the error of a stand-in that is at the same place and reads the same bytes.
// The cause is the error that stopped our own attempt.
func (d *Decoder) replay(call std.DecoderCall, cause error) error {
	if cause == errCutNumber {
		return io.ErrUnexpectedEOF // The stand-in would accept the number.
	}
	rest := lookahead{window: &d.window}
	if cause != nil && cause != errSyntax {
		if d.depth == 0 && scan.Blanks(d.buf, d.pos) == len(d.buf) {
			return cause // The stream has stopped between values, as it does at every clean end.
		}
		rest.err = cause
	}
	return rest.standardError(prefixTo(d.phase, d.depth), call)
}
