package decode

import (
	"encoding/json"

	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/text"
)

// A Boxer turns the tokens of a stream into Go values that share blocks.
type Boxer struct {
	blocks
	room [2 * maxJoined]byte // takes a string until its length is known

	names *[1 << nameHashBits]any // has the last name for each hash; it is made on first use
}

const nameHashBits = 8

// NewBoxer returns a Boxer for one stream.
func (s *Settings) NewBoxer() *Boxer {
	return &Boxer{blocks: blocks{mode: s.copyingMode()}}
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
		// Words are faster than the kernel for a short string, since nothing behind a token may be read.
		if content := token[1 : len(token)-1]; len(content) <= 3*shortString && text.IsPlain(layout.String(content)) {
			return b.boxCopy("", content, 0), true
		}
		if len(token) <= len(b.room) {
			if _, n, status := text.Unquote(b.room[:], token[1:]); status == text.Done {
				return b.boxCopy("", b.room[:n], 0), true
			}
		}
		return b.boxString("", text.Copy(token, len(token)), 0), true
	}
	v, end := b.boxNumber(token, 0, numbers)
	return v, end > 0
}

// BoxName is Box for a name. Names repeat, so the tokens of a stream share the box of each recent one.
func (b *Boxer) BoxName(token []byte, ahead int) any {
	content := layout.String(token[1 : len(token)-1])
	if content == "" || len(content) > maxKnownKey || b.mode == options.StringsSeparate {
		name, _ := b.Box(token, ahead, 0)
		return name
	}
	if b.names == nil {
		b.names = new([1 << nameHashBits]any)
	}
	first, last := text.WordAt(content, 0), uint64(content[len(content)-1])
	known := &b.names[(first*0xC2B2AE3D27D4EB4F+(last<<8+uint64(len(content)))*0x9E3779B97F4A7C15)>>(64-nameHashBits)]
	if s, _ := (*known).(string); s == content {
		return *known
	}
	name, _ := b.Box(token, ahead, 0)
	if text.IsPlain(content) { // The text of any other may be the value of a different one.
		*known = name
	}
	return name
}
