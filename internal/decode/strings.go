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

// readString copies the string whose quote is at i into the text block. Up to two words of plain ASCII
// need no kernel.
func (d *decoder) readString(i int) (s string, end int) {
	i++
	if d.textUsed+16 > len(d.text) {
		if d.separate {
			return d.readUnshared(i)
		}
		d.newTextBlock(16, min(i+16, d.inputEnd))
	}
	data, block, used, n := d.data, d.text, d.textUsed, 0
	if i+16 < len(data) {
		first, second := layout.Load64(data, i), layout.Load64(data, i+8)
		layout.Store64(block, used, first)
		layout.Store64(block, used+8, second)
		if special := text.Special(first); special != 0 {
			n = bits.TrailingZeros64(special) >> 3
		} else {
			n = 8 + bits.TrailingZeros64(text.Special(second))>>3
		}
		if layout.Byte(data, i+n) == '"' {
			return d.takeText(n), i + n + 1
		}
	}
	if i += n; kernel.Vector() && i < len(data) && used+n < len(block) { // text.Unquote starts so too, a call further down
		read, written, closed := kernel.Unquote(block[used+n:], data[i:])
		if i, n = i+read, n+written; closed {
			return d.takeText(n), i
		}
	}
	return d.finishString(i, n)
}

// finishString goes on at index i with a string whose first n bytes are at the text block's free end.
func (d *decoder) finishString(i, n int) (s string, end int) {
	read, written, status := text.UnquoteOrRefuse(d.text[d.textUsed+n:], d.data[i:], d.rejectsUTF8)
	switch status {
	case text.Done:
		return d.takeText(n + written), i + read
	case text.Full:
		return d.moveString(i+read, n+written)
	}
	return "", stop
}

// readUnshared reads the string that goes on at i without a text block: as part of the input if that
// is allowed and its text is its value, and otherwise into memory of its own.
func (d *decoder) readUnshared(i int) (s string, end int) {
	data := d.data
	for end = i; end+8 <= len(data); end += 8 {
		if special := text.Special(layout.Load64(data, end)); special != 0 {
			end += bits.TrailingZeros64(special) >> 3
			break
		}
	}
	if scan.Peek(data, end) == '"' {
		if d.borrows {
			return layout.String(d.input[i:end]), end + 1
		}
		return string(data[i:end]), end + 1
	}
	if d.borrows {
		if end = text.End(data, end); end > 0 && text.IsVerbatim(data[i:end-1]) {
			return layout.String(d.input[i : end-1]), end
		}
	}
	return d.moveString(i, 0)
}

// moveString finishes a string that does not fit the text block. The first n bytes of its value are
// at the block's free end, and the rest starts at i.
func (d *decoder) moveString(i, n int) (s string, end int) {
	if d.overflow == nil {
		d.overflow = make([]byte, overflowSize)
	}
	copy(d.overflow, d.text[d.textUsed:][:n])
	read, written, status := text.UnquoteOrRefuse(d.overflow[n:], d.data[i:], d.rejectsUTF8)
	if i, n = i+read, n+written; status == text.Done {
		return d.keepString(d.overflow[:n], i), i
	}
	// A string that is longer still is measured first, and goes straight to its own memory.
	if end = text.End(d.data, i); end < 0 || status == text.Bad {
		return "", stop
	}
	own := make([]byte, n+end-1-i)
	copy(own, d.overflow[:n])
	read, written, status = text.UnquoteOrRefuse(own[n:], d.data[i:], d.rejectsUTF8)
	if status == text.Bad {
		return "", stop
	}
	own = own[:n+written]
	if status == text.Full { // repairs of invalid UTF-8 have made the value longer than its text
		own, _, _ = text.AppendUnquoted(own, d.data[i+read:])
	}
	return ownString(own), end
}

// ownString turns an allocation that nothing else refers to into a string that pins little more than itself.
// One that is short enough for a shared box must be as small, since a block of boxes pins all of its strings.
func ownString(own []byte) string {
	if cap(own)-len(own) > blockSize || len(own) <= maxSharedString && cap(own) > maxSharedString {
		return string(own)
	}
	return layout.String(own)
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
	raw, end := layout.At[[]byte](dst), d.skip(i)
	switch {
	case end < 0:
	case d.borrows:
		*raw = d.input[i:end:end]
	case d.settings.Strings == options.StringsBorrowed: // its old memory may be an earlier input
		*raw = bytes.Clone(d.data[i:end])
	case cap(*raw) == 0 && d.reserveText(end-i, end):
		*raw = d.takeBytes(copy(d.text[d.textUsed:], d.data[i:end]))
	default:
		*raw = append((*raw)[:0], d.data[i:end]...)
	}
	return end
}
