package stream

import (
	"errors"
	"io"
	"unicode/utf8"

	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

// A Text reads one string of a Decoder in parts. While it is open the window starts inside that string, between
// two characters, and any other call of the Decoder first passes the rest.
type Text struct {
	decoder *Decoder
	checked int  // So many of the unread bytes have passed the grammar and the strict rules.
	ended   bool // The closing quote has been consumed.
	left    bool // Another call has taken some of the string, so the reader must not take the rest for all of it.

	character [utf8.UTFMax]byte
	pending   []byte // This is the part of character that a short Read had no room for.
}

var errTextLeft = errors.New("json: the Decoder has moved on from the string of this TextReader")

// OpenText enters the string that PeekValue has come to.
func (d *Decoder) OpenText() *Text {
	d.validator.Reset(0)
	d.validator.Scan(d.unread()[:1])
	d.text = &Text{decoder: d}
	d.pos++
	return d.text
}

// Read waits for input only if it has nothing to return.
func (t *Text) Read(p []byte) (n int, err error) {
	for n == 0 && len(p) > 0 && err == nil {
		switch {
		case t.left || !t.ended && t.decoder.text != t:
			err = errTextLeft
		case len(t.pending) > 0:
			n = copy(p, t.pending)
			t.pending = t.pending[n:]
		case len(p) < len(t.character):
			n, err = t.unquote(t.character[:])
			t.pending, n = t.character[:n], 0
		default:
			n, err = t.unquote(p)
		}
	}
	return n, err
}

// unquote consumes the characters that are at hand and fit into p, which has room for any one. If there are none, it reads.
func (t *Text) unquote(p []byte) (n int, err error) {
	d := t.decoder
	switch {
	case t.ended:
		return 0, io.EOF
	case d.err != nil:
		return 0, d.err
	}
	part := text.UnquotePart(p, d.unread()[:t.checked])
	d.pos, t.checked = d.pos+part.Read, t.checked-part.Read
	switch {
	case part.Status == text.Done:
		t.ended, d.text, d.phase = true, nil, d.phase.after('"')
	case part.Written == 0:
		return 0, t.checkMore()
	}
	return part.Written, nil
}

// checkMore checks the bytes of the string that are in the window, after a read if there are no new ones.
func (t *Text) checkMore() error {
	d := t.decoder
	if t.checked == len(d.unread()) {
		if err := d.fill(); err != nil {
			return d.valueError(t.checked, err)
		}
	}
	n, status := d.validator.Scan(d.unread()[t.checked:])
	t.checked += n
	if status == scan.Bad {
		return d.valueError(t.checked, errSyntax)
	}
	return d.checkTo(d.offset() + int64(t.checked))
}

// leaveText checks and consumes the rest of the open string. After an error the string is still open.
func (d *Decoder) leaveText() error {
	t := d.text
	for dropped := make([]byte, 1<<10); !t.ended; {
		n, err := t.unquote(dropped)
		if err != nil {
			return err
		}
		t.left = t.left || n > 0
	}
	return nil
}
