package json_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/random"
)

// writeNested writes a value of about so many children, whose names are seldom repeated.
func writeNested(s random.Source, text *strings.Builder, size int) {
	blank := func() string { return random.Pick(s, "", "", "", " ", "\n  ") }
	if size <= 0 {
		text.WriteString(random.Pick(s, `1`, `-2.5e3`, `true`, `null`, `"é:"`, `"a\n\\"`, `"\ud83d\ude42"`, `"\\ud83d"`, `[]`, `{}`, `"[{"`))
		return
	}
	brackets := random.Pick(s, "[]", "{}", "{}")
	text.WriteString(brackets[:1] + blank())
	for n := 0; size > 0; n++ {
		if n > 0 {
			text.WriteString(blank() + "," + blank())
		}
		if brackets == "{}" {
			number := n
			if s.OneIn(1500) {
				number = s.IntN(n + 1)
			}
			prefix := [][]string{{"k", `\u006b`}, {""}, {"é", `\u00e9`}, {"a longer name, number "}, {strings.Repeat("n", 130)}}[number%5]
			fmt.Fprintf(text, `"%s%d"%s:%s`, random.Pick(s, prefix...), number, blank(), blank())
		}
		inner := random.Pick(s, 0, 0, 0, s.IntN(min(size, 5)), s.IntN(size), size-1)
		writeNested(s, text, inner)
		size -= 1 + inner
	}
	text.WriteString(blank() + brackets[1:])
}

// mixedCalls makes the calls that the seed chooses, mostly for tokens, and returns all that they give.
func mixedCalls(d *json.Decoder, seed uint64) (log []string) {
	s := random.New(seed)
	for rarity, failures := random.Pick(s, 40, 400, 4000), 0; failures < 3; {
		var result any
		var err error
		switch s.IntN(rarity) {
		case 0:
			err = d.Skip()
		case 1:
			err = d.Decode(new(int)) // The error shows the place.
		case 2, 3:
			result = fmt.Sprint(d.More(), d.InputOffset())
		case 4, 5:
			result, err = d.Token()
		default:
			var token []byte
			token, err = d.NextToken()
			result = string(token)
			if len(token) > 1 {
				copy(token, strings.Repeat("\n{", len(token))) // Unquoting in place can write anything.
			}
			if err != nil {
				failures++
			}
		}
		log = append(log, fmt.Sprint(result, err))
	}
	return log
}

// The kernel "go" makes no batches, so it reads each token as text.
func TestBatchesKeepTheRulesAndPlacesOfSingleTokens(t *testing.T) {
	refusals := 0
	for seed := range uint64(testenv.Rounds(150)) {
		s := random.New(seed)
		var whole strings.Builder
		writeNested(s, &whole, 800)
		text, at := whole.String(), s.IntN(whole.Len())
		text = text[:at] + strings.Replace(text[at:], `"é`, random.Pick(s, `"é`, "\"\xff", `"\ud83d`, `"\uDE42`, `}"`), 1)
		api := json.New(json.Config{
			RejectDuplicateNames: !s.OneIn(4), RejectInvalidUTF8: s.OneIn(2), Relaxed: s.OneIn(5),
			Errors: random.Pick(s, json.ErrorsStandard, json.ErrorsAll, json.ErrorsAll),
		})
		size := random.Pick(s, 300, 2000, 0)
		read := func() []string {
			return mixedCalls(api.NewDecoderBuffer(strings.NewReader(text), make([]byte, size)), seed)
		}
		got := read()
		restore := kernel.Use("go")
		want := read()
		restore()
		for i := range want {
			if i >= len(got) || got[i] != want[i] {
				t.Fatalf("seed %d, call %d:\n got %.900q\nwant %.900q", seed, i, got[min(i, len(got)-1)], want[i])
			}
		}
		if last := want[len(want)-1]; strings.Contains(last, "duplicate") || strings.Contains(last, "UTF-8") {
			refusals++
		}
	}
	if refusals < testenv.Rounds(15) {
		t.Errorf("only %d refusals", refusals)
	}
}
