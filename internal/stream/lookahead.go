package stream

import (
	"bytes"
	"errors"
	"strings"

	"github.com/briskjson/json/internal/std"
)

// This file has what std.DecoderError needs in order to repeat a failed call on a Decoder of encoding/json:
// a prefix that leads it to our place in the grammar, and a reader of the bytes that we have met there.

// prefixes has, for each phase, text that leads to it.
var prefixes = [refused]std.Prefix{
	arrayStart:        {Text: `[`, Tokens: 1},
	afterElement:      {Text: `["" `, Tokens: 2},
	beforeElement:     {Text: `["",`, Tokens: 2},
	objectStart:       {Text: `{`, Tokens: 1},
	afterMember:       {Text: `{"":"" `, Tokens: 3},
	beforeName:        {Text: `{"":"",`, Tokens: 3},
	afterName:         {Text: `{"" `, Tokens: 2},
	beforeMemberValue: {Text: `{"":`, Tokens: 2},
}

// prefixTo returns text that leads to the given phase at the given depth.
func prefixTo(p phase, depth int) std.Prefix {
	outer := max(depth-1, 0)
	return std.Prefix{Text: strings.Repeat("[", outer) + prefixes[p].Text, Tokens: outer + prefixes[p].Tokens}
}

// A lookahead reads a window from pos on, without consuming anything.
type lookahead struct {
	*window
	distance    int
	err         error // This is the error of the window's reader.
	returnedErr bool  // Read has returned err.
}

func (l *lookahead) Read(p []byte) (int, error) {
	if l.err == nil && l.distance == len(l.unread()) {
		l.err = l.fill()
	}
	if rest := l.unread()[l.distance:]; len(rest) > 0 {
		n := copy(p, rest)
		if n < len(rest) {
			n = wholeCharacters(rest, n)
		}
		l.distance += n
		return n, nil
	}
	l.returnedErr = l.err != nil
	return 0, l.err
}

const hexDigits = "0123456789abcdefABCDEF"

// wholeCharacters moves a cut of text at n back to before a character or an escape that it would split,
// since an error's text quotes what there is of those.
func wholeCharacters(text []byte, n int) int {
	const escapeSize = len(`\u0000`)
	for i := max(n-2*escapeSize, 1); i <= n; i++ { // A bad escape may have a backslash or a character inside it.
		if escape := text[i:min(i+escapeSize, len(text))]; bytes.HasPrefix(escape, []byte(`\u`)) && len(bytes.TrimLeft(escape[2:], hexDigits)) > 0 {
			if i+escapeSize <= n {
				return n
			}
			return i
		}
	}
	for i := n; i > 0 && n-i < escapeSize; i-- {
		if text[i] == '\\' || text[i] >= 0xC0 {
			return i
		}
	}
	return n
}

// standardError returns the error of the given call on a stand-in that reads l, with its offset in the real stream.
func (l *lookahead) standardError(prefix std.Prefix, call std.DecoderCall) error {
	err := std.DecoderError(prefix, l, call)
	if l.returnedErr && errors.Is(err, l.err) {
		return err
	}
	return std.MoveOffset(err, l.offset()-int64(len(prefix.Text)))
}
