package pick_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/briskjson/json"
	"github.com/briskjson/json/cmd/brisk/internal/pick"
	"github.com/briskjson/json/internal/rules"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/stream"
	"github.com/briskjson/json/query"
)

var (
	names     = []string{"a", "ab", "b", "0", "1", "", "é", `a"`, `\`, `a\u0062`}
	spellings = []string{`"a"`, `"\u0061"`, `"ab"`, `"a\u0062"`, `"b"`, `"0"`, `"1"`, `""`, `"é"`, `"\u00e9"`, `"a\""`, `"\\"`, `"a\\u0062"`}
)

func randomValue(random *rand.Rand, depth int) string {
	kind, blank := random.IntN(4), strings.Repeat(" ", random.IntN(4)/3)
	if depth == 0 || kind == 0 {
		return []string{"1", "-2.5e3", "null", `"}"`, `"a"`}[random.IntN(5)]
	}
	children := make([]string, random.IntN(6))
	for i := range children {
		if children[i] = randomValue(random, depth-1) + blank; kind > 1 {
			children[i] = spellings[random.IntN(len(spellings))] + ":" + blank + children[i]
		}
	}
	brackets := []string{1: "[]", "{}", "{}"}[kind]
	return brackets[:1] + blank + strings.Join(children, ",") + brackets[1:]
}

// randomPath returns one path as steps and as a JSON Pointer.
func randomPath(random *rand.Rand) (steps []pick.Step, pointer string) {
	for range random.IntN(4) {
		name := names[random.IntN(len(names))]
		index, err := strconv.Atoi(name)
		if err != nil {
			index = -1
		}
		steps, pointer = append(steps, pick.Step{Name: name, HasName: true, Index: index}), pointer+"/"+name
	}
	return steps, pointer
}

func TestEachWayPicksWhatQueryFinds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		paths := make([][]pick.Step, 1+random.IntN(5))
		pointers := make([]string, len(paths))
		for i := range paths {
			paths[i], pointers[i] = randomPath(random)
		}
		p := pick.New(paths)
		for range 10 {
			record := []byte(randomValue(random, 1+random.IntN(5)))
			compare := func(way string, err error) {
				for i, pointer := range pointers {
					if want, _ := query.Raw(record, pointer); err != nil || !bytes.Equal(p.Values[i], want) {
						t.Fatalf("%s of %q in %s: %q is %q, %v; want %q", way, pointers, record, pointer, p.Values[i], err, want)
					}
				}
			}
			p.In(record)
			compare("In", nil)

			var d stream.Decoder
			d.Init(bytes.NewReader(record), nil, new(rules.Rules))
			compare("From", p.From(&d))

			padded := append(bytes.Clone(record), strings.Repeat(" 1]}", scan.Slack)...)
			if p.Check(padded, 0) != len(record) {
				compare("Check", errors.New("refused"))
			}
			compare("Check", nil)

			cut := 1 + random.IntN(len(record))
			if got := p.Check(record[:cut], 0) == cut; got != json.Valid(record[:cut]) {
				t.Fatalf("Check of %s is %t", record[:cut], got)
			}
		}
	}
}
