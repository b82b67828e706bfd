package stream

import (
	"bytes"
	"io"
)

// A Recorder keeps what its source delivers, until it is told to forget it. It serves where a window differs from
// the text as it was written: a Relaxed one has a space for each byte of a comment.
type Recorder struct {
	Source io.Reader
	text   bytes.Buffer
	base   int64
}

// Reset starts on a new source with the same memory.
func (r *Recorder) Reset(source io.Reader) {
	r.Source, r.base = source, 0
	r.text.Reset()
}

func (r *Recorder) Read(p []byte) (int, error) {
	n, err := r.Source.Read(p)
	r.text.Write(p[:n])
	return n, err
}

// Base returns the offset of the first byte that r still has.
func (r *Recorder) Base() int64 { return r.base }

// Forget drops the text before offset.
func (r *Recorder) Forget(offset int64) {
	r.base += int64(len(r.text.Next(int(max(offset-r.base, 0)))))
}

// From forgets the text before offset, and returns the rest.
func (r *Recorder) From(offset int64) []byte {
	r.Forget(offset)
	return r.text.Bytes()
}
