package text

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/briskjson/json/internal/kernel"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/test/testenv"
)

// stdUnquote decodes the string that src starts inside. Its end is -1 if it is bad.
func stdUnquote(src []byte) (decoded string, end int) {
	d := json.NewDecoder(bytes.NewReader(append([]byte{'"'}, src...)))
	if d.Decode(&decoded) != nil {
		return "", -1
	}
	return decoded, int(d.InputOffset()) - 1
}

func stdQuote(t *testing.T, s string, escapeHTML bool) string {
	t.Helper()
	var out strings.Builder
	e := json.NewEncoder(&out)
	e.SetEscapeHTML(escapeHTML)
	if err := e.Encode(s); err != nil {
		t.Fatal(err)
	}
	return strings.TrimSuffix(out.String(), "\n")
}

func checkReading(t *testing.T, src []byte) {
	t.Helper()
	want, wantEnd := stdUnquote(src)
	if end := End(src, 0); end != wantEnd {
		t.Fatalf("End(%.300q) = %d, want %d", src, end, wantEnd)
	}
	out, read, ok := AppendUnquoted(append(make([]byte, 0, 1+len(src)%3*100), '>'), src)
	if ok != (wantEnd >= 0) || string(out) != ">"+want || ok && read != wantEnd {
		t.Fatalf("AppendUnquoted(%.300q) = %.300q, %d, %v; want %.300q, %d", src, out, read, ok, want, wantEnd)
	}
}

func checkWriting(t *testing.T, s string) {
	t.Helper()
	for _, escapeHTML := range []bool{false, true} {
		got := AppendQuoted(append(make([]byte, 0, 1+len(s)%3*200), '>'), s, escapeHTML)
		if want := stdQuote(t, s, escapeHTML); string(got) != ">"+want {
			t.Fatalf("AppendQuoted(%.300q, %v) = %.300q, want %.300q", s, escapeHTML, got, want)
		}
	}
}

func TestWordTestsFindTheFirstByte(t *testing.T) {
	for pair := range 1 << 16 {
		word := []byte("abcdefgh")
		binary.LittleEndian.PutUint16(word[pair%7:], uint16(pair))
		word = append(word, 0)
		stop := slices.IndexFunc(word, func(c byte) bool { return c < ' ' || c == '"' || c == '\\' })
		special := min(stop, slices.IndexFunc(append(word, 0x80), func(c byte) bool { return c >= 0x80 }))
		if w := layout.Load64(word, 0); firstByte(Stops(w)) != stop || firstByte(Special(w)) != special {
			t.Fatalf("%q: Stops gives %x, Special %x", word, Stops(w), Special(w))
		}
	}
}

func TestRandomStringsAgreeWithEncodingJSON(t *testing.T) {
	testenv.EachKernel(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(1, 2))
		for range testenv.Rounds(3000) {
			src := []byte(testenv.RandomContent(random, random.IntN(1<<random.IntN(9))) + `"` + strings.Repeat(`,"\n"`, random.IntN(20)))
			for range 4 {
				checkReading(t, src)
				checkWriting(t, string(src))
				decoded, _ := stdUnquote(src)
				checkWriting(t, decoded)
				src = testenv.Mutated(random, src)
			}
		}
	})
}

func TestEveryByteInAnEscapeAtEveryOffset(t *testing.T) {
	padding := strings.Repeat("x", 100)
	testenv.EachKernel(t, func(t *testing.T) {
		for c := range 256 {
			b := string([]byte{byte(c)})
			for offset := range 90 {
				if offset%8 == c%8 {
					checkWriting(t, padding[:offset]+b)
					checkWriting(t, b+padding[:offset])
				}
			}
			const pair = `\ud83d\ude00`
			for i := range pair {
				for offset := 66 + c%4; offset < 82; offset += 4 {
					checkReading(t, []byte(padding[:offset]+pair[:i]+b+pair[i+1:]+padding+`"`))
				}
			}
		}
	})
}

func TestEveryCharacterBothWays(t *testing.T) {
	var raw, escaped []byte
	for r := range rune(utf8.MaxRune + 1) {
		if r <= 0xFFFF {
			escaped = fmt.Appendf(escaped, `\u%04x`, r)
		} else if r%61 == 0 {
			escaped = fmt.Appendf(escaped, `\u%04X\u%04x`, 0xD7C0+r>>10, 0xDC00+r&0x3FF)
		}
		raw = utf8.AppendRune(raw, r)
	}
	testenv.EachKernel(t, func(t *testing.T) {
		checkWriting(t, string(raw))
		checkReading(t, []byte(stdQuote(t, string(raw), false)[1:]))
		checkReading(t, append(escaped, '"'))
	})
}

func TestBrokenUTF8IsReplaced(t *testing.T) {
	edges := []byte{'a', 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xA8, 0xBF, 0xC2, 0xE1}
	before, after := strings.Repeat("x", 70), strings.Repeat("y", 70)
	testenv.EachKernel(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(3, 4))
		for lead := 0x80; lead <= 0xFF; lead++ {
			for _, second := range edges {
				for _, rest := range []string{"", "\x80", "\xA8\xBF", "\xBF\x80\x80", `\n`} {
					broken := string([]byte{byte(lead), second}) + rest
					for _, offset := range []int{0, 28 + random.IntN(4), 60 + random.IntN(4)} {
						s := before[:offset] + broken + after[:70*random.IntN(2)]
						checkWriting(t, s)
						checkReading(t, []byte(s+`"`+after))
					}
					// A kernel may count its vectors from the first byte that is not ASCII.
					s := "é" + before[:10+random.IntN(5)] + broken + after[:random.IntN(20)]
					checkWriting(t, s)
					checkReading(t, []byte(s+`"`))
				}
			}
		}
	})
}

func TestUnquoteIsFullOnlyWhenTheNextCharacterDoesNotFit(t *testing.T) {
	memory := testenv.Guarded(t, 1024)
	testenv.EachKernel(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(5, 6))
		for range testenv.Rounds(200) {
			src := append(testenv.Mutated(random, []byte(testenv.RandomContent(random, 50))), `"`+strings.Repeat(" ", 70)...)
			want, end := stdUnquote(src)
			for room := 0; end >= 0 && room <= len(want); room++ {
				dst := memory[len(memory)-room:]
				read, written, status := Unquote(dst, src)
				_, next := utf8.DecodeRuneInString(want[written:])
				rest, _, _ := AppendUnquoted(nil, src[read:])
				switch {
				case room == len(want) && status == Done && read == end && string(dst) == want:
				case status == Full && written+next > room && string(dst[:written])+string(rest) == want:
				default:
					t.Fatalf("%q into %d bytes: read %d, wrote %q, status %d", src, room, read, dst[:written], status)
				}
			}
		}
	})
}

func TestNothingOutsideTheSlicesIsTouched(t *testing.T) {
	input, output := testenv.Guarded(t, 1024), testenv.Guarded(t, 4096)
	testenv.EachKernel(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(7, 8))
		for range testenv.Rounds(40) {
			content := testenv.RandomContent(random, 150)
			for n := range 150 {
				for _, src := range [][]byte{input[:n], input[len(input)-n:]} {
					copy(src, content)
					checkReading(t, src)
					want := stdQuote(t, string(src), true)
					room := n + random.IntN(len(want)-n+2*QuoteRoom)
					for _, dst := range [][]byte{output[:0:room], output[len(output)-room:][:0]} {
						if got := AppendQuoted(dst, layout.String(src), true); string(got) != want {
							t.Fatalf("%q with room for %d: got %q, want %q", src, room, got, want)
						}
					}
					if n > 0 {
						src[n-1] = '"'
						checkReading(t, src)
					}
				}
			}
		}
	})
}

func TestBuffersGrowByNeed(t *testing.T) {
	long := strings.Repeat("x", 4*kernel.MaxRun)
	testenv.EachKernel(t, func(t *testing.T) {
		if out, _, _ := AppendUnquoted(nil, []byte(`short\n"`+long)); cap(out) > 64 {
			t.Errorf("a short string took %d bytes", cap(out))
		}
		if out := AppendQuoted(nil, "\x00"+long, true); cap(out) > 3*len(long)/2 {
			t.Errorf("%d bytes took %d", len(out), cap(out))
		}
	})
}

func TestBuffersGrowInFewSteps(t *testing.T) {
	escapes := strings.Repeat("<", 1<<20)
	testenv.EachKernel(t, func(t *testing.T) {
		many := testenv.Allocations(1, func() {
			for out := []byte{}; len(out) < 4<<20; {
				out = AppendQuoted(out, "a string of some length", true)
			}
		})
		if one := testenv.Allocations(1, func() { AppendQuoted(nil, escapes, true) }); many > 22 || one > 10 {
			t.Errorf("%v allocations for many strings, and %v for one of escapes", many, one)
		}
	})
}

func TestHotHelpersInline(t *testing.T) {
	testenv.Inlines(t, "Special", "Stops", "IsHex", "IsShortEscape", "htmlSpecial", "stretchEnd")
}
