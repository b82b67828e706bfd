package scan

import (
	"bytes"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/test/testenv"
)

// An outcome is what a Validator makes of a whole input.
type outcome struct {
	n        int
	status   Status
	complete bool
}

// scanPieces feeds data to a Validator in pieces whose sizes come from size.
func scanPieces(data []byte, maxDepth int, size func() int) outcome {
	var v Validator
	v.Reset(maxDepth)
	for i := 0; ; {
		end := min(i+size(), len(data))
		n, status := v.Scan(data[i:end:end])
		i += n
		if status != More || end == len(data) {
			return outcome{i, status, v.Finish()}
		}
	}
}

func scanWhole(data []byte, maxDepth int) outcome {
	return scanPieces(data, maxDepth, func() int { return len(data) })
}

// twin is the outcome without any kernel.
func twin(data []byte, maxDepth int) outcome {
	defer kernel.Use("go")()
	return scanWhole(data, maxDepth)
}

// checkAgreement compares every entry point with encoding/json and with the Go twin.
func checkAgreement(t *testing.T, data []byte) {
	t.Helper()
	if got, want := Valid(data), json.Valid(data); got != want {
		t.Fatalf("Valid(%.400q) = %v, want %v", data, got, want)
	}
	want := twin(data, options.StandardDepth)
	if got := scanWhole(data, options.StandardDepth); got != want {
		t.Fatalf("Scan(%.400q) = %v, want %v", data, got, want)
	}
	if !want.complete {
		want.n = -1
	}
	if got := Value(data, Blanks(data, 0), options.StandardDepth); got != want.n {
		t.Fatalf("Value(%.400q) = %d, want %d", data, got, want.n)
	}
	if len(data) < maxPadded {
		if got := Value(slices.Concat(data, bytes.Repeat([]byte{0}, maxPadded)), Blanks(data, 0), options.StandardDepth); got != want.n {
			t.Fatalf("Value(%q and more) = %d, want %d", data, got, want.n)
		}
	}
}

func TestJSONTestSuiteAtEveryOffset(t *testing.T) {
	files := testenv.Shared(t, "conformance/jsontestsuite/*.json")
	filler := strings.Repeat(`{"a":[1,true]},`, 12)
	testenv.EachKernel(t, func(t *testing.T) {
		for _, f := range files {
			if verdict := f.Name[0]; verdict != 'i' && Valid(f.Data) != (verdict == 'y') {
				t.Errorf("%s: wrong verdict", f.Name)
			}
			for offset := range kernel.BlockSize {
				shifted := strings.Repeat(" ", offset) + string(f.Data)
				checkAgreement(t, []byte(shifted))
				if len(f.Data) > 1000 {
					break
				}
				checkAgreement(t, []byte("["+shifted+"]"))
				checkAgreement(t, []byte("["+filler+shifted+","+filler+"0]"))
			}
		}
	})
}

func TestRandomDocumentsAgreeWithTheTwin(t *testing.T) {
	testenv.EachKernel(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(1, 2))
		for range testenv.Rounds(4000) {
			data := testenv.RandomJSON(random)
			checkAgreement(t, data)
			for range 8 {
				checkAgreement(t, testenv.Mutated(random, data))
			}
		}
	})
}

// Every short text over an alphabet is put where a block boundary cuts it in each place.
func TestShortTextsAcrossBlockBoundaries(t *testing.T) {
	cases := []struct {
		before, after string
		pieces        []string
		length        int
	}{
		{"", "", []string{"0", "1", "-", "+", ".", "e", " "}, 5},
		{"", "", []string{"true", "false", "null", "t", "e", "1", ",", `""`}, 3},
		{`"`, `"`, []string{`\`, `"`, "u", "00", "n", "\n"}, 5},
		{"{", "}", []string{`""`, `"":`, ":", ",", "1", "[", "]", "{", "}"}, 4},
	}
	testenv.EachKernel(t, func(t *testing.T) {
		for _, c := range cases {
			var extend func(text string, more int)
			extend = func(text string, more int) {
				value := c.before + text + c.after
				want := json.Valid([]byte("[" + value + "]"))
				for cut := range len(value) + 1 {
					data := []byte("[" + strings.Repeat(" ", kernel.BlockSize-cut) + value + "]")
					if Valid(data) != want {
						t.Fatalf("%q cut after %d bytes: want %v", value, cut, want)
					}
				}
				for i := 0; more > 0 && i < len(c.pieces); i++ {
					extend(text+c.pieces[i], more-1)
				}
			}
			extend("", c.length)
		}
	})
}

func TestEveryByteInEveryPlace(t *testing.T) {
	const document = `{"a\n\u00e9" : [-10.25e+3, true,false, null,{},"",0], "b":{"c":[[]]}}`
	testenv.EachKernel(t, func(t *testing.T) {
		for i := range document {
			data := []byte(document)
			for c := range 256 {
				data[i] = byte(c)
				checkAgreement(t, data)
			}
		}
	})
}

func TestCutsDoNotChangeTheOutcome(t *testing.T) {
	testenv.EachKernel(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(3, 4))
		for round := range testenv.Rounds(400) {
			data := testenv.RandomJSON(random)
			if round%2 == 0 {
				data = testenv.Mutated(random, data)
			}
			want := twin(data, options.StandardDepth)
			check := func(size func() int) {
				if got := scanPieces(data, options.StandardDepth, size); got != want {
					t.Fatalf("%q: got %v, want %v", data, got, want)
				}
			}
			check(func() int { return 1 })
			check(func() int { return random.IntN(300) })
			for cut := range min(len(data), 400) {
				sizes := []int{cut, len(data)}
				check(func() (size int) {
					size, sizes = sizes[0], sizes[1:]
					return size
				})
			}
		}
	})
}

func TestBadNamesTheFirstImpossibleByte(t *testing.T) {
	// A prefix is possible if encoding/json's Decoder asks for more of it. Go 1.27 does so within any \u escape.
	possible := func(prefix []byte) bool {
		var syntax *json.SyntaxError
		return !errors.As(json.NewDecoder(bytes.NewReader(prefix)).Decode(new(json.RawMessage)), &syntax)
	}
	random := rand.New(rand.NewPCG(5, 6))
	for range testenv.Rounds(5000) {
		data := testenv.Mutated(random, testenv.RandomJSON(random))
		got := scanWhole(data, options.StandardDepth)
		if got.status != Bad || options.Toolchain.Has(options.QuoteWholeCharacter) && bytes.Contains(data[max(got.n-5, 0):got.n+1], []byte(`\`)) {
			continue
		}
		if !possible(data[:got.n]) || possible(data[:got.n+1]) {
			t.Fatalf("%q: blamed byte %d", data, got.n)
		}
	}
}

func TestValuesEndWithoutLookahead(t *testing.T) {
	for input, want := range map[string]outcome{
		"":      {0, More, false},
		" \n":   {2, More, false},
		"01":    {1, Done, true},
		"truex": {4, Done, true},
		"true":  {4, Done, true},
		` "a"`:  {4, Done, true},
		"[1]]":  {3, Done, true},
		"-1.5":  {4, More, true},
		"1e":    {2, More, false},
		"[1":    {2, More, false},
		"1.x":   {2, Bad, false},
		"[1,]":  {3, Bad, false},
	} {
		if got := scanWhole([]byte(input), 10); got != want {
			t.Errorf("%q: got %v, want %v", input, got, want)
		}
	}
}

func TestDepthIsLimitedExactly(t *testing.T) {
	testenv.EachKernel(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(7, 8))
		depths := []int{1000, options.StandardDepth, options.StandardDepth + 1, 3 * options.StandardDepth}
		for depth := range 200 {
			depths = append(depths, depth+1)
		}
		for _, depth := range depths {
			var data, closers []byte
			lastOpener := 0
			for range depth {
				lastOpener = len(data)
				opener := []string{"[", "[1, ", `{"name":`}[random.IntN(3)]
				data, closers = append(data, opener...), append(closers, opener[0]+2)
			}
			data = append(data, '0')
			for i := range closers {
				data = append(data, closers[depth-1-i])
			}
			if Value(data, 0, depth) != len(data) || Value(data, 0, depth-1) != -1 {
				t.Fatalf("Value misjudges depth %d", depth)
			}
			if got := scanWhole(data, depth-1); got != (outcome{lastOpener, Bad, false}) {
				t.Fatalf("depth %d: got %v, want Bad at %d", depth, got, lastOpener)
			}
			checkAgreement(t, data)
			wrong := len(data) - 1 - random.IntN(depth)
			data[wrong] ^= ']' ^ '}'
			if got := scanWhole(data, depth); got != (outcome{wrong, Bad, false}) {
				t.Fatalf("depth %d: got %v, want Bad at %d", depth, got, wrong)
			}
		}
	})
}

func TestTokensLongerThanOneKernelCall(t *testing.T) {
	testenv.EachKernel(t, func(t *testing.T) {
		for _, c := range [][3]string{{`"`, "x", `"`}, {`"`, `\u00e9`, `"`}, {`"x`, `\\`, `"`}, {"1.", "2", "e3"}, {"", " ", "1"}} {
			token := c[0] + strings.Repeat(c[1], 3*kernel.MaxRun/len(c[1])) + c[2]
			checkAgreement(t, []byte(token))
			checkAgreement(t, []byte("["+token+","+token+"]"))
			checkAgreement(t, []byte("["+token[:len(token)-9]+"\x00"+token[len(token)-9:]+"]"))
		}
	})
}

func TestNothingOutsideTheInputIsRead(t *testing.T) {
	memory := testenv.Guarded(t, 1024)
	testenv.EachKernel(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(9, 10))
		for round := range 60 {
			document := testenv.RandomJSON(random)
			if round < 5 {
				document = []byte("[" + strings.Repeat(" ", round) + strings.Repeat("true,", 100))
			}
			for n := range min(len(document), 400) + 1 {
				for _, data := range [][]byte{memory[:n], memory[len(memory)-n:]} {
					copy(data, document)
					checkAgreement(t, data)
				}
			}
		}
	})
}

func TestCorpusIsValidWithoutAllocating(t *testing.T) {
	files := testenv.Corpus(t)
	testenv.EachKernel(t, func(t *testing.T) {
		for _, f := range files {
			checkAgreement(t, f.Data)
			got := scanPieces(f.Data, options.StandardDepth, func() int { return 4096 })
			if want := twin(f.Data, options.StandardDepth); got != want {
				t.Errorf("%s in pieces: got %v, want %v", f.Name, got, want)
			}
			if n := testenv.Allocations(1, func() { Valid(f.Data) }); n != 0 {
				t.Errorf("%s: %v allocations", f.Name, n)
			}
		}
	})
}

func TestIndexesOutsideTheInput(t *testing.T) {
	data := []byte(" 1 ")
	for _, i := range []int{-1, 3, 4} {
		if Blanks(data, i) != i || Value(data, i, 1) != -1 {
			t.Errorf("index %d: Blanks gives %d, Value %d", i, Blanks(data, i), Value(data, i, 1))
		}
	}
	if Value(data, 0, 1) != -1 {
		t.Error("Value starts at a blank")
	}
}

func TestBlanksStopsAtAnyOtherByte(t *testing.T) {
	for _, run := range []string{strings.Repeat(" ", 20), "\r\n\t\t          \n   "} {
		for n := range len(run) {
			for c := range 256 {
				data := append(append([]byte(run[:n]), byte(c)), "x       "[:c%9]...)
				if got, want := Blanks(data, 0), len(data)-len(bytes.TrimLeft(data, " \t\r\n")); got != want {
					t.Fatalf("%q: got %d, want %d", data, got, want)
				}
			}
		}
	}
}

func TestHotHelpersInline(t *testing.T) {
	testenv.Inlines(t, "Blanks", "FewBlanks", "(*Cursor).enter", "Spaces", "skipDigits", "allDigits", "isBlank", "literalSize", "(*Validator).stop", "(*Validator).Reset")
}
