package text

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/test/testenv"
)

func checkVerbatim(t *testing.T, inside []byte) {
	t.Helper()
	if want := utf8.Valid(inside) && !bytes.Contains(inside, []byte(`\`)); IsVerbatim(inside) != want {
		t.Fatalf("IsVerbatim(%.300q) is not %v", inside, want)
	}
	if want := utf8.Valid(inside); IsUTF8(inside) != want {
		t.Fatalf("IsUTF8(%.300q) is not %v", inside, want)
	}
}

func TestLongStringsAgreeWithEncodingJSON(t *testing.T) {
	input, output := testenv.Guarded(t, 1<<14), testenv.Guarded(t, 1<<14)
	testenv.EachKernel(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(9, 10))
		for round := range testenv.Rounds(20000) {
			content := testenv.LongContent(random, random.IntN(100<<random.IntN(4+round%64/60*4)))
			if round%2 == 0 {
				content = testenv.WithTextFault(random, content)
			}
			text := content + `"` + strings.Repeat(`,"\n"`, random.IntN(20))
			src := input[(len(input)-len(text))*random.IntN(2):][:len(text)]
			copy(src, text)
			checkReading(t, src)
			checkVerbatim(t, src[:len(content)])
			if want, end := stdUnquote(src); end > 0 {
				dst := output[len(output)-random.IntN(len(want)+1):]
				read, written, _ := Unquote(dst, src[:end])
				if rest, _, _ := AppendUnquoted(nil, src[read:end]); string(dst[:written])+string(rest) != want {
					t.Fatalf("%q into %d bytes: read %d, wrote %q", src, len(dst), read, dst[:written])
				}
			}
		}
	})
}

func TestEveryByteInADenseEscape(t *testing.T) {
	dense := strings.Repeat(`a\n`, 30)
	testenv.EachKernel(t, func(t *testing.T) {
		for c := range 256 {
			const code = `\u003c`
			for i := range code {
				before := dense + strings.Repeat("x", c%7) + dense
				checkReading(t, []byte(before+code[:i]+string([]byte{byte(c)})+code[i+1:]+dense+`"`))
			}
		}
	})
}

func TestIsVerbatimFindsAFaultAtEveryOffset(t *testing.T) {
	memory := testenv.Guarded(t, 1024)
	testenv.EachKernel(t, func(t *testing.T) {
		for _, piece := range []string{"é", "い", "🙂", `\`, "\x80", "\xC3", "\xE3\x81", "\xF0\x9F\x99", "\xC0\x80", "\xE0\x9F\xBF", "\xED\xA0\x80", "\xF4\x90\x80\x80"} {
			for offset := range 200 {
				for _, after := range []int{0, 1, 40, 150} {
					text := strings.Repeat("x", offset) + piece + strings.Repeat("y", after)
					checkVerbatim(t, append(memory[:0], text...))
					checkVerbatim(t, append(memory[len(memory)-len(text):][:0], text...))
				}
			}
			for offset := kernel.MaxRun - utf8.UTFMax; offset <= kernel.MaxRun; offset++ {
				checkVerbatim(t, []byte(strings.Repeat("x", offset)+piece+"y"))
			}
		}
		checkVerbatim(t, bytes.Repeat([]byte{0x80}, 2*kernel.MaxRun))
	})
}

func TestArenaGivesEachCallerItsOwnMemory(t *testing.T) {
	var arena Arena
	for round := range 3 {
		arena.Reset(1000)
		var readers sync.WaitGroup
		var results [4][][]byte
		for i := range results {
			readers.Go(func() {
				quoted := []byte(`"\n` + strings.Repeat("abcd"[i:i+1], 10) + `"`)
				for range 100 {
					content, _ := arena.Content(quoted, len(quoted))
					results[i] = append(results[i], content)
				}
			})
		}
		readers.Wait()
		for i, contents := range results {
			for _, content := range contents {
				if string(content) != "\n"+strings.Repeat("abcd"[i:i+1], 10) || cap(content) != len(content) {
					t.Fatalf("reader %d has %q with capacity %d", i, content, cap(content))
				}
			}
		}
		if want := 1000 * min(round, 1); len(arena.memory) != want {
			t.Errorf("in round %d the arena holds %d bytes, want %d", round, len(arena.memory), want)
		}
	}
}
