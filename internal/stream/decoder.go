// Package stream finds tokens, values and lines in an io.Reader, through a sliding window.
//
// The releases of encoding/json agree on valid input but not on how far they have read when they stop, so Token,
// Value and More have two versions, in stepwise.go and allornothing.go. The calls that encoding/json lacks are in
// next.go, children.go and text.go. Runs of tokens come from the kernel (batch.go). JSON Lines starts in lines.go.
package stream

import (
	"encoding/json"
	"io"
	"slices"

	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/rules"
)

// A Decoder reads JSON text. The slices that it returns are valid until its next call.
type Decoder struct {
	batch batch

	framer
	grammar
	callState
	rules  *rules.Rules
	name   []byte // ReadName unescapes names into this buffer.
	resets int    // Reset has been called this often.
}

// callState is what a Decoder remembers from one call to the next, besides its place.
type callState struct {
	err         error // Every later call returns this error.
	text        *Text // This string has been entered and not yet passed, unless it is nil.
	usedOwnCall bool  // The stream has been read by a call that encoding/json lacks, or under a limit.

	valueBytes int64 // The offsets in Go 1.26's errors count only the bytes of values, of which so many were read.
	peeked     bool  // More has looked at the next token, which moves Go 1.27's InputOffset.
	pause      uint8 // So many values are to be read without an attempt.
	sawEOF     bool  // Token has met the end of the input inside a container, which moves it too.
}

// Init prepares a zero Decoder, with a buffer of the caller's unless that has no capacity.
func (d *Decoder) Init(r io.Reader, buf []byte, accepted *rules.Rules) {
	d.rules, d.limit = accepted, accepted.MaxValueSize
	d.init(accepted.Filter(d.startFollowing(r)), buf)
	d.grammar.reset() //nolint:staticcheck // the window has a reset too
}

// Reset starts on a new stream with the same buffer.
func (d *Decoder) Reset(r io.Reader) {
	d.window.reset(d.rules.Filter(d.startFollowing(r)))
	d.grammar.reset() //nolint:staticcheck // the window has a reset too
	d.batch.reset()
	d.callState, d.accepted, d.lastSize, d.abridged = callState{}, 0, 0, abridgement{}
	d.resets++
}

// refusesCutNumber reports whether a number that the input ends in is an error here. Inside a container it is
// certain that something is missing, but encoding/json delivers the number, and so do its calls if used alone.
func (d *Decoder) refusesCutNumber() bool { return d.usedOwnCall && d.depth > 0 }

// readsOwnWay reports whether the calls that encoding/json has must read as those of next.go do, because
// its way of reading would not keep a limit, find a fault's exact place, stay failed after a refusal, or leave a Text.
func (d *Decoder) readsOwnWay() bool {
	return d.limit > 0 || d.rules.MaxDepth > 0 || d.text != nil ||
		d.follower != nil && (d.rules.Errors != options.ErrorsStandard || d.follower.refusal != nil)
}

// Ready reports whether Pop has a token.
func (d *Decoder) Ready() bool { return d.batch.next < d.batch.count }

// Pop is NextToken where Ready holds. Both inline.
func (d *Decoder) Pop() []byte { return d.batch.pop() }

// NextToken consumes the next token but a comma or a colon.
func (d *Decoder) NextToken() ([]byte, error) {
	d.markExposed()
	if d.Ready() || d.refill() {
		return d.Pop(), nil
	}
	token, err := d.readToken()
	d.markExposed() // The window may have moved to another buffer.
	return token, err
}

// Token is NextToken with the errors of encoding/json's Decoder.Token.
func (d *Decoder) Token() (token []byte, err error) {
	switch {
	case d.Ready() || d.refill():
		token = d.Pop()
		if !options.Toolchain.Has(options.AllOrNothingStream) && token[0]&^0x20 != '[' && token[0]&^0x20 != ']' {
			d.valueBytes += int64(len(token))
		}
		return token, nil
	case d.readsOwnWay():
		return d.readToken()
	case options.Toolchain.Has(options.AllOrNothingStream):
		token, err = d.allOrNothingToken()
	default:
		token, err = d.stepwiseToken()
	}
	if err != nil && d.mayBeInComment(err) {
		d.err = nil
		return d.readToken()
	}
	return d.followToken(token, err)
}

// mayBeInComment reports whether the error of a call of encoding/json's may be for a character that Relaxed refuses in
// a comment. Only the calls of next.go name that cause. The failed call has consumed no token, so they can repeat it.
func (d *Decoder) mayBeInComment(err error) bool {
	_, isSyntax := err.(*json.SyntaxError)
	return isSyntax && rules.HasRefusedComment(d.reader)
}

// Value consumes and checks the next value, as encoding/json's Decoder.Decode does. The value is
// window[:end], perhaps after blanks, and may lack its LongStrings. Call Done when it is no longer needed.
func (d *Decoder) Value() (window []byte, end int, err error) {
	d.dropBatch()
	switch {
	case d.readsOwnWay():
		return d.NextAbridged()
	case options.Toolchain.Has(options.AllOrNothingStream):
		window, end, err = d.allOrNothingValue()
	default:
		window, end, err = d.stepwiseValue()
	}
	if err != nil && d.mayBeInComment(err) {
		d.err = nil
		return d.NextAbridged()
	}
	if d.follower != nil {
		err = d.followValue(window, end, err)
	}
	return window, end, err
}

// Done ends the use of a value. Exposed says that a user's function has seen its bytes.
func (d *Decoder) Done(exposed bool) {
	if d.follower != nil {
		d.follower.passValue(d.offset())
	}
	if exposed {
		d.markExposed()
	}
	d.releaseBuffer()
}

// Offset returns the offset of the end of the value or token that has just been consumed.
func (d *Decoder) Offset() int64 {
	d.catchUp()
	return d.offset()
}

// More reports whether the current container, or the stream, has another value.
func (d *Decoder) More() bool {
	d.catchUp()
	switch {
	case d.readsOwnWay():
		more, err := d.HasValue()
		if err != nil {
			d.err = err
		}
		return more || err != nil // The next call returns the error.
	case options.Toolchain.Has(options.AllOrNothingStream):
		return d.allOrNothingMore()
	}
	c, err := d.peek()
	return err == nil && c != ']' && c != '}'
}

// InputOffset returns the offset in the stream that has been reached.
func (d *Decoder) InputOffset() int64 {
	d.catchUp()
	if options.Toolchain.Has(options.AllOrNothingStream) {
		return d.allOrNothingOffset()
	}
	return d.offset()
}

// Buffered returns the bytes that have been read but not consumed.
func (d *Decoder) Buffered() []byte {
	d.catchUp()
	d.markExposed()
	return slices.Clip(d.unread())
}

// Ahead returns roughly how many bytes Buffered would.
func (d *Decoder) Ahead() int { return len(d.buf) - d.pos }
