package stream

import (
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
)

// Most containers that a Decoder decodes are whole in its window, and valid. Such a one needs no pass to find its end:
// the caller attempts to decode what Upcoming returns, and calls Value only if that has failed.

const (
	// pauseAfterFailure is how many values are read without an attempt, since a target that is reused may fail each one.
	pauseAfterFailure = 8
	// maxAttempted is the size up to which an attempt gains anything. In a larger value, the pass is a small part of the work.
	maxAttempted = firstSize
)

// An Upcoming is the text of a window from the next value on.
type Upcoming struct {
	Text     []byte
	MaxDepth int

	afterSeparator int   // This is the index from which Go 1.26 counts the value's bytes.
	after          phase // This follows the value.
}

// Upcoming fills u if the next value is a container that is likely to be whole in the window, and reports whether it has.
// It consumes nothing, and reads only where Value would.
func (d *Decoder) Upcoming(u *Upcoming) bool {
	if d.follower != nil || d.err != nil || d.readsOwnWay() || d.lastSize > maxAttempted {
		return false
	}
	if d.pause > 0 {
		d.pause--
		return false
	}
	d.dropBatch()
	i := scan.Blanks(d.buf, d.pos)
	if i == len(d.buf) && d.depth == 0 {
		if err := d.read(); err != nil {
			d.deferredErr = err
			return false
		}
		i = scan.Blanks(d.buf, d.pos)
	}
	before := d.phase
	u.afterSeparator = d.pos
	if i < len(d.buf) && before.isSeparator(d.buf[i]) {
		before, u.afterSeparator, i = before.step().bySeparator, i+1, scan.Blanks(d.buf, i+1)
	}
	opener := scan.Peek(d.buf, i)
	if !scan.IsOpener(opener) {
		return false
	}
	u.Text, u.MaxDepth, u.after = d.buf[i:], options.StandardDepth-d.depth, before.after(opener)
	return u.after != refused && u.MaxDepth > 0 && d.seemsWhole(u.Text)
}

// seemsWhole guesses whether text holds all of the small container that it starts with: it has ample room for one
// like the last, or it ends as that container would.
func (f *framer) seemsWhole(text []byte) bool {
	return 0 < f.lastSize && 2*int(f.lastSize) <= len(text) ||
		len(text) <= maxAttempted && text[scan.BlanksBefore(text, len(text))-1] == scan.CloserOf(text[0])
}

// EndAttempt consumes the value of that size at the start of u.Text, as Value and Done would. A size of 0 says that the attempt has failed.
func (d *Decoder) EndAttempt(u *Upcoming, size int) {
	if size == 0 {
		d.pause = pauseAfterFailure
		return
	}
	d.pos = len(d.buf) - len(u.Text) + size
	d.valueBytes += int64(d.pos - u.afterSeparator)
	d.phase, d.peeked, d.sawEOF, d.lastSize = u.after, false, false, int32(size)
	d.releaseBuffer()
}
