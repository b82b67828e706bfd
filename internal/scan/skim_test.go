package scan_test

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/test/testenv"
)

// plainSkim defines Skim for any bytes. A backslash hides a quote or a backslash, even outside a string.
func plainSkim(data []byte, depth, commas int) int {
	inString := false
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case c == '\\' && i+1 < len(data) && (data[i+1] == '"' || data[i+1] == '\\'):
			i++
		case c == '"':
			inString = !inString
		case inString:
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		case c == ',' && depth == 1:
			commas--
		}
		if depth == 0 || commas == 0 {
			return i
		}
	}
	return len(data)
}

func TestSkimFindsCommasAndClosersInAnyBytes(t *testing.T) {
	testenv.EachKernel(t, func(t *testing.T) {
		random, guarded := rand.New(rand.NewPCG(3, 4)), testenv.Guarded(t, 1<<16)
		for round := range testenv.Rounds(30000) {
			text := testenv.RandomJSON(random)[1:]
			if round%2 == 0 {
				alphabet := `[]{},,"\` + strings.Repeat("x", random.IntN(100))
				for i := range text {
					text[i] = alphabet[random.IntN(len(alphabet))]
				}
			}
			text = text[:min(len(text), random.IntN(2000))]
			data := guarded[(len(guarded)-len(text))*random.IntN(2):][:len(text)]
			copy(data, text)
			depth, commas := 1+random.IntN(1+random.IntN(6)), 1+random.IntN(1<<random.IntN(6))
			if got, want := scan.Skim(data, 0, depth, commas), plainSkim(data, depth, commas); got != want {
				t.Fatalf("Skim(%q, depth %d, commas %d) = %d, want %d", data, depth, commas, got, want)
			}
		}
	})
}

func TestCountFindsTheChildrenAndTheCloser(t *testing.T) {
	testenv.EachKernel(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(5, 6))
		for range testenv.Rounds(500) {
			children := make([]string, 1+random.IntN(1<<random.IntN(7)))
			for i := range children {
				children[i] = string(testenv.RandomJSON(random))
			}
			array := "[" + strings.Join(children, ",") + "]"
			if n, closer := scan.Count([]byte(array+strings.Repeat(",0", random.IntN(50))), 1); n != len(children) || closer != len(array)-1 {
				t.Fatalf("Count(%q) = %d, %d, want %d children", array, n, closer, len(children))
			}
		}
	})
}

func TestSkimCarriesItsStateAcrossKernelCalls(t *testing.T) {
	const element = `{"a,]":["\\\"",1]},`
	testenv.EachKernel(t, func(t *testing.T) {
		count := 3 * kernel.MaxRun / len(element)
		for shift := range len(element) {
			data := []byte(strings.Repeat(" ", shift) + strings.Repeat(element, count) + "0]")
			if got := scan.Skim(data, 0, 1, count); got != len(data)-3 {
				t.Fatalf("shifted by %d, the last comma is at %d of %d", shift, got, len(data))
			}
			if !kernel.Vector() {
				continue
			}
			if read, _, _, _ := kernel.Skim(data, 1, count, 0); read != kernel.MaxRun {
				t.Fatalf("one call read %d bytes", read)
			}
		}
	})
}

func TestSkimMembersPassesOnlyOtherWellFormedNames(t *testing.T) {
	names := []string{"", "a", "b", "ab", "bb", `\u0061`, `a\"`, "é", "\x01", strings.Repeat("a", 16), strings.Repeat("a", 32), strings.Repeat("a", 40)}
	wellFormed := regexp.MustCompile(`^,[ \t\r\n]*"([ !#-\[\]-\x7f]*)":`)
	testenv.EachKernel(t, func(t *testing.T) {
		random, guarded := rand.New(rand.NewPCG(5, 6)), testenv.Guarded(t, 1<<16)
		pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
		passed := 0
		for range testenv.Rounds(10000) {
			text, sought := "1", pick(names...)
			for range random.IntN(30) {
				text += "," + pick("", "", " ", "\r\n\t", strings.Repeat(" ", random.IntN(40)), "\x00") + pick(`"`, `"`, `"`, `"`, `x"`) +
					pick(names...) + pick(`":`, `":`, `":`, `" :`, `"`) + pick("1", `"x,\"b\":"`, `{"b":1,"a":[2,3]}`)
			}
			text += pick("}", `},"b":1`+strings.Repeat(" ", 150), "")
			data := guarded[len(guarded)-len(text):]
			copy(data, text)
			got := scan.SkimMembers(data, 0, sought)
			for commas := 1; ; commas, passed = commas+1, passed+1 {
				at := plainSkim(data, 1, commas)
				if at == got {
					break
				}
				if name := wellFormed.FindSubmatch(data[at:]); name == nil || string(name[1]) == sought {
					t.Fatalf("SkimMembers(%q, %q) = %d, and passes %d", data, sought, got, at)
				}
			}
		}
		if kernel.Vector() && passed == 0 {
			t.Error("no comma was passed")
		}
	})
}
