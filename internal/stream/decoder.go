// Package stream finds tokens and whole values in an io.Reader, through a sliding window.
//
// The two dialects agree on valid input but not on how far they have read when they stop, so Token,
// Value and More have a version for each: eager.go and lazy.go.
package stream

import (
	"errors"
	"io"

	"github.com/briskjson/json/internal/dialect"
	"github.com/briskjson/json/internal/rules"
	"github.com/briskjson/json/internal/scan"
)

// A Decoder reads JSON text. The slices that it returns are valid until its next call.
type Decoder struct {
	window
	grammar
	rules     *rules.Rules
	validator scan.Validator
	marks
}

// marks is what the dialects remember from one call to the next.
type marks struct {
	err error // sticks

	valueBytes int64 // eager: the bytes of values read, which its offsets count in place of all bytes
	peeked     bool  // lazy: More has looked at the next token
	sawEOF     bool  // lazy: Token has met the end of the input inside a container
}

// errSyntax says that the input is invalid at the place that was reached. It never leaves the package.
var errSyntax = errors.New("invalid JSON")

// Init prepares a zero Decoder.
func (d *Decoder) Init(r io.Reader, rules *rules.Rules) { d.reader, d.rules = rules.Filter(r), rules }

// Reset starts on a new stream with the same buffer.
func (d *Decoder) Reset(r io.Reader) {
	d.window.reset(r)
	d.grammar.reset()
	d.marks = marks{}
}

// Token consumes the next token but a comma or a colon, as encoding/json's Decoder.Token does.
func (d *Decoder) Token() ([]byte, error) {
	if dialect.V2 {
		return d.lazyToken()
	}
	return d.eagerToken()
}

// Value consumes and checks the next value, as encoding/json's Decoder.Decode does. The value is
// window[:end], perhaps after blanks. Call Done when it is no longer needed.
func (d *Decoder) Value() (window []byte, end int, err error) {
	if dialect.V2 {
		return d.lazyValue()
	}
	return d.eagerValue()
}

// Done ends the use of a value. It was lent if a user's method has seen it.
func (d *Decoder) Done(lent bool) {
	if lent {
		d.lend()
	}
	d.park()
}

// More reports whether the current container, or the stream, has another value.
func (d *Decoder) More() bool {
	if dialect.V2 {
		return d.lazyMore()
	}
	c, err := d.peek()
	return err == nil && c != ']' && c != '}'
}

// InputOffset returns the offset in the stream that has been reached.
func (d *Decoder) InputOffset() int64 {
	if dialect.V2 {
		return d.lazyOffset()
	}
	return d.offset()
}

// Buffered returns the bytes that have been read but not consumed.
func (d *Decoder) Buffered() []byte {
	d.lend()
	return d.unread()
}

// Ahead returns how many bytes Buffered would.
func (d *Decoder) Ahead() int { return len(d.buf) - d.pos }

// peek consumes blanks and returns the byte after them. After an error it has consumed nothing.
func (w *window) peek() (byte, error) {
	n, c, err := w.look(0)
	if err == nil {
		w.pos += n
	}
	return c, err
}

// look returns the first byte that is no blank from n bytes after pos on, and its distance from pos.
func (w *window) look(n int) (distance int, c byte, err error) {
	for {
		i := scan.Blanks(w.buf, w.pos+n)
		n = i - w.pos
		if i < len(w.buf) {
			return n, w.buf[i], nil
		}
		if err := w.fill(); err != nil {
			return n, 0, err
		}
	}
}

// frame reads and checks the value that starts n bytes after pos, and returns the distance of its end.
// With errSyntax, it returns the distance of the bad byte.
func (d *Decoder) frame(n, maxDepth int) (end int, err error) {
	d.validator.Reset(maxDepth)
	for {
		scanned, status := d.validator.Scan(d.buf[d.pos+n:])
		n += scanned
		switch status {
		case scan.Done:
			return n, nil
		case scan.Bad:
			return n, errSyntax
		}
		if err := d.fill(); err != nil {
			if err == io.EOF && d.validator.Finish() {
				return n, nil
			}
			return n, err
		}
	}
}

// frameScalar is frame for a string, a number or a literal, which is mostly in the window already.
func (d *Decoder) frameScalar(n int) (end int, err error) {
	if end = scan.Value(d.buf, d.pos+n, 0); 0 < end && end < len(d.buf) {
		return end - d.pos, nil
	}
	return d.frame(n, 0)
}

// take consumes the bytes up to the distance end, and returns those from the distance start on.
func (w *window) take(start, end int) []byte {
	start, w.pos = w.pos+start, w.pos+end
	return w.buf[start:w.pos:w.pos]
}
