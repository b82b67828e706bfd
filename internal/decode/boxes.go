package decode

import (
	"encoding/json"
	"math"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/number"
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
	case len(s) <= maxSharedString:
		box = b.takeBox(end)
	default:
		box = new(string)
	}
	*box = s
	return boxedLike(sample, layout.Pointer(box))
}

func (b *blocks) boxFloat(f float64, end int) any {
	box := &b.takeWords(1, end)[0]
	*box = math.Float64bits(f)
	return boxedLike(0.0, layout.Pointer(box))
}

// A Boxer turns the tokens of a stream into Go values that share blocks. The zero value is ready.
type Boxer struct{ blocks }

// Box converts a valid token; ahead is the count of bytes known to follow it.
// It fails only for a number that is too large for a float64.
func (b *Boxer) Box(token []byte, ahead int, useNumber bool) (v any, ok bool) {
	b.inputEnd = ahead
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
	if useNumber {
		return b.boxString(json.Number(""), b.keepString(token, 0), 0), true
	}
	f, end := number.Float64(token, 0)
	return b.boxFloat(f, 0), end > 0
}

func (b *Boxer) unquoteToken(token []byte) string {
	if len(token) <= maxSharedString {
		if len(token) > len(b.text)-b.textUsed {
			b.newTextBlock(len(token), 0)
		}
		if _, written, status := text.Unquote(b.text[b.textUsed:], token[1:]); status == text.Done {
			return b.takeText(written)
		}
	}
	own, _, _ := text.AppendUnquoted(make([]byte, 0, len(token)), token[1:])
	return ownString(own)
}
