package stream

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/briskjson/json/internal/std"
)

// A SyntaxError's text is private and differs by release. To get one, a Decoder of encoding/json, the
// stand-in, is led to our place in the grammar by a short prefix, and then meets the same bytes.

// A question is a call of the stand-in that is expected to fail.
type question func(*json.Decoder) error

func askValue(dec *json.Decoder) error { return mustFail(dec.Decode(new(std.Ignored))) }

func askToken(dec *json.Decoder) error {
	_, err := dec.Token()
	return mustFail(err)
}

func askMore(dec *json.Decoder) error {
	dec.More()
	return askToken(dec)
}

func mustFail(err error) error {
	if err == nil {
		return std.ErrDisagreement
	}
	return err
}

// prefixes has, for each phase, text that leads to it and the count of its tokens.
var prefixes = [refused]struct {
	text   string
	tokens int
}{
	arrayStart:        {`[`, 1},
	afterElement:      {`["" `, 2},
	beforeElement:     {`["",`, 2},
	objectStart:       {`{`, 1},
	afterMember:       {`{"":"" `, 3},
	beforeName:        {`{"":"",`, 3},
	afterName:         {`{"" `, 2},
	beforeMemberValue: {`{"":`, 2},
}

// standIn returns a Decoder in the given phase and at the given depth that reads rest next,
// and the length of the prefix.
func standIn(p phase, depth int, rest io.Reader) (dec *json.Decoder, length int64) {
	outer := max(depth-1, 0)
	prefix := strings.Repeat("[", outer) + prefixes[p].text
	dec = json.NewDecoder(io.MultiReader(strings.NewReader(prefix), rest))
	for range outer + prefixes[p].tokens {
		_, _ = dec.Token() // the prefix is valid
	}
	return dec, int64(len(prefix))
}

// A lookahead reads a window from pos on, without consuming anything.
type lookahead struct {
	*window
	distance int
	err      error // of the reader
	reported bool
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
	l.reported = l.err != nil
	return 0, l.err
}

const hexDigits = "0123456789abcdefABCDEF"

// wholeCharacters moves a cut of text at n back to before a character or an escape that it would split,
// since an error's text quotes what there is of those.
func wholeCharacters(text []byte, n int) int {
	const escapeSize = len(`\u0000`)
	for i := max(n-2*escapeSize, 1); i <= n; i++ { // a bad escape may have a backslash or a character inside it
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

// ask returns the error of a stand-in that reads l, with its offset in the real stream.
func (l *lookahead) ask(p phase, depth int, ask question) error {
	dec, length := standIn(p, depth, l)
	err := ask(dec)
	if l.reported && errors.Is(err, l.err) {
		return err
	}
	return std.Shifted(err, l.offset()-length)
}
