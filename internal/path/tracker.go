package path

// A Tracker turns an offset in a text into the path, line and column there. It is fed the text up to that
// offset, in pieces that may be cut anywhere, and can then be fed more, so any number of ascending offsets
// cost one pass. It keeps only the open containers and their current names.
//
// The text is a sequence of JSON values that is valid so far. For any other text the path is
// unspecified, but time stays linear and nothing panics. The zero Tracker is at the start of a text.
type Tracker struct {
	NoPath  bool // saves the work for Steps, which then has none
	NoLines bool // saves the work for Position, which then stays at 1, 1

	// KnownUTF8 promises that the text is valid UTF-8, which makes counting columns faster.
	KnownUTF8 bool

	// MaxName, if positive, is the most bytes that are kept of a name. The step for a longer name
	// is that many bytes as they are written in the text, and "…".
	MaxName int

	offset     int64
	position   position
	containers containers
}

// Reset starts a new text, whose first byte has the given offset. The settings and the memory are kept.
func (t *Tracker) Reset(offset int64) {
	t.offset, t.position = offset, position{}
	t.containers = containers{open: t.containers.open[:0], names: t.containers.names[:0]}
}

// Offset returns the offset of the next byte to be fed.
func (t *Tracker) Offset() int64 { return t.offset }

// Feed reads the next piece of the text, and keeps no reference to it.
func (t *Tracker) Feed(piece []byte) {
	if !t.NoLines {
		t.position.feed(piece, t.KnownUTF8)
	}
	if !t.NoPath {
		t.containers.feed(piece, t.offset, t.MaxName)
	}
	t.offset += int64(len(piece))
}

// MoveTo feeds data, which is the whole text from offset 0, up to offset, and returns the rest for Steps.
// An offset outside data counts as its nearer end. Going back is allowed, but starts again from 0.
func (t *Tracker) MoveTo(data []byte, offset int) (rest []byte) {
	if int64(min(offset, len(data))) < t.offset {
		t.Reset(0)
	}
	return t.FeedTo(data, 0, int64(offset))
}

// Position returns the line and column of the next byte, both from 1. A line ends with "\n". A column
// counts characters, and each byte that is not UTF-8 counts as one.
func (t *Tracker) Position() (line, column int64) {
	p := &t.position
	return 1 + p.lines, 1 + p.characters + int64(p.cutSize)
}

// Steps returns the unescaped member names and the element indexes that lead to the next byte.
// An opening bracket counts as part of its container, and a name as part of its member.
//
// Rest is the text that follows, or as much of it as is at hand. It serves only to complete a name that
// starts at the next byte or is still open there. A name that it does not complete is left out.
func (t *Tracker) Steps(rest []byte) []string {
	steps := t.StepsOfValue(t.offset)
	if name, ok := t.containers.completeName(rest, t.MaxName); ok {
		steps = append(steps, name)
	}
	return steps
}

// StepsOfValue returns the steps that lead to a value that starts at the given offset and has not ended
// in what has been fed. The containers that have been opened inside that value add none.
func (t *Tracker) StepsOfValue(start int64) []string { return t.containers.steps(start, t.MaxName) }

// StepsAt returns the steps that lead to data[offset], and none for a negative offset.
// It reads data from its start, so use a Tracker for several offsets.
func StepsAt(data []byte, offset int) []string {
	t := Tracker{NoLines: true}
	return t.Steps(t.MoveTo(data, offset))
}
