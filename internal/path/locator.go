package path

import "slices"

// A Place is where an offset lies in a text.
type Place struct {
	Steps        []string
	Line, Column int64
}

// A Locator finds the places of ascending offsets in a text, or in the part of a stream that is at hand.
type Locator struct {
	// Text has the paths. Original has the lines and columns, and differs from Text only by its comments.
	Text, Original []byte
	Base           int64 // the offset of their first byte

	// These have been fed the stream at least up to Base.
	Paths, Lines Tracker
}

// NewLocator returns a Locator for a whole text that starts at offset base.
func NewLocator(text, original []byte, base int64) *Locator {
	l := &Locator{Text: text, Original: original, Base: base}
	l.Paths.NoLines, l.Lines.NoPath = true, true
	l.Paths.Reset(base)
	l.Lines.Reset(base)
	return l
}

// Place returns the place of offset. An offset that has been passed counts as the furthest so far.
func (l *Locator) Place(offset int64) (p Place) {
	p.Steps = l.Paths.Steps(l.Paths.FeedTo(l.Text, l.Base, offset))
	l.Lines.FeedTo(l.Original, l.Base, offset)
	p.Line, p.Column = l.Lines.Position()
	return p
}

// FeedTo feeds what t has not yet seen of a text before offset, and returns the rest of the text.
// That text starts at base, which t has reached.
func (t *Tracker) FeedTo(text []byte, base, offset int64) (rest []byte) {
	if end := min(offset-base, int64(len(text))); t.offset-base < end {
		t.Feed(text[t.offset-base : end])
	}
	return text[min(t.offset-base, int64(len(text))):]
}

// ForgetBefore forgets the open containers that have started before offset, as if the text began there.
func (t *Tracker) ForgetBefore(offset int64) {
	t.containers.open = slices.DeleteFunc(t.containers.open, func(c container) bool { return c.offset < offset })
}

// Clone returns a Tracker that goes on from the same point on its own.
func (t *Tracker) Clone() Tracker {
	clone := *t
	clone.containers.open, clone.containers.names = slices.Clone(t.containers.open), slices.Clone(t.containers.names)
	return clone
}
