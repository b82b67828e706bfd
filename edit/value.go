package edit

import (
	"bufio"
	"io"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/walk"
)

// A value is a stretch of a source. Once a path has led into it, open describes it instead.
type value struct {
	source     *walk.Source
	start, end int
	open       *container
}

// newValue returns the value that a checked text holds.
func newValue(text, plain []byte) value {
	return value{source: &walk.Source{Text: text, Plain: plain}, start: scan.Blanks(plain, 0), end: scan.BlanksBefore(plain, len(plain))}
}

// first returns the first byte of v, which tells its kind.
func (v value) first() byte { return v.source.Plain[v.start] }

// plain returns the text of v, which is not open, with blanks for its comments and trailing commas.
func (v value) plain() []byte { return v.source.Plain[v.start:v.end] }

// pieces hands the text of v to emit, part by part.
func (v value) pieces(emit func(string)) {
	whole := v.source.Part(v.start, v.end)
	if v.open == nil {
		emit(whole)
		return
	}
	emit(whole[:1])
	v.open.children.each(func(e *entry) {
		e.gap.Pieces(emit)
		emit(e.label)
		e.value.pieces(emit)
	})
	v.open.tail.Pieces(emit)
	emit(whole[len(whole)-1:])
}

// size returns the length of v's text.
func (v value) size() int {
	if v.open == nil {
		return v.end - v.start
	}
	size := len("[]") + v.open.tail.Size()
	v.open.children.each(func(e *entry) { size += e.gap.Size() + len(e.label) + e.value.size() })
	return size
}

// height returns how many levels of containers v has.
func (v value) height() (height int) {
	if v.open != nil {
		v.open.children.each(func(e *entry) { height = max(height, e.value.height()) })
		return height + 1
	}
	plain, level := v.source.Plain[:v.end], 0
	for i := scan.NextBracket(plain, v.start); i < len(plain); i = scan.NextBracket(plain, i+1) {
		if scan.IsOpener(plain[i]) {
			level++
		} else {
			level--
		}
		height = max(height, level)
	}
	return height
}

// bytes returns the text of v, which must not be changed.
func (v value) bytes() []byte {
	if v.open == nil {
		return v.source.Text[v.start:v.end:v.end]
	}
	return gather(v.size(), v.pieces)
}

func gather(size int, pieces func(emit func(string))) []byte {
	text := make([]byte, 0, size)
	pieces(func(piece string) { text = append(text, piece...) })
	return text
}

func (d *Doc) pieces(emit func(string)) {
	emit(d.head)
	d.root.value.pieces(emit)
	emit(d.foot)
}

// Bytes returns the document as edited so far, in memory of its own. The Doc can be edited further.
func (d *Doc) Bytes() []byte { return gather(d.size, d.pieces) }

// WriteTo writes what [Doc.Bytes] returns to w, without holding a copy of it.
func (d *Doc) WriteTo(w io.Writer) (int64, error) {
	const bufferSize = 64 << 10
	counter := &countingWriter{w: w}
	buffer := bufio.NewWriterSize(counter, min(d.size, bufferSize))
	d.pieces(func(piece string) { _, _ = buffer.Write(layout.Bytes(piece)) }) // Flush returns the first error.
	err := buffer.Flush()
	return counter.written, err
}

type countingWriter struct {
	w       io.Writer
	written int64
}

func (c *countingWriter) Write(p []byte) (int, error) {
	n, err := c.w.Write(p)
	c.written += int64(n)
	if err == nil && n < len(p) {
		err = io.ErrShortWrite
	}
	return n, err
}
