package decode

import (
	"encoding/json"
	"math"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/text"
)

// A box is the place of a value that an interface holds. Taken from a block, it costs no allocation.
// It is written once, before the interface is made.

// boxedLike returns an interface of the sample's type whose value is at box.
func boxedLike(sample any, box layout.Pointer) any {
	word, _ := layout.Unpack(sample)
	return layout.Pack(word, box)
}

// boxString returns s, which ends at index end, as an interface of the empty sample's type.
func (b *blocks) boxString(sample any, s string, end int) any {
	var box *string
	switch {
	case s == "":
		return sample
	case b.shares(len(s)):
		box = b.takeBox(end)
	default:
		box = new(string)
	}
	*box = s
	return boxedLike(sample, layout.Pointer(box))
}

// boxNumber reads the number at data[i] as the mode says. It fails if there is none, or it is too large.
func (b *blocks) boxNumber(data []byte, i int, mode options.NumberMode) (v any, end int) {
	switch mode {
	case options.NumbersText:
		if end = number.End(data, i); end < 0 {
			return nil, stop
		}
		return b.boxString(json.Number(""), b.keepString(data[i:end], end), end), end
	case options.NumbersInt64:
		if n, end := number.Int(data, i); end > 0 && (n != 0 || data[i] != '-') { // only a float64 can hold -0
			return b.boxWord(int64(0), uint64(n), end), end
		}
	}
	f, end := number.Float64(data, i)
	if end < 0 {
		return nil, stop
	}
	return b.boxWord(0.0, math.Float64bits(f), end), end
}

func (b *blocks) boxWord(sample any, word uint64, end int) any {
	box := b.takeWord(end)
	*box = word
	return boxedLike(sample, layout.Pointer(box))
}

// A Boxer turns the tokens of a stream into Go values that share blocks.
type Boxer struct{ blocks }

// NewBoxer returns a Boxer for one stream.
func (s *Settings) NewBoxer() *Boxer {
	return &Boxer{blocks{separate: s.Strings == options.StringsSeparate}}
}

// Box converts a valid token; ahead is the count of bytes known to follow it.
// It fails only for a number that is too large for a float64.
func (b *Boxer) Box(token []byte, ahead int, numbers options.NumberMode) (v any, ok bool) {
	b.inputEnd = len(token) + ahead
	switch token[0] {
	case '{':
		return json.Delim('{'), true
	case '}':
		return json.Delim('}'), true
	case '[':
		return json.Delim('['), true
	case ']':
		return json.Delim(']'), true
	case 't', 'f':
		return token[0] == 't', true
	case 'n':
		return nil, true
	case '"':
		return b.boxString("", b.unquoteToken(token), 0), true
	}
	v, end := b.boxNumber(token, 0, numbers)
	return v, end > 0
}

func (b *Boxer) unquoteToken(token []byte) string {
	if b.reserveText(len(token), 0) {
		if _, written, status := text.Unquote(b.text[b.textUsed:], token[1:]); status == text.Done {
			return b.takeText(written)
		}
	}
	own, _, _ := text.AppendUnquoted(make([]byte, 0, len(token)), token[1:])
	return ownString(own)
}
