package stream

import (
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

// A window that doubles until a huge string fits takes up to four times the string's size in all. So while a value
// is read to be decoded, such a string is moved out of the window part by part, and the value is abridged. The decoder
// builds its result from the parts. For every other purpose, errors above all, the window is first restored.

// An abridgement is what has been moved out of a window. Meanwhile, offsets count only what is still in it.
type abridgement struct {
	strings []text.Long
	pooled  []*[]byte // These are the pools' entries for the parts.
	missing int       // The window is shorter by so many bytes.
}

const partSize = 32 << 10

// frameToDecode is frame for a value that may be abridged.
func (d *Decoder) frameToDecode(n, maxDepth int) (end int, err error) {
	d.mayAbridge = d.phase != objectStart && d.phase != afterMember && d.phase != beforeName
	end, err = d.frame(n, maxDepth, d.refusesCutNumber())
	d.mayAbridge = false
	return end, err
}

// abridge makes room in a full window whose bytes the validator has all seen, if half of them are one open string.
// It returns how many bytes the window has lost.
func (f *framer) abridge() (lost int) {
	if f.validator.Expects() != scan.ExpectsQuote || f.follower != nil && !f.follower.canPassValue(f.offset()) {
		return 0
	}
	start := f.openString()
	if len(f.buf)-start < cap(f.buf)/2 {
		return 0
	}
	a, from := &f.abridged, start
	if f.buf[start] == text.Marker {
		from++
	} else {
		a.strings = append(a.strings, text.Long{Offset: f.base + int64(start)})
	}
	for len(f.buf)-from >= partSize {
		part, pooled := f.takeBuffer(partSize)
		from += a.strings[len(a.strings)-1].Add(part, f.buf[from:])
		a.pooled = append(a.pooled, pooled)
	}
	f.buf = append(append(f.buf[:start], text.Marker), f.buf[from:]...)
	lost = from - start - 1
	a.missing += lost
	return lost
}

// openString returns the index after the quote of the string that the window ends in.
func (f *framer) openString() int {
	if all := f.abridged.strings; len(all) > 0 {
		if marker := int(all[len(all)-1].Offset - f.base); text.End(f.buf, marker+1) < 0 {
			return marker
		}
	}
	return text.OpeningQuote(f.buf) + 1
}

// LongStrings returns what is missing from the value that Value or NextAbridged has returned. Unless that is
// nothing, Restore or PassLongStrings has to be the next call.
func (d *Decoder) LongStrings() []text.Long { return d.abridged.strings }

// Restore takes the end of an abridged value, and returns the whole value as Value does.
func (d *Decoder) Restore(end int) (window []byte, wholeEnd int) {
	d.pos -= end
	wholeEnd = end + d.restore()
	window = d.unread()
	d.pos += wholeEnd
	return window, wholeEnd
}

// restore puts the strings back, which lie behind pos, and returns how many bytes the window has gained.
func (f *framer) restore() (gained int) {
	gained = f.abridged.missing
	if gained == 0 {
		return 0
	}
	whole, pooled := f.takeBuffer(len(f.buf) + gained)
	from := 0
	for _, long := range f.abridged.strings {
		marker := int(long.Offset - f.base)
		whole, from = append(whole, f.buf[from:marker]...), marker+1
		for _, part := range long.Parts {
			whole = append(whole, part...)
		}
	}
	f.replaceBuffer(append(whole, f.buf[from:]...), pooled)
	f.abridged.release()
	return gained
}

// PassLongStrings drops the strings of a value that has been decoded, and moves the offsets past them.
func (d *Decoder) PassLongStrings() {
	before := d.base
	for _, long := range d.abridged.strings {
		if d.follower != nil {
			d.follower.countLinesTo(&d.window, long.Offset+d.base-before)
		}
		d.base-- // The Marker was no byte of the stream.
		for _, part := range long.Parts {
			d.base += int64(len(part))
			if d.follower != nil {
				d.follower.lines.Feed(part)
			}
		}
	}
	d.abridged.release()
}

// release wipes the parts and returns them to their pool.
func (a *abridgement) release() {
	for _, pooled := range a.pooled {
		if pooled != nil {
			clear((*pooled)[:partSize])
			pools[sizeClass(partSize)].Put(pooled)
		}
	}
	*a = abridgement{}
}
