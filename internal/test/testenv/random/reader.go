package random

import (
	"io"
	"slices"
)

// A Reader delivers a text in pieces whose ends do not depend on how much is asked for.
// A copy of an unread Reader behaves the same.
type Reader struct {
	Text string
	Cuts []int // ascending offsets that no read crosses
	// Err, unless nil, is returned at the offset ErrAt: once if Recovers, and otherwise for ever.
	Err      error
	ErrAt    int
	Recovers bool
	// Eager returns a lasting error, io.EOF included, together with the last bytes.
	Eager bool

	offset int
}

// Reader returns a reader that cuts text nowhere, at a few places or everywhere.
func (s Source) Reader(text string) Reader {
	r := Reader{Text: text, Eager: s.OneIn(4)}
	if gap := Pick(s, 0, 1, 3, 20, 300); gap > 0 {
		for at := range len(text) {
			if s.OneIn(gap) {
				r.Cuts = append(r.Cuts, at)
			}
		}
	}
	return r
}

// Rest returns what has not been read.
func (r *Reader) Rest() string { return r.Text[r.offset:] }

func (r *Reader) Read(p []byte) (int, error) {
	stop, err := len(r.Text), io.EOF
	if r.Err != nil {
		stop, err = r.ErrAt, r.Err
	}
	passing := r.Err != nil && r.Recovers
	if r.offset == stop {
		if passing {
			r.Err = nil
		}
		return 0, err
	}
	end := stop
	if i, _ := slices.BinarySearch(r.Cuts, r.offset+1); i < len(r.Cuts) {
		end = min(end, r.Cuts[i])
	}
	n := copy(p, r.Text[r.offset:end])
	r.offset += n
	if r.offset == stop && r.Eager && !passing {
		return n, err
	}
	return n, nil
}
