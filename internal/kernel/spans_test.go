package kernel_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/test/testenv"
)

// split returns the start and the end of each token of valid text, by the Go code alone.
func split(text []byte, withSeparators bool) (offsets []int) {
	defer kernel.Use("go")()
	for i := scan.Blanks(text, 0); i < len(text); {
		end := max(scan.Value(text, i, 0), i+1)
		if withSeparators || text[i] != ',' && text[i] != ':' {
			offsets = append(offsets, i, end)
		}
		i = scan.Blanks(text, end)
	}
	return offsets
}

func listed(spans *kernel.Spans, read, count int) (offsets []int) {
	for i := range spans.Within(read, count) {
		offsets = append(offsets, int(spans.Starts[i]), int(spans.Ends[i]))
	}
	return offsets
}

// namesAndBraces returns what Names lists of valid text.
func namesAndBraces(text []byte) (offsets []int) {
	tokens := split(text, true)
	for k := 0; k < len(tokens); k += 2 {
		switch at := tokens[k]; text[at] {
		case '{', '}':
			offsets = append(offsets, at, at)
		case ':':
			offsets = append(offsets, tokens[k-2], at)
		}
	}
	return offsets
}

func TestTokensNamesAndLexListWhatTheGoCodeFinds(t *testing.T) {
	memory := testenv.Guarded(t, 2*kernel.MaxRun)
	eachVectorKernel(t, func(t *testing.T, random *rand.Rand) {
		var spans kernel.Spans
		for range testenv.Rounds(3000) {
			rest := strings.Repeat(" ", random.IntN(kernel.BlockSize)) + strings.Repeat("[],", random.IntN(2)*random.IntN(600)) + string(testenv.RandomJSON(random)) + "]"
			if len(rest+padding) > kernel.MaxRun {
				continue
			}
			whole := rest + padding
			if random.IntN(4) == 0 {
				whole = whole[:random.IntN(len(whole))]
			}
			data := memory[len(memory)-len(whole):]
			copy(data, whole)
			room := kernel.BlockSize + random.IntN(kernel.MaxSpans-kernel.BlockSize+1)
			for _, lexes := range []bool{false, true} {
				read, count, _ := kernel.Tokens(data, '[', 0b10, 1<<62, &spans, room)
				mustFinish := len(whole) == len(rest+padding)
				if lexes { // it has no value's end to stop at, so the padding spoils the last block
					read, count = kernel.Lex(data[:min(len(data), len(rest))], &spans, room)
					mustFinish = false
				}
				if got, want := listed(&spans, read, count), split(data[:read], lexes); count > room || !slices.Equal(got, want) {
					t.Fatalf("%q, room %d: got %v, want %v", whole, room, got, want)
				}
				if mustFinish && read != len(rest) && count <= room-kernel.BlockSize {
					t.Fatalf("%q, room %d: stopped at %d", whole, room, read)
				}
			}
			read, count, kinds := kernel.Names(data, '[', 0b10, 1<<62, &spans, room)
			if got, want := listed(&spans, read, count), namesAndBraces(data[:read]); count > room || !slices.Equal(got, want) {
				t.Fatalf("%q, room %d: Names gives %v, want %v", whole, room, got, want)
			}
			if wantRead, wantKinds := kernel.Grammar(data, '[', 0b10, 1<<62); count <= room-kernel.BlockSize && (read != wantRead || kinds != wantKinds) {
				t.Fatalf("%q, room %d: Names stopped at %d, and Grammar at %d", whole, room, read, wantRead)
			}
			spaced := []byte(rest + strings.Repeat(" ", len(padding)))
			if read, count := kernel.Lex(spaced, &spans, kernel.MaxSpans); read != len(rest) && count <= kernel.MaxSpans-kernel.BlockSize {
				t.Fatalf("Lex(%q) stopped at %d", rest, read)
			}
		}
	})
}
