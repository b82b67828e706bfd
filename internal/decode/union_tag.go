package decode

import (
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

// A tag that is not the first member is sought by strings and brackets alone, since the variant's plan checks
// the object afterwards. Unions inside each other would pass the same text once for each level. So when a call has
// looked ahead over its input several times, it lists where the large containers end, and jumps over them.

// lookahead is what a call knows from its searches for tags.
type lookahead struct {
	passed int         // the bytes that they have looked at
	ends   map[int]int // the index after each large container by its start, once that has been listed
}

const (
	// noTag is the index of the tag in an object that has none.
	noTag = 0
	// mostPasses is how many times the searches may pass the input. Listing the ends costs about as much.
	mostPasses = 16
	// leastListed is the size of a large container. It bounds how deep the others nest.
	leastListed = 256
	// mostIndexed is the number of levels down to which searching a tape is faster than listing the ends.
	mostIndexed = 32
)

// findTag returns the index of the tag's value in the object at i, or noTag, or stop if the input is refused.
// Null counts as no tag, and the exact name wins over another spelling.
func (d *decoder) findTag(u *union, i int) int {
	first := scan.Blanks(d.data, i+1)
	if u.first.matchesHead(d.data, first) && u.first.matchesTail(d.data, first) {
		if end := first + u.first.length; startsString(d.data, end) {
			return end + 1
		}
		if tag := d.colon(first + u.first.length); scan.Peek(d.data, tag) != 'n' {
			return tag
		}
	}
	if d.passed/mostPasses > len(d.input) && d.ends == nil {
		if !d.check() {
			return stop
		}
		d.ends = scan.ContainerEnds(d.input, leastListed)
	}
	if d.ends == nil && !d.usesIndex() {
		tag, end := u.skimToTag(d.input, first)
		d.passed += end - i
		if tag != noTag {
			return tag
		}
	}
	other := noTag
	for c := scan.Children(d.input, i); c.More(); c.Next(d.skimValue(c.Value)) {
		if scan.Peek(d.input, c.Value) == 'n' {
			continue
		}
		switch name, _ := d.unquote(c.Start); {
		case string(name) == u.tag.Exact:
			return c.Value
		case other == noTag && u.tag.Matches(layout.String(name)):
			other = c.Value
		}
	}
	return other
}

// skimToTag looks for the tag as it is usually written, from the member at i on. End is where it has stopped.
func (u *union) skimToTag(data []byte, i int) (tag, end int) {
	for ; i < len(data); i = scan.Blanks(data, i+1) {
		if i = scan.SkimMembers(data, i, u.tag.Exact); scan.Peek(data, i) != ',' {
			break
		}
		name := scan.Blanks(data, i+1)
		if end := name + u.first.length; u.first.matchesHead(data, name) && u.first.matchesTail(data, name) && startsString(data, end) {
			return end + 1, end + 1
		}
		if end, value := scan.Name(data, name); value > 0 && text.Spells(data[name:end], u.tag.Exact) && scan.Peek(data, value) != 'n' {
			return value, value
		}
	}
	return noTag, i
}

// startsString reports whether the name that ends at i is followed at once by its colon and a string, as is usual.
func startsString(data []byte, i int) bool { return uint16(peekWord(data, i)) == ':'|'"'<<8 }

// skimValue returns the end of the value at i. It checks no container, and may return stop for invalid input.
func (d *decoder) skimValue(i int) int {
	if !scan.IsOpener(scan.Peek(d.input, i)) {
		return scan.Value(d.input, i, 0)
	}
	if end, isListed := d.ends[i]; isListed {
		return end
	}
	if d.usesIndex() {
		index := d.origin.Index
		return i + index.Tape.Size(index.Tape.Inside(index.Around, int(d.origin.Offset-index.Offset)+i).Extent())
	}
	return scan.Skim(d.input, i+1, 1, scan.AllCommas) + 1
}

// usesIndex reports whether the call is inside a codec whose tape has the ends of containers. Without that, codecs
// inside each other would each skim all the text below them. The tape is searched level by level from the call's value.
func (d *decoder) usesIndex() bool {
	return d.origin.Index != nil && d.settings.Depth()-d.depth <= mostIndexed
}
