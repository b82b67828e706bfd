package stream

import "io"

// A recorder keeps what its source delivers, until it is told that the window has moved on. A Relaxed window
// has a space for each byte of a comment, so the characters of a line can be counted only in this copy.
type recorder struct {
	source io.Reader
	text   []byte
	base   int64 // This is the offset of text[0].
}

func (r *recorder) reset(source io.Reader) { *r = recorder{source: source, text: r.text[:0]} }

func (r *recorder) Read(p []byte) (int, error) {
	n, err := r.source.Read(p)
	r.text = append(r.text, p[:n]...)
	return n, err
}

// from returns the text from offset on. What lies before is never asked for again, and is dropped once
// it is the larger part, so the time is linear.
func (r *recorder) from(offset int64) []byte {
	if passed := int(offset - r.base); passed > len(r.text)/2 {
		r.text, r.base = append(r.text[:0], r.text[passed:]...), offset
	}
	return r.text[offset-r.base:]
}
