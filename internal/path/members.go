package path

import (
	"bytes"

	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

// A caller that knows where an object starts can spare a Tracker the reading of its members. The index of such an
// object's child then only tells the first member from the others. These methods count no lines.

// FeedToMember is Feed for a piece that ends between the name and the value of a member. The member lies directly in
// the object whose brace has the given offset, and the piece holds its whole name.
func (t *Tracker) FeedToMember(piece []byte, object int64) {
	c := &t.containers
	if before := object - t.offset; before >= 0 {
		t.Feed(piece[:before])
		c.open = append(c.open, container{offset: object, nameStart: len(c.names), isObject: true})
		piece, t.offset = piece[before+1:], object+1
	}
	c.closeAfter(object)
	end := bytes.LastIndexByte(piece, '"')
	start := text.OpeningQuote(piece[:end])
	current := c.innermost()
	if scan.BlanksBefore(piece, start) > 0 {
		current.index++
	}
	c.names, current.hasName = append(c.names[:current.nameStart], piece[start+1:end+1]...), true
	t.offset += int64(len(piece))
}

// PassObject stands for feeding the rest of the object between the two offsets, if any of it has been fed.
func (t *Tracker) PassObject(start, end int64) {
	if t.offset > start {
		t.containers.closeAfter(start - 1)
		t.offset = end
	}
}

// closeAfter closes the containers that start after offset.
func (c *containers) closeAfter(offset int64) {
	for len(c.open) > 0 && c.innermost().offset > offset {
		c.names, c.open = c.names[:c.innermost().nameStart], c.open[:len(c.open)-1]
	}
}
