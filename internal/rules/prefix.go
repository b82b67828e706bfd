package rules

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/text"
)

// A Prefix is the start of a document that more text could make valid. Its Tracker stands at its end.
type Prefix struct {
	path.Tracker
	rules *Rules
	text  []byte // prepared

	kept    int // the end of the last opening bracket or whole value
	nameEnd int // of a whole name that follows, or 0
	quote   int // the start of the string that text ends in, or -1
}

// ReadPrefix returns scan.Done for a whole document, scan.Bad if no continuation of data has the right grammar and size,
// and otherwise scan.More and the Prefix.
func (r *Rules) ReadPrefix(data []byte) (*Prefix, scan.Status) {
	if r.isTooLarge(data) {
		return nil, scan.Bad
	}
	inComment := false
	if r.Has(options.Relaxed) {
		data, inComment = relaxPrefix(data)
	}
	var v scan.Validator
	v.Reset(r.Depth())
	switch n, status := v.Scan(data); {
	case status == scan.Bad, status == scan.Done && scan.Blanks(data, n) < len(data):
		return nil, scan.Bad
	case status == scan.Done && !inComment:
		return nil, scan.Done
	}
	p := &Prefix{Tracker: path.Tracker{NoLines: true}, rules: r, text: data, quote: -1}
	p.Feed(data)
	p.findKept()
	return p, scan.More
}

// findKept goes back from the end over all that is still incomplete.
func (p *Prefix) findKept() {
	data, end := p.text, len(p.text)
	if inString, _ := p.InString(); inString {
		p.quote = text.OpeningQuote(data)
		end = p.quote
	} else if start := bytes.LastIndexAny(data, "[]{},:\" \t\r\n") + 1; !slices.Contains([]string{"true", "false", "null"}, string(data[start:])) {
		end = start
	}
	end = scan.BlanksBefore(data, end)
	hasColon := lastByte(data, end) == ':'
	if hasColon {
		end = scan.BlanksBefore(data, end-1)
	}
	if lastByte(data, end) == '"' && p.Depth() > 0 && p.Level(p.Depth()-1).IsObject {
		if before := scan.BlanksBefore(data, text.OpeningQuote(data[:end-1])); lastByte(data, before) != ':' {
			p.nameEnd, end = end, before
		}
	}
	if lastByte(data, end) == ',' {
		end--
	}
	p.kept = end
}

func lastByte(text []byte, end int) byte { return scan.Peek(text, end-1) }

// EndsInStringValue reports whether p ends in a string that is no name.
func (p *Prefix) EndsInStringValue() bool {
	inString, isName := p.InString()
	return inString && !isName
}

// Close returns a valid document that agrees with p up to index cut, or a cut of 0 if p has no value yet.
// WithString keeps the whole characters of the string value that p ends in.
func (p *Prefix) Close(withString bool) (closed []byte, cut int) {
	if withString {
		cut = p.wholeCharactersEnd()
		return p.closeAfter(cut, `"`), cut
	}
	return p.closeAfter(p.kept, ""), p.kept
}

func (p *Prefix) closeAfter(cut int, then string) []byte {
	closed := append(append(make([]byte, 0, cut+len(then)+p.Depth()), p.text[:cut]...), then...)
	for i := p.Depth() - 1; i >= 0; i-- {
		if closed = append(closed, ']'); p.Level(i).IsObject {
			closed[len(closed)-1] = '}'
		}
	}
	return closed
}

// wholeCharactersEnd returns the end of the open string without a cut character, escape or surrogate pair.
func (p *Prefix) wholeCharactersEnd() int {
	const escapeSize = len(`\u0000`)
	text := p.text
	for i := p.quote; ; {
		found := bytes.IndexByte(text[i:], '\\')
		if found < 0 {
			return path.WholeCharacters(text)
		}
		i += found
		switch rest := text[i:]; {
		case len(rest) > 1 && rest[1] != 'u':
			i += len(`\n`)
		case len(rest) < escapeSize, len(rest) < 2*escapeSize && awaitsSecondHalf(string(rest[2:escapeSize]), string(rest[escapeSize:])):
			return i
		default:
			i += escapeSize
		}
	}
}

// awaitsSecondHalf reports whether hex is the first half of a surrogate pair, and rest may become an escape for the other.
func awaitsSecondHalf(hex, rest string) bool {
	unit, _ := strconv.ParseUint(hex, 16, 16)
	return unit&0xFC00 == 0xD800 && strings.HasPrefix(`\u`, rest[:min(len(rest), 2)]) //nolint:gocritic // It is rest that may be cut short.
}

// Refusal applies the strict rules to all that has arrived, also to what Close leaves out.
func (p *Prefix) Refusal() error {
	if !p.rules.IsStrict() {
		return nil
	}
	closed := p.closeAfter(p.kept, "")
	switch {
	case p.EndsInStringValue():
		closed, _ = p.Close(true)
	case p.nameEnd > 0:
		closed = p.closeAfter(p.nameEnd, ":0")
	case p.kept == 0:
		return nil
	}
	return p.rules.Check(closed)
}
