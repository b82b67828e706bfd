package spacing

import "strings"

// A rope is blanks and comments that never change. Two are joined in constant time, since the comments that
// stay behind gather in one gap when child after child is deleted. A nil *rope is empty.
type rope struct {
	text        string // Only a rope without halves has one.
	front, back *rope
	length      int
	comments    bool
}

func newRope(text string) *rope {
	if text == "" {
		return nil
	}
	return &rope{text: text, length: len(text), comments: strings.Contains(text, "/")}
}

func (r *rope) size() int {
	if r == nil {
		return 0
	}
	return r.length
}

func (r *rope) hasComments() bool { return r != nil && r.comments }

// then returns r followed by back.
func (r *rope) then(back *rope) *rope {
	switch {
	case r == nil:
		return back
	case back == nil:
		return r
	}
	return &rope{front: r, back: back, length: r.length + back.length, comments: r.comments || back.comments}
}

// pieces keeps a stack of its own, since a rope can have as many levels as there were deletions.
func (r *rope) pieces(emit func(string)) {
	var waiting []*rope
	for r != nil {
		for ; r.front != nil; r = r.front {
			waiting = append(waiting, r.back)
		}
		emit(r.text)
		r = nil
		if len(waiting) > 0 {
			r, waiting = waiting[len(waiting)-1], waiting[:len(waiting)-1]
		}
	}
}
