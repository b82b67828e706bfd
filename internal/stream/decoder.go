// Package stream finds tokens, values and lines in an io.Reader, through a sliding window.
//
// The two dialects agree on valid input but not on how far they have read when they stop, so Token,
// Value and More have a version for each, in eager.go and lazy.go. The calls that encoding/json lacks
// are in exact.go and find.go. Runs of tokens come from the kernel (batch.go).
package stream

import (
	"io"

	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/rules"
)

// A Decoder reads JSON text. The slices that it returns are valid until its next call.
type Decoder struct {
	batch batch

	framer
	grammar
	marks
	rules *rules.Rules
	name  []byte // scratch for Find
}

// marks is what the dialects remember from one call to the next.
type marks struct {
	err error // sticks

	valueBytes int64 // eager: the bytes of values read, which its offsets count in place of all bytes
	peeked     bool  // lazy: More has looked at the next token
	sawEOF     bool  // lazy: Token has met the end of the input inside a container
}

// Init prepares a zero Decoder, with a buffer of the caller's unless that has no capacity.
func (d *Decoder) Init(r io.Reader, buf []byte, accepted *rules.Rules) {
	d.init(accepted.Filter(r), buf)
	d.grammar.reset() //nolint:staticcheck // the window has a reset too
	d.rules, d.limit = accepted, accepted.MaxValueSize
}

// Reset starts on a new stream with the same buffer.
func (d *Decoder) Reset(r io.Reader) {
	d.window.reset(d.rules.Filter(r))
	d.grammar.reset() //nolint:staticcheck // the window has a reset too
	d.batch.reset()
	d.marks = marks{}
}

// hasLimits reports whether there are limits that encoding/json's way of reading would not keep.
func (d *Decoder) hasLimits() bool { return d.limit > 0 || d.rules.MaxDepth > 0 }

// Ready reports whether Pop has a token.
func (d *Decoder) Ready() bool { return d.batch.next < d.batch.count }

// Pop is NextToken where Ready holds. Both inline.
func (d *Decoder) Pop() []byte { return d.batch.pop() }

// NextToken consumes the next token but a comma or a colon.
func (d *Decoder) NextToken() ([]byte, error) {
	d.lend()
	if d.Ready() || d.refill() {
		return d.Pop(), nil
	}
	token, err := d.readToken()
	d.lend() // it may have moved to another buffer
	return token, err
}

// Token is NextToken with the errors of encoding/json's Decoder.Token.
func (d *Decoder) Token() ([]byte, error) {
	switch {
	case d.Ready() || d.refill():
		token := d.Pop()
		if !options.Toolchain.Has(options.LazyStream) && token[0]&^0x20 != '[' && token[0]&^0x20 != ']' {
			d.valueBytes += int64(len(token))
		}
		return token, nil
	case d.hasLimits():
		return d.readToken()
	case options.Toolchain.Has(options.LazyStream):
		return d.lazyToken()
	}
	return d.eagerToken()
}

// Value consumes and checks the next value, as encoding/json's Decoder.Decode does. The value is
// window[:end], perhaps after blanks. Call Done when it is no longer needed.
func (d *Decoder) Value() (window []byte, end int, err error) {
	d.dropBatch()
	switch {
	case d.hasLimits():
		return d.NextValue()
	case options.Toolchain.Has(options.LazyStream):
		return d.lazyValue()
	}
	return d.eagerValue()
}

// Done ends the use of a value, and returns the offset of its end. It was lent if a user's method has seen it.
func (d *Decoder) Done(lent bool) int64 {
	if lent {
		d.lend()
	}
	d.park()
	return d.offset()
}

// More reports whether the current container, or the stream, has another value.
func (d *Decoder) More() bool {
	d.catchUp()
	switch {
	case d.hasLimits():
		more, err := d.HasValue()
		if err != nil {
			d.err = err
		}
		return more || err != nil // the next call returns the error
	case options.Toolchain.Has(options.LazyStream):
		return d.lazyMore()
	}
	c, err := d.peek()
	return err == nil && c != ']' && c != '}'
}

// InputOffset returns the offset in the stream that has been reached.
func (d *Decoder) InputOffset() int64 {
	d.catchUp()
	if options.Toolchain.Has(options.LazyStream) {
		return d.lazyOffset()
	}
	return d.offset()
}

// Buffered returns the bytes that have been read but not consumed.
func (d *Decoder) Buffered() []byte {
	d.catchUp()
	d.lend()
	return d.unread()
}

// Ahead returns roughly how many bytes Buffered would.
func (d *Decoder) Ahead() int { return len(d.buf) - d.pos }
