package stream

import (
	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/scan"
)

// A batch is the tokens that one call of the kernel has found and checked. While they are handed out,
// only next moves; the window and the grammar catch up when something else needs them.
//
// A batch is wasted if other calls cut it short, so the first one starts only after a streak of tokens,
// and none is much larger than the streak.
type batch struct {
	next, count int
	spans       *kernel.Spans
	text        []byte      // The spans index this.
	after       scan.Levels // These containers are open after the last token.

	start   int   // This is where text starts in the window.
	applied int   // The window and the grammar know of this many tokens.
	streak  int   // This many tokens have been read since the last other call.
	retryAt int64 // From this offset on, the kernel is worth another try.
}

const (
	minStreak     = 16
	minBatchBytes = 2 * kernel.BlockSize
)

// pop returns the next token, if next < count.
func (b *batch) pop() []byte {
	i := b.next & (kernel.MaxSpans - 1)
	b.next++
	end := b.spans.Ends[i]
	return b.text[b.spans.Starts[i]:end:end]
}

func (b *batch) reset() { *b = batch{spans: b.spans} }

// prepare empties b, and reports whether the kernel should try at pos. Then it gives the room for tokens.
func (b *batch) prepare(w *window) (room int, ok bool) {
	b.streak = min(b.streak+b.count+1, kernel.MaxSpans)
	b.next, b.count, b.applied = 0, 0, 0
	if b.streak < minStreak || len(w.unread()) < minBatchBytes || w.offset() < b.retryAt || !kernel.Vector() {
		return 0, false
	}
	if b.spans == nil {
		b.spans = new(kernel.Spans)
	}
	w.markExposed() // Whichever call starts a batch, NextToken may hand out the rest.
	b.start, b.text = w.pos, w.unread()
	return min(kernel.BlockSize+2*b.streak, kernel.MaxSpans), true
}

// accept takes the kernel's result, and reports whether there is a token.
func (b *batch) accept(w *window, read, count int) bool {
	b.text, b.count = b.text[:read], b.spans.Within(read, count)
	if b.count == 0 {
		b.retryAt = w.offset() + kernel.BlockSize
		if count > 0 { // These tokens have no punctuation between them.
			b.retryAt += int64(b.spans.Starts[count-1])
		}
	}
	return b.count > 0
}

// end returns the index in the window after the last token handed out, if next > 0.
func (b *batch) end() int { return b.start + int(b.spans.Ends[b.next-1]) }

// punctuationBefore is how the kernel is told each phase that it can start in.
var punctuationBefore = [refused]byte{
	arrayStart: '[', objectStart: '[', afterElement: ']', afterMember: ']', beforeElement: ',', beforeName: ',', beforeMemberValue: ':',
}

// refill starts the next batch after the last one is used up, and reports whether there is one.
func (d *Decoder) refill() bool {
	d.catchUp()
	room, ok := d.batch.prepare(&d.window)
	if !ok || punctuationBefore[d.phase] == 0 || d.err != nil || d.text != nil || d.depth > d.rules.Depth() || 0 < d.limit && d.limit < kernel.MaxRun {
		return false
	}
	var read, count int
	read, count, d.batch.after = d.nesting.Tokens(d.batch.text, punctuationBefore[d.phase], d.rules.Depth(), d.batch.spans, room)
	return d.batch.accept(&d.window, read, count) && (d.follower == nil || d.follower.checkBatch(&d.window, &d.batch))
}

// GaveName reports whether the last call of Token is known to have returned a name. It does not know that of every name.
func (d *Decoder) GaveName() bool {
	b := &d.batch
	return b.next > 0 && scan.Peek(b.text, int(b.spans.Ends[(b.next-1)&(kernel.MaxSpans-1)])) == ':'
}

// catchUp consumes the tokens of the batch that have been handed out.
func (d *Decoder) catchUp() {
	if d.batch.applied < d.batch.next {
		d.applyBatch()
	}
}

// dropBatch catches up and forgets the other tokens.
func (d *Decoder) dropBatch() {
	if d.batch.streak > 0 {
		d.catchUp()
		d.batch.reset()
	}
}

func (d *Decoder) applyBatch() {
	b := &d.batch
	if d.follower != nil {
		d.follower.passBatch(&d.window, b)
	}
	if b.applied == 0 && b.next == b.count {
		d.applyWholeBatch()
	} else {
		for i := b.applied; i < b.next; i++ {
			d.applyToken(b.text[b.spans.Starts[i]:b.spans.Ends[i]])
		}
	}
	b.applied, d.pos, d.peeked, d.sawEOF = b.next, b.end(), false, false
}

// applyWholeBatch moves the grammar past all the tokens at once, by the nesting that the kernel has reported.
func (d *Decoder) applyWholeBatch() {
	d.nesting.Follow(d.batch.after)
	d.depth = d.nesting.Depth()
	switch last := d.batch.text[len(d.batch.text)-1]; {
	case last == ':':
		d.phase = afterName
	case scan.IsOpener(last):
		d.startContainer()
	default:
		d.endValue()
	}
}

// applyToken follows one valid token. The caller may have unescaped a string in place, so only
// a token of one byte is looked at.
func (d *Decoder) applyToken(token []byte) {
	switch c := token[0] | 0x20; {
	case len(token) == 1 && c == '{':
		d.push(token[0])
	case len(token) == 1 && c == '}':
		d.pop()
	case d.phase.step().separator != 0:
		d.phase = d.phase.step().bySeparator.after('"')
	default:
		d.phase = d.phase.after('"')
	}
}
