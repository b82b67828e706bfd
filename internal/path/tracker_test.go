package path

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/briskjson/json/internal/test/testenv"
)

// A token is the offset of a name or a value, and the steps that lead to it.
type token struct {
	offset int
	steps  []string
}

// tokensOf lists the names and values of a text with encoding/json's Decoder.
func tokensOf(t *testing.T, data []byte) (tokens []token) {
	t.Helper()
	d := json.NewDecoder(bytes.NewReader(data))
	d.UseNumber()
	next := func() (int, json.Token) {
		offset := len(data) - len(bytes.TrimLeft(data[d.InputOffset():], " \t\r\n,:"))
		read, err := d.Token()
		if err != nil {
			t.Fatal(err)
		}
		return offset, read
	}
	var value func(steps []string)
	value = func(steps []string) {
		offset, first := next()
		tokens = append(tokens, token{offset, steps})
		if _, ok := first.(json.Delim); !ok {
			return
		}
		for i := 0; d.More(); i++ {
			inner := append(slices.Clone(steps), strconv.Itoa(i))
			if first == json.Delim('{') {
				offset, name := next()
				inner[len(steps)], _ = name.(string)
				tokens = append(tokens, token{offset, inner})
			}
			value(inner)
		}
		next()
	}
	for d.More() {
		value(nil)
	}
	return tokens
}

func randomValues(random *rand.Rand, count int, separator string) []byte {
	values := make([][]byte, count)
	for i := range values {
		values[i] = testenv.RandomJSON(random)
	}
	return bytes.Join(values, []byte(separator))
}

func feedInPieces(tracker *Tracker, random *rand.Rand, data []byte, longest int) {
	for len(data) > 0 {
		n := min(random.IntN(longest+1), len(data))
		tracker.Feed(data[:n])
		data = data[n:]
	}
}

func checkPosition(t *testing.T, tracker *Tracker, before []byte) {
	t.Helper()
	wantLine, wantColumn := 1+bytes.Count(before, []byte{'\n'}), 1+utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
	if line, column := tracker.Position(); line != int64(wantLine) || column != int64(wantColumn) {
		t.Fatalf("after %q: %d:%d, want %d:%d", before, line, column, wantLine, wantColumn)
	}
}

func TestTrackerAgreesWithTheStandardDecoder(t *testing.T) {
	testenv.EachKernel(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(1, 2))
		for round := range testenv.Rounds(300) {
			data := randomValues(random, 3, "\n")
			if round%20 == 0 {
				data = slices.Concat([]byte(`{"a":[[`), randomValues(random, 400, ","), []byte(`],1],"b":2}`))
			}
			var tracker Tracker
			tokens, longest := tokensOf(t, data), []int{1, 7, 300, len(data)}[random.IntN(4)]
			for i := 0; i < len(tokens); i += 1 + random.IntN(1+len(tokens)/8) {
				want := tokens[i]
				feedInPieces(&tracker, random, data[tracker.Offset():want.offset], longest)
				checkPosition(t, &tracker, data[:want.offset])
				if got, whole := tracker.Steps(data[want.offset:]), StepsAt(data, want.offset); !slices.Equal(got, want.steps) || !slices.Equal(whole, got) {
					t.Fatalf("%q at %d: %q in pieces and %q at once, want %q", data, want.offset, got, whole, want.steps)
				}
			}
		}
	})
}

func TestStepsBetweenAndInsideTokens(t *testing.T) {
	for marked, want := range map[string]string{
		`{"a":{"b|c":1}}`: ".a.bc", `{"a\|"b":1}`: `["a\"b"]`, `{"a":1,|}`: "", `{"a":1|}`: ".a", `[1,2|]`: ".1", `[[1]|`: ".0",
		`{"a":{|"b`: ".a", `{"a":{"b|\x":1}}`: ".a", `{"a":"b|"`: ".a", `"[" {"a":|`: ".a", `]},[|`: ".0", `{"":|`: `[""]`,
	} {
		before, after, _ := strings.Cut(marked, "|")
		if got := Format(StepsAt([]byte(before+after), len(before))); got != want {
			t.Errorf("%s: got %q, want %q", marked, got, want)
		}
	}
}

func TestTrackerSettings(t *testing.T) {
	data := []byte("{\"abcd\":\n{\"abcé\":{\"abcdefgh\":[1,[")
	bounded, lines := Tracker{MaxName: 4, NoLines: true}, Tracker{NoPath: true, KnownUTF8: true}
	bounded.Reset(100)
	bounded.Feed(data)
	if got := Format(bounded.Steps(nil)); got != ".abcd.abc….abcd….1.0" {
		t.Errorf("with bounded names: %s", got)
	}
	if got := Format(bounded.StepsOfValue(100 + int64(len(data)) - 1)); got != ".abcd.abc….abcd….1" {
		t.Errorf("of the last value: %s", got)
	}
	checkPosition(t, &bounded, nil)
	for _, offset := range []int{len(data), 3} {
		if steps := lines.Steps(lines.MoveTo(data, offset)); steps != nil {
			t.Errorf("NoPath gave %q", steps)
		}
		checkPosition(t, &lines, data[:offset])
	}
}

func TestTrackerTakesAnyBytes(t *testing.T) {
	const alphabet = "[]{}\",:\\\n a\xf0\x9f\x98\x80\xe2\xc3\xa9\xed\xff"
	random := rand.New(rand.NewPCG(3, 4))
	for range testenv.Rounds(5000) {
		data := make([]byte, random.IntN(200))
		for i := range data {
			data[i] = alphabet[random.IntN(len(alphabet))]
		}
		tracker, offset := Tracker{MaxName: random.IntN(3)}, random.IntN(len(data)+1)
		feedInPieces(&tracker, random, data[:offset], 1+random.IntN(2)*100)
		tracker.Steps(data[offset:])
		checkPosition(t, &tracker, data[:offset])
	}
}

func TestFailedSkimmingIsBounded(t *testing.T) {
	s := skimmer{text: bytes.Repeat([]byte{'['}, 100_000)}
	for i := range s.text {
		s.skipChildren(i)
	}
	if most := int64((wasteRatio + 1) * len(s.text)); s.wasted == 0 || s.wasted > most {
		t.Errorf("skimmed %d bytes in vain, want at most %d", s.wasted, most)
	}
}

func TestPointers(t *testing.T) {
	for want, steps := range map[string][]string{"": nil, "/items/3": {"items", "3"}, "//a~1b/~01/c.d/\n": {"", "a/b", "~1", "c.d", "\n"}} {
		if direct, parsed := Pointer(steps), ToPointer(Format(steps)); direct != want || parsed != want {
			t.Errorf("%q: got %q and %q, want %q", steps, direct, parsed, want)
		}
	}
}

func BenchmarkTracker(b *testing.B) {
	for _, file := range testenv.Corpus(b) {
		b.Run(file.Name, func(b *testing.B) {
			b.SetBytes(int64(len(file.Data)))
			for b.Loop() {
				StepsAt(file.Data, len(file.Data)-2)
			}
		})
	}
}
