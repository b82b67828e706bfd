package decode

import (
	"bytes"
	"math/bits"

	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

func decodeString(d *decoder, p *plan, i int, dst layout.Pointer) (end int) {
	if scan.Peek(d.data, i) != '"' {
		return d.unsuited(p, i, dst)
	}
	*layout.At[string](dst), end = d.readString(i)
	return end
}

// shortString is the length up to which a string of plain ASCII is read as two words, without the kernel.
const shortString = 16

// plainLength returns how many bytes of two words come before the first that is text.Special.
func plainLength(first, second uint64) int {
	if special := text.Special(first); special != 0 {
		return bits.TrailingZeros64(special) >> 3
	}
	return 8 + bits.TrailingZeros64(text.Special(second))>>3
}

// readString returns the value of the string whose quote is at i, in the memory that the mode asks for.
func (d *decoder) readString(i int) (s string, end int) {
	i++
	if data := d.data; i+shortString < len(data) {
		first, second := layout.Load64(data, i), layout.Load64(data, i+8)
		n := plainLength(first, second)
		if layout.Byte(data, i+n) == '"' {
			if d.textUsed+shortString > len(d.text) {
				return d.keepShort(i, n), i + n + 1
			}
			layout.Store64(d.text, d.textUsed, first)
			layout.Store64(d.text, d.textUsed+8, second)
			return d.takeText(n), i + n + 1
		}
		if n == shortString && i+2*shortString < len(data) {
			n += plainLength(layout.Load64(data, i+16), layout.Load64(data, i+24))
			if layout.Byte(data, i+n) == '"' && d.reserveText(n, i+n) {
				data, to := d.data, d.text[d.textUsed:] // The last two words overlap the first two, and need no room to spare.
				layout.Store64(to, 0, layout.Load64(data, i))
				layout.Store64(to, 8, layout.Load64(data, i+8))
				layout.Store64(to, n-16, layout.Load64(data, i+n-16))
				layout.Store64(to, n-8, layout.Load64(data, i+n-8))
				return d.takeText(n), i + n + 1
			}
		}
	}
	switch d.mode {
	case options.StringsPacked:
		return d.readPacked(i)
	case options.StringsBorrowed:
		if end = text.End(d.data, i); end > 0 && text.IsVerbatim(d.data[i:end-1]) {
			return layout.String(d.input[i : end-1]), end
		}
	}
	n := 0
	if kernel.Vector() && i < len(d.data) { // finishString starts so too, two calls further down
		read, written, closed := kernel.Unquote(d.stringRoom(), d.data[i:])
		if i, n = i+read, written; closed {
			return d.keepString(d.overflow[:n], i), i
		}
	}
	return d.finishString(i, n)
}

// keepShort returns the n plain bytes at index i, for which the text block has no two words left.
func (d *decoder) keepShort(i, n int) string {
	switch {
	case n == 0:
	case n <= 8 && d.textUsed+8 <= len(d.text):
		layout.Store64(d.text, d.textUsed, layout.Load64(d.data, i))
	case d.reserveText(shortString, i+n):
		layout.Store64(d.text, d.textUsed, layout.Load64(d.data, i))
		layout.Store64(d.text, d.textUsed+8, layout.Load64(d.data, i+8))
	case d.mode == options.StringsBorrowed:
		return layout.String(d.input[i : i+n])
	default:
		return string(d.data[i : i+n])
	}
	return d.takeText(n)
}

// stringRoom returns the scratch memory into which a string is unquoted while its length is not known.
func (s *scratch) stringRoom() []byte {
	if s.overflow == nil {
		s.overflow = new([overflowSize]byte)
	}
	return s.overflow[:]
}

// finishString reads the rest of a string from index i on. The first n bytes of its value are in the stringRoom.
func (d *decoder) finishString(i, n int) (s string, end int) {
	room := d.stringRoom()
	read, written, status := text.UnquoteOrRefuse(room[n:], d.data[i:], d.rejectsUTF8)
	if i, n = i+read, n+written; status == text.Done {
		return d.keepString(room[:n], i), i
	}
	// A string that is longer still is measured first, and goes straight to its own memory.
	if end = text.End(d.data, i); end < 0 || status == text.Bad {
		return d.readLong(i)
	}
	size := end - 1 - i
	if size >= text.Huge {
		size = text.Measure(d.data[i:end]).Written
	}
	own := make([]byte, n+size)
	copy(own, room[:n])
	read, written, status = text.UnquoteOrRefuse(own[n:], d.data[i:], d.rejectsUTF8)
	if status == text.Bad {
		return "", stop
	}
	own = own[:n+written]
	if status == text.Full { // repairs of invalid UTF-8 have made the value longer than its text
		own, _, _ = text.AppendUnquoted(own, d.data[i+read:])
	}
	return text.Fitted(own), end
}

// unquote returns the value of the string at i in scratch memory, valid until the next call.
func (d *decoder) unquote(i int) (content []byte, end int) {
	before := cap(d.unquoted)
	content, read, ok := text.AppendUnquotedOrRefuse(d.unquoted[:0], d.data[i+1:], d.rejectsUTF8)
	if cap(content) != before {
		d.unquoted = content
		d.scratchSize += cap(content) - before
	}
	if !ok {
		return nil, stop
	}
	return content, i + 1 + read
}

// decodeRaw copies a value into a json.RawMessage.
func decodeRaw(d *decoder, _ *plan, i int, dst layout.Pointer) int {
	d.noteUnread(i)
	raw, end := layout.At[[]byte](dst), d.skip(i)
	switch {
	case end < 0:
	case d.mode == options.StringsBorrowed:
		*raw = d.input[i:end:end]
	case d.settings.Strings == options.StringsBorrowed: // its old memory may be an earlier input
		*raw = bytes.Clone(d.data[i:end])
	case cap(*raw) == 0:
		*raw = d.newBytes(end-i, end)
		copy(*raw, d.data[i:end])
	default:
		*raw = append((*raw)[:0], d.data[i:end]...)
	}
	return end
}
