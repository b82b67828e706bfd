package scan_test

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/test/testenv"
)

func TestLongStringsAreCheckedAndSkimmed(t *testing.T) {
	guarded := testenv.Guarded(t, 1<<15)
	testenv.EachKernel(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(5, 6))
		for round := range testenv.Rounds(20000) {
			content := testenv.LongContent(random, random.IntN(100<<random.IntN(4+round%64/60*4)))
			if round%2 == 0 {
				content = testenv.WithTextFault(random, content)
			}
			text := `["` + content + `",` + strings.Repeat(" ", random.IntN(200)) + `"\n"]`
			if round%16 == 1 {
				text = text[:1+random.IntN(len(text))]
			}
			data := guarded[(len(guarded)-len(text))*random.IntN(2):][:len(text)]
			copy(data, text)
			if want := json.Valid(data); scan.Valid(data) != want {
				t.Fatalf("Valid(%q) is not %v", data, want)
			}
			for depth := 1; depth <= 2; depth++ {
				if got, want := scan.Skim(data, 0, depth, 1), plainSkim(data, depth, 1); got != want {
					t.Fatalf("Skim(%q, depth %d) = %d, want %d", data, depth, got, want)
				}
				if got, want := scan.Skim(data[1:], 0, depth, 1), plainSkim(data[1:], depth, 1); got != want {
					t.Fatalf("Skim(%q, depth %d) = %d, want %d", data[1:], depth, got, want)
				}
			}
		}
	})
}

// The loops over long strings go back to an aligned address, and again to the start of an escape that a block has cut.
// Near the end of the input, the two must not cancel a whole block's progress.
func TestLongStringsEndAtEveryAlignment(t *testing.T) {
	guarded := testenv.Guarded(t, 1<<12)
	testenv.EachKernel(t, func(t *testing.T) {
		for _, escape := range []string{`\n`, `\u00e9`} {
			for before := 120; before < 200; before++ {
				for after := 52; after < 68; after++ {
					text := `"` + strings.Repeat("x", before) + escape + strings.Repeat("x", after) + `"`
					for offset := range 64 {
						data := guarded[offset:][:len(text)]
						copy(data, text)
						if !scan.Valid(data) || scan.Valid(data[:len(data)-1]) {
							t.Fatalf("at offset %d, Valid is wrong about %s", offset, text)
						}
					}
				}
			}
		}
	})
}
