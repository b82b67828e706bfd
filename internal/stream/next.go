package stream

import (
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/rules"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/std"
)

// The calls here have no model in encoding/json, and work alike with every release of Go. They drop blanks and
// separators as they go, so memory is constant. Only an end between top-level values is io.EOF.
// A SyntaxError is the one that Unmarshal would give at that byte, with its offset in the stream.

// ErrNoValue says that a value was asked for at the end of a container.
var ErrNoValue = errors.New("json: the array or object has no more values")

// nextByte consumes blanks and returns the byte after them.
func (w *window) nextByte() (byte, error) {
	for {
		w.pos = scan.Blanks(w.buf, w.pos)
		if w.pos < len(w.buf) {
			return w.buf[w.pos], nil
		}
		if err := w.fill(); err != nil {
			return 0, err
		}
	}
}

// advance moves to the next token and returns its first byte, which the phase allows as a closing
// bracket, a name or a value.
func (d *Decoder) advance() (byte, error) {
	if d.err != nil {
		return 0, d.endedEarly(d.err)
	}
	if d.text != nil {
		if err := d.leaveText(); err != nil {
			return 0, err
		}
	}
	d.peeked, d.sawEOF, d.usedOwnCall = false, false, true
	for {
		c, err := d.nextByte()
		switch {
		case err != nil:
			return 0, d.endedEarly(err)
		case d.phase.isSeparator(c):
			d.pos++
			d.phase = d.phase.step().bySeparator
		case d.phase.isCloser(c), d.phase.after(c) != refused && c != ']' && c != '}':
			return c, nil
		default:
			return 0, d.fail(d.syntaxError(prefixes[d.phase].Text, 0))
		}
	}
}

// advanceToValue is advance where a closing bracket will not do.
func (d *Decoder) advanceToValue() (byte, error) {
	c, err := d.advance()
	if c == ']' || c == '}' {
		return 0, ErrNoValue
	}
	return c, err
}

// readToken is NextToken without a batch.
func (d *Decoder) readToken() ([]byte, error) {
	c, err := d.advance()
	end := 1
	switch {
	case err != nil:
		return nil, err
	case c == ']', c == '}':
		d.pop()
	case c != '[' && c != '{':
		if end, err = d.frameScalar(0, d.refusesCutNumber()); err != nil {
			return nil, d.valueError(end, err)
		}
		d.phase = d.phase.after(c)
	case d.depth >= d.rules.Depth():
		return nil, d.fail(d.tooDeep(0))
	default:
		d.push(c)
	}
	return d.followToken(d.take(0, end), nil)
}

// NextValue is NextAbridged for a value that is wanted whole.
func (d *Decoder) NextValue() (window []byte, end int, err error) {
	window, end, err = d.NextAbridged()
	if err == nil && d.LongStrings() != nil {
		window, end = d.Restore(end)
	}
	return window, end, err
}

// NextAbridged is Value with the errors of this file. The value starts at window[0].
func (d *Decoder) NextAbridged() (window []byte, end int, err error) {
	d.dropBatch()
	if _, err := d.advanceToValue(); err != nil {
		return nil, 0, err
	}
	if end, err = d.frameToDecode(0, d.rules.Depth()-d.depth); err != nil {
		return nil, 0, d.valueError(end, err)
	}
	window, err = d.consumeValue(end)
	return window, end, err
}

// consumeValue passes the checked value of the given size that is next, and returns the window from its start on.
func (d *Decoder) consumeValue(size int) (window []byte, err error) {
	window = d.unread()
	d.pos += size
	d.phase = d.phase.after(window[0])
	if d.follower != nil {
		err = d.followValue(window, size, nil)
	}
	return window, err
}

// Skip checks and consumes the next value or name, without holding it.
func (d *Decoder) Skip() error {
	d.dropBatch()
	c, err := d.advanceToValue()
	if err != nil {
		return err
	}
	d.validator.Reset(d.rules.Depth() - d.depth)
	for kept := 0; ; {
		n, status := d.validator.Scan(d.buf[d.pos+kept:])
		n += kept
		if status == scan.Bad {
			return d.valueError(n, errSyntax)
		}
		if status == scan.More {
			if err := d.checkTo(d.offset() + int64(n)); err != nil {
				return err
			}
			kept = min(n, rules.MaxCut) // The strict rules may need these bytes again, and an error's text may quote them.
			d.pos += n - kept
			n = kept
			if ended, err := d.readOn(d.refusesCutNumber()); err != nil {
				return d.fail(d.valueError(n, err))
			} else if !ended {
				continue
			}
		}
		d.pos += n
		d.phase = d.phase.after(c)
		return d.follow(nil)
	}
}

// HasValue reports whether a value or a name is next, and not a closing bracket or the stream's end.
func (d *Decoder) HasValue() (bool, error) {
	d.dropBatch()
	_, err := d.advanceToValue()
	if err == io.EOF || err == ErrNoValue {
		return false, nil
	}
	return err == nil, err
}

// fail keeps err as the result of every later call.
func (d *Decoder) fail(err error) error {
	d.err = err
	return err
}

// endedEarly turns the reader's end into an error if it comes inside a container.
func (d *Decoder) endedEarly(err error) error {
	if err == io.EOF && d.depth > 0 {
		return io.ErrUnexpectedEOF
	}
	return err
}

// valueError returns the error for a value at pos, after the validator has stopped at the given distance.
// The reader's own errors are not kept for later calls, since nothing has been consumed.
func (d *Decoder) valueError(distance int, err error) error {
	if err == errSyntax {
		d.accepted = d.offset() + int64(distance)
	}
	if refusal := d.checkTo(max(d.offset(), d.accepted)); refusal != nil {
		return refusal
	}
	switch err {
	case errTooLarge:
		return d.fail(d.rules.TooLarge(d.offset()))
	case io.EOF, errCutNumber:
		return io.ErrUnexpectedEOF
	case errSyntax:
		if d.validator.TooDeep(d.unread()[distance]) {
			return d.fail(d.tooDeep(distance))
		}
		return d.fail(d.syntaxError(d.validator.StandIn(d.unread()[:distance]), distance))
	}
	return err
}

func (d *Decoder) tooDeep(distance int) error {
	if d.rules.MaxDepth > 0 {
		return d.rules.TooDeep(d.offset() + int64(distance))
	}
	return d.syntaxError(strings.Repeat("[", options.StandardDepth), distance)
}

// syntaxError is standardSyntaxError as the options want it.
func (d *Decoder) syntaxError(standIn string, distance int) error {
	for rules.HasRefusedComment(d.reader) && !utf8.FullRune(d.unread()[distance:]) && d.fill() == nil {
	}
	err := d.standardSyntaxError(standIn, distance)
	return d.rules.Placed(err, d.offset()+int64(distance), d.hint(standIn, distance))
}

// hint names the likely cause of that error, if the settings have a use for it.
func (d *Decoder) hint(standIn string, distance int) fault.Hint {
	const mostRead = 256
	i, inString := d.pos+distance, strings.Count(standIn, `"`)%2 == 1
	switch {
	case !d.rules.WantsHints():
		return fault.NoHint
	case d.base == 0:
		return fault.HintAt(d.buf, i, inString, fault.NoHint)
	default:
		return fault.HintBetween([]byte(standIn), d.buf[i:min(i+mostRead, len(d.buf))], inString, fault.NoHint)
	}
}

// standardSyntaxError returns the error for the byte at the given distance, which is wrong after standIn.
func (w *window) standardSyntaxError(standIn string, distance int) error {
	// Go 1.27 quotes a whole character or escape, and its text must not depend on how reads were cut.
	quoted := 1
	if _, digits, inEscape := strings.Cut(standIn, `\u`); inEscape {
		quoted = 4 - len(digits)
	}
	for options.Toolchain.Has(options.QuoteWholeCharacter) {
		if rest := w.unread()[distance:]; len(rest) >= quoted && utf8.FullRune(rest) || w.fill() != nil {
			break
		}
	}
	return std.SyntaxAfter(standIn, w.unread()[distance:], w.offset()+int64(distance))
}
