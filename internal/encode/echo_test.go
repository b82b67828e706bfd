package encode

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/test/testenv"
)

// A relay's method returns what inner writes for its value, after change has had its way with that.
type relay struct {
	inner  *Settings
	value  any
	change func([]byte) []byte
}

func (r relay) MarshalJSON() ([]byte, error) {
	out, err := r.inner.Marshal(r.value)
	if r.change != nil {
		out = r.change(out)
	}
	return out, err
}

// forgetRests makes the next calls look for echoes, whatever earlier tests have done.
func forgetRests() {
	var held [8]*state
	for i := range held {
		held[i] = states.Get().(*state)
		held[i].echo = echo{}
	}
	for _, e := range held {
		states.Put(e)
	}
}

func TestAnEchoIsWhatACheckWouldGive(t *testing.T) {
	var usual, unescaped Settings
	unescaped.Configure(options.With(options.Toolchain|options.NoEscapeHTML), nil)
	value := map[string]any{"a <b> name": []string{"\u2028", "some more text", "\xff"}, "raw": json.RawMessage("[ \"\u2029&\" ]")}
	replace := func(old, new string) func([]byte) []byte {
		return func(out []byte) []byte {
			before, _, _ := bytes.Cut(out, []byte(old))
			copy(out[len(before):], new)
			return out
		}
	}
	deep := json.RawMessage(strings.Repeat("[", options.StandardDepth) + strings.Repeat("]", options.StandardDepth))
	for _, r := range []relay{
		{&usual, value, nil},
		{&unescaped, value, nil},
		{&usual, value, replace("some", "<&>!")},
		{&usual, value, replace(`"some`, `    "`)},
		{&usual, value, replace("}", "]")},
		{&usual, value, func(out []byte) []byte { return out[:len(out)-1] }},
		{&usual, deep, nil},
	} {
		for _, v := range []any{r, []any{r, r}, relay{&usual, []relay{r}, nil}} {
			forgetRests()
			agree(t, v)
		}
	}
}

func TestEchoesAreFoundAtEachLevel(t *testing.T) {
	testenv.SkipUnderRace(t) // A pool drops states at random there.
	var s Settings
	v := relay{&s, []relay{{&s, []string{strings.Repeat("x", shortestEcho)}, nil}}, nil}
	for range 20 { // A collection or a move to another P can take a state away.
		forgetRests()
		if _, err := s.Marshal(v); err != nil {
			t.Fatal(err)
		}
		outer, middle := states.Get().(*state), states.Get().(*state)
		if outer.echo.looked && middle.echo.looked && outer.echo.rests == (echo{}).rests && middle.echo.rests == (echo{}).rests {
			return
		}
	}
	t.Error("an echo was missed in each try")
}
