package decode

import (
	"bytes"
	"unicode/utf8"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/std"
	"github.com/briskjson/json/internal/text"
)

// This file has the "string" option and numeric map keys under options.QuoteByType and options.AnyKeyType.

// quotedContent returns the value of the string at i. It is not ok where nothing is left to do:
// for any other kind of value, for invalid input, and for the string "null".
func (d *decoder) quotedContent(p *plan, i int) (content []byte, end int, ok bool) {
	if scan.Peek(d.data, i) != '"' {
		return nil, d.refuse(fault.NotQuoted, p.typ, i), false
	}
	content, end = d.unquote(i)
	return content, end, end > 0 && string(content) != "null"
}

func decodeQuotedNumber(d *decoder, p *plan, i int, dst layout.Pointer) int {
	if end := d.storeBareNumber(p, i, dst); end > 0 {
		return end
	}
	content, end, ok := d.quotedContent(p, i)
	if ok && !parseNumeric(p.typ, content, dst) {
		d.note(fault.Fault{Code: fault.BadQuotedNumber, Offset: i, End: end, Type: p.typ, Literal: string(content)})
	}
	return end
}

func decodeQuotedBool(d *decoder, p *plan, i int, dst layout.Pointer) int {
	switch content, end, ok := d.quotedContent(p, i); {
	case !ok:
		return end
	case string(content) == "true", string(content) == "false":
		*layout.At[bool](dst) = content[0] == 't'
		return end
	default:
		return d.note(fault.Fault{Code: fault.BadQuotedBool, Offset: i, End: end, Type: p.typ})
	}
}

func decodeQuotedString(d *decoder, p *plan, i int, dst layout.Pointer) int {
	content, end, ok := d.quotedContent(p, i)
	if !ok {
		return end
	}
	inner, ok := unquoteWhole(content)
	if !ok || bytes.ContainsRune(inner, utf8.RuneError) { // a lone surrogate is an error here
		if refused, cause := std.RefusesQuotedString(d.data[i:end]); refused {
			return d.note(fault.Fault{Code: fault.BadQuotedString, Offset: i, End: end, Type: p.typ, Cause: cause})
		}
	}
	*layout.At[string](dst) = d.keepString(inner, end)
	return end
}

// unquoteWhole returns a copy of the value of literal, if that is exactly one string.
func unquoteWhole(literal []byte) (content []byte, ok bool) {
	if scan.Peek(literal, 0) != '"' {
		return nil, false
	}
	content, read, ok := text.AppendUnquoted([]byte{}, literal[1:])
	return content, ok && read == len(literal)-1
}

func decodeQuotedPointer(d *decoder, p *plan, i int, dst layout.Pointer) int {
	faults := d.faultCount
	end := decodePointer(d, p, i, dst)
	if end > 0 && d.faultCount == faults && string(d.data[i:end]) == `"null"` {
		*layout.At[layout.Pointer](dst) = nil
	}
	return end
}
