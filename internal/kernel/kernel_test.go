package kernel_test

import (
	"encoding/base64"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/test/testenv"
)

// Packages scan and text test that results are right. A routine that always gave up would pass those
// tests, so these check that each covers all of a valid input.

func eachVectorKernel(t *testing.T, test func(t *testing.T, random *rand.Rand)) {
	t.Helper()
	testenv.EachKernel(t, func(t *testing.T) {
		if !kernel.Vector() {
			t.Skip("the Go kernel has no routines")
		}
		test(t, rand.New(rand.NewPCG(1, 2)))
	})
}

var padding = strings.Repeat("?", kernel.BlockSize+kernel.Lookahead)

func TestUseSwitchesAndRestores(t *testing.T) {
	before, available := kernel.Name(), kernel.Available()
	for _, name := range append(available, "unknown") {
		want := name
		if !slices.Contains(available, name) {
			want = available[len(available)-1]
		}
		restore := kernel.Use(name)
		if kernel.Name() != want || kernel.Vector() != (want != "go") {
			t.Errorf("asked for %s, got %s", name, kernel.Name())
		}
		restore()
		if kernel.Name() != before {
			t.Errorf("restored %s, want %s", kernel.Name(), before)
		}
	}
}

func TestGrammarReachesTheEndOfValidValues(t *testing.T) {
	eachVectorKernel(t, func(t *testing.T, random *rand.Rand) {
		for range testenv.Rounds(5000) {
			rest := strings.Repeat(" ", random.IntN(kernel.BlockSize)) + string(testenv.RandomJSON(random)) + "]"
			if len(rest+padding) > kernel.MaxRun {
				continue
			}
			if read, kinds := kernel.Grammar([]byte(rest+padding), '[', 0b10, 1<<62); read != len(rest) || kinds != 1 {
				t.Fatalf("%q: stopped at %d with stack %b", rest, read, kinds)
			}
		}
	})
}

func TestGrammarResumesAfterAnyPunctuation(t *testing.T) {
	eachVectorKernel(t, func(t *testing.T, _ *rand.Rand) {
		for last, rest := range map[byte]string{'[': `}]`, ',': `"a":1}]`, ':': `1},2]`, ']': `,"b":[]}]`} {
			if read, kinds := kernel.Grammar([]byte(rest+padding), last, 0b101, 1<<62); read != len(rest) || kinds != 1 {
				t.Errorf("%q after %q: stopped at %d with stack %b", rest, last, read, kinds)
			}
		}
	})
}

func TestStringRoutinesCoverValidText(t *testing.T) {
	eachVectorKernel(t, func(t *testing.T, random *rand.Rand) {
		dst := make([]byte, 4096)
		for range testenv.Rounds(5000) {
			content := testenv.RandomContent(random, random.IntN(200))
			var decoded string
			if err := json.Unmarshal([]byte(`"`+content+`"`), &decoded); err != nil {
				t.Fatal(err)
			}
			src := []byte(content + `"` + padding)
			if read := kernel.SkipString(src); read != len(content) {
				t.Fatalf("SkipString(%q) stopped at %d", content, read)
			}
			if read, written, closed := kernel.Unquote(dst, src); !closed || read != len(content)+1 || string(dst[:written]) != decoded {
				t.Fatalf("Unquote(%q) stopped at %d with %q", content, read, dst[:written])
			}
			decoded = strings.NewReplacer("\u2028", "", "\u2029", "").Replace(decoded) + padding[:random.IntN(2)]
			want, err := json.Marshal(decoded)
			if read, written := kernel.Quote(dst, decoded, true); err != nil || read != len(decoded) || `"`+string(dst[:written])+`"` != string(want) {
				t.Fatalf("Quote(%q) stopped at %d with %q", decoded, read, dst[:written])
			}
		}
	})
}

func TestRoutinesCoverLongStrings(t *testing.T) {
	eachVectorKernel(t, func(t *testing.T, random *rand.Rand) {
		dst := make([]byte, 8192)
		for range testenv.Rounds(3000) {
			content := testenv.LongContent(random, random.IntN(5000))
			src := []byte(`"` + content + `"]` + padding)
			checked, _ := kernel.Grammar(src, '[', 0b10, 1<<62)
			unquoted, _, _ := kernel.Unquote(dst, src[1:])
			if skipped := kernel.SkipString(src[1:]); skipped != len(content) || unquoted != skipped+1 || checked != skipped+3 {
				t.Fatalf("of %q, SkipString read %d, Unquote %d and Grammar %d", content, skipped, unquoted, checked)
			}
		}
	})
}

func TestQuoteFinishesPlainTextOfEveryLengthAtPageEdges(t *testing.T) {
	memory, dst := testenv.Guarded(t, 1024), make([]byte, 1024)
	eachVectorKernel(t, func(t *testing.T, random *rand.Rand) {
		for n := range 3 * kernel.BlockSize {
			for _, src := range [][]byte{memory[:n], memory[len(memory)-n:]} {
				for i := range src {
					src[i] = 'a' + byte(random.IntN(26))
				}
				if read, written := kernel.Quote(dst, layout.String(src), true); read != n || string(dst[:written]) != string(src) {
					t.Fatalf("Quote(%q) stopped at %d with %q", src, read, dst[:written])
				}
			}
		}
	})
}

func TestBase64RoutinesLeaveLessThanABlock(t *testing.T) {
	eachVectorKernel(t, func(t *testing.T, random *rand.Rand) {
		data := make([]byte, 3000)
		for i := range data {
			data[i] = byte(random.Uint32())
		}
		encoded := base64.StdEncoding.AppendEncode(nil, data)
		if read := kernel.EncodeBase64(make([]byte, len(encoded)), data); len(data)-read >= kernel.BlockSize {
			t.Errorf("EncodeBase64 stopped at %d", read)
		}
		if read := kernel.DecodeBase64(data, encoded); len(encoded)-read >= kernel.BlockSize {
			t.Errorf("DecodeBase64 stopped at %d", read)
		}
	})
}

func TestTidyPassesBlanksInStrings(t *testing.T) {
	eachVectorKernel(t, func(t *testing.T, _ *rand.Rand) {
		data := []byte("[" + strings.Repeat(`"é \" b\\",`, kernel.BlockSize))
		if read := kernel.Tidy(data); read != len(data)-1 {
			t.Errorf("stopped at %d of %d", read, len(data))
		}
	})
}

func TestTidyStopsAtTheEndOfASeparator(t *testing.T) {
	eachVectorKernel(t, func(t *testing.T, _ *rand.Rand) {
		const size = 3 * kernel.BlockSize
		for at := 4; at < 2*kernel.BlockSize; at++ {
			for middle, stops := range map[string]bool{"\u2028": true, "\u2029": true, "…<": true, "—é…": false, "aé©": false} {
				data, want := []byte(`"…` + strings.Repeat("a", at-4) + middle + strings.Repeat("a", size))[:size], size
				if stops {
					want = (at + len(middle) - 1) / kernel.BlockSize * kernel.BlockSize
				}
				if read := kernel.Tidy(data); read != want {
					t.Fatalf("%q at %d: stopped at %d, want %d", middle, at, read, want)
				}
			}
		}
	})
}

func TestSkipPlainStopsOnlyWhereItMust(t *testing.T) {
	eachVectorKernel(t, func(t *testing.T, random *rand.Rand) {
		for range testenv.Rounds(500) {
			plain := strings.Repeat(" ", random.IntN(kernel.BlockSize)) + string(testenv.RandomJSON(random))
			blanks := strings.Repeat(" \n", random.IntN(kernel.BlockSize))
			for ending, want := range map[string]uint64{"/": 0, `\`: 0, "," + blanks + "]": 0, "," + blanks + "}": 0, "\"/,]\\\"\n": 2} {
				if text := plain + ending; len(text+padding) <= kernel.MaxRun {
					if read, within := kernel.SkipPlain([]byte(text + padding)); read != len(text)-1 || within != want {
						t.Fatalf("%q: stopped at %d within %b", text, read, within)
					}
				}
			}
		}
	})
}

func TestOneCallIsBounded(t *testing.T) {
	eachVectorKernel(t, func(t *testing.T, _ *rand.Rand) {
		src := strings.Repeat("1,", kernel.MaxRun)
		dst := make([]byte, len(src))
		checked, _ := kernel.Grammar([]byte(src), '[', 0b10, 1<<62)
		unquoted, _, _ := kernel.Unquote(dst, []byte(src))
		quoted, _ := kernel.Quote(dst, src, true)
		plain, _ := kernel.SkipPlain([]byte(src))
		for i, read := range []int{checked, plain, kernel.SkipString([]byte(src)), unquoted, quoted} {
			if read > kernel.MaxRun || read < kernel.MaxRun-2*kernel.BlockSize {
				t.Errorf("routine %d read %d bytes", i, read)
			}
		}
	})
}
