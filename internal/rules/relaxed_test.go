package rules

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/random"
)

// blankedByModel is the oracle. It goes byte by byte, and also returns the offsets after the lines that end inside a /* comment.
func blankedByModel(text string) (blanked string, hiddenLines []int64) {
	data := []byte(text)
	if strings.HasPrefix(text, ByteOrderMark) {
		copy(data, "   ")
	}
	comma, afterValue := -1, false
	blankUpTo := func(i, end int) int {
		for ; i < end; i++ {
			if data[i] != '\n' {
				data[i] = ' '
			}
		}
		return end - 1
	}
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case strings.HasPrefix(text[i:], "//"):
			end := i + strings.IndexAny(text[i:]+"\n", "\r\n\v\f\u0085\u2028\u2029")
			if end < len(text) && text[end] == '\r' {
				end++
			}
			i = blankUpTo(i, end)
		case strings.HasPrefix(text[i:], "/*"):
			content, _, closed := strings.Cut(text[i+2:], "*/")
			for j := range len(content) {
				if content[j] == '\n' {
					hiddenLines = append(hiddenLines, int64(i+2+j+1))
				}
			}
			if !closed {
				blankUpTo(i+1, len(data))
				return string(data), append(hiddenLines, int64(len(data)))
			}
			i = blankUpTo(i, i+len(content)+len("/**/"))
		case c == '/':
			comma = -1
		case strings.IndexByte(" \t\r\n", c) < 0:
			if comma >= 0 && (c == ']' || c == '}') {
				data[comma] = ' '
			}
			if comma = -1; c == ',' && afterValue {
				comma = i
			}
			afterValue = strings.IndexByte(",:[{", c) < 0
			for inside := c == '"'; inside && i+1 < len(data); inside = data[i] != '\n' && inside {
				i++
				if data[i] == '\\' && i+1 < len(data) {
					i++
				} else if data[i] == '"' {
					inside = false
				}
			}
		}
	}
	return string(data), hiddenLines
}

// checkStream compares the reader with the model, for reads that end at the given offsets.
func checkStream(t *testing.T, text, want string, wantHidden []int64, cuts []int, room int) {
	t.Helper()
	var pieces []io.Reader
	for start := 0; start < len(text); {
		end := len(text)
		if len(cuts) > 0 {
			end, cuts = cuts[0], cuts[1:]
		}
		pieces, start = append(pieces, strings.NewReader(text[start:end])), end
	}
	var hidden []int64
	var got []byte
	r := plainRelaxedReader(io.MultiReader(pieces...), func(next int64) { hidden = append(hidden, next) })
	for buf := make([]byte, room); ; {
		n, err := r.Read(buf)
		if got = append(got, buf[:n]...); err != nil {
			break
		}
		clear(buf)
	}
	if string(got) != want || !slices.Equal(hidden, wantHidden) {
		t.Fatalf("%.600q in %d pieces:\n got %.600q, %.50d\nwant %.600q, %.50d", text, len(pieces), got, hidden, want, wantHidden)
	}
}

func checkBytes(t *testing.T, text, want string) {
	t.Helper()
	data := []byte(text)
	if got := Relax(data); string(got) != want || string(data) != text {
		t.Fatalf("%.600q:\n got %.600q\nwant %.600q", text, got, want)
	}
}

func TestBlankingEveryShortTextInEveryCut(t *testing.T) {
	const alphabet = "/*\"\\,]\n1"
	longest := 5
	if testing.Short() {
		longest = 4
	}
	var visit func(text string)
	visit = func(text string) {
		want, hidden := blankedByModel(text)
		checkBytes(t, text, want)
		for set := range 1 << max(len(text)-1, 0) {
			var cuts []int
			for i := range len(text) {
				if set>>i&1 != 0 {
					cuts = append(cuts, i+1)
				}
			}
			if b := newBlanker(); blankedInPieces(&b, text, cuts) != want {
				checkStream(t, text, want, hidden, cuts, minDirectRead)
				t.Fatalf("%q is wrong when cut at %d", text, cuts)
			}
		}
		for i := 0; i < len(alphabet) && len(text) < longest; i++ {
			visit(text + alphabet[i:i+1])
		}
	}
	visit("")
}

func blankedInPieces(b *blanker, text string, cuts []int) string {
	data, from := []byte(text), 0
	for _, end := range append(cuts, len(text)) {
		if end < len(text) {
			end = path.WholeCharacters(data[:end])
		}
		b.blank(data[:end], from)
		from = end
	}
	b.keepUndecided(data)
	return string(data)
}

// randomText returns JSON or nothing, with fragments put into it that matter to a blanker.
func randomText(s random.Source, fragments int) string {
	all := []string{
		"/", "//", "/*", "*/", "*", "/**/", `"`, `\`, `\"`, `\\`, `\u00e9`, ",", ",]", ", }", ",\n]", "]", "}", "[", "{", ":", "1", "\n", "\r", "\t", "\x00", "é",
		"\v", "\u0085", "\u2028", "// \u2029", "// \u2014\u00a9\xe2\x80", ByteOrderMark, `"http://a/*,]"`, "// note\n", strings.Repeat(" ", s.IntN(40)), strings.Repeat("a", s.IntN(300)), strings.Repeat(`\n`, s.IntN(80)),
	}
	s.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	chosen := all[:1+s.IntN(len(all))]
	rest := random.Pick(s, "", s.JSON(3), string(testenv.RandomJSON(s.Rand)))
	var text strings.Builder
	for range fragments {
		n := s.IntN(len(rest) + 1)
		text.WriteString(rest[:n] + random.Pick(s, chosen...))
		rest = rest[n:]
	}
	return text.String() + rest
}

func TestBlankingAgreesWithTheModel(t *testing.T) {
	testenv.EachKernel(t, func(t *testing.T) {
		s := random.New(1)
		for round := range testenv.Rounds(2000) {
			text := randomText(s, s.IntN(1<<s.IntN(8)))
			for round%100 == 0 && len(text) < 3*pieceSize {
				text += randomText(s, s.IntN(100)) + "*/\n0"
			}
			want, hidden := blankedByModel(text)
			checkBytes(t, text, want)
			var cuts []int
			for at, most := 0, 1<<s.IntN(16); at < len(text); at += 1 + s.IntN(most) {
				cuts = append(cuts, at)
			}
			checkStream(t, text, want, hidden, cuts, random.Pick(s, 1, 100, minDirectRead, 2*pieceSize))
			for cut := 0; len(text) < 200 && cut < len(text); cut++ {
				if b := newBlanker(); !strings.HasPrefix(text, ByteOrderMark) && blankedInPieces(&b, text, []int{cut}) != want {
					t.Fatalf("%q is wrong when cut at %d", text, cut)
				}
			}
		}
	})
}

func TestBlankingStaysInsideItsText(t *testing.T) {
	testenv.EachKernel(t, func(t *testing.T) {
		s, memory := random.New(2), testenv.Guarded(t, pieceSize)
		for range testenv.Rounds(300) {
			text := randomText(s, s.IntN(10))
			text = strings.TrimPrefix(text[:min(len(text), s.IntN(400))], ByteOrderMark[:1])
			want, _ := blankedByModel(text)
			for _, data := range [][]byte{memory[:len(text)], memory[len(memory)-len(text):]} {
				copy(data, text)
				b := newBlanker()
				b.keepUndecided(b.blank(data, 0))
				if string(data) != want {
					t.Fatalf("%q:\n got %q\nwant %q", text, data, want)
				}
			}
		}
	})
}

func TestByteOrderMarkInEveryCut(t *testing.T) {
	for _, text := range []string{ByteOrderMark + "[1,]", ByteOrderMark[:2] + "1", ByteOrderMark[:2]} {
		want, _ := blankedByModel(text)
		for _, cuts := range [][]int{nil, {1}, {2}, {1, 2}} {
			checkStream(t, text, want, nil, cuts, 1)
			checkStream(t, text, want, nil, cuts, minDirectRead)
		}
	}
}

func TestCommaIsMovedBehindBlanksThatFillTheBuffer(t *testing.T) {
	filler := "/*" + strings.Repeat("]", 3*pieceSize) + "*/"
	for end, want := range map[string]string{"2]": "[1,2]", "]": "[1]"} {
		text := "[1," + filler + end
		got, err := io.ReadAll(plainRelaxedReader(strings.NewReader(text), func(int64) {}))
		if compact := bytes.ReplaceAll(got, []byte(" "), nil); string(compact) != want || len(got) != len(text) || err != nil {
			t.Errorf("got %q in %d bytes, and %v", compact, len(got), err)
		}
	}
}

func TestPlainJSONIsNotCopied(t *testing.T) {
	testenv.SkipUnderRace(t)
	data, buf := []byte(`{"url": "http://a/*,]", "list": [1, 2]} `), make([]byte, 4096)
	if got := Relax(data); &got[0] != &data[0] || testenv.Allocations(5, func() { Relax(data) }) != 0 {
		t.Error("Relax has made a copy")
	}
	r := relaxedReader{source: bytes.NewReader(data), blanker: newBlanker()}
	n, err := r.Read(buf)
	if _, end := r.Read(buf); n != len(data) || err != nil || !errors.Is(end, io.EOF) || cap(r.buf) != 0 {
		t.Errorf("the reader gives %d bytes, %v, %v, and has a buffer of %d bytes", n, err, end, cap(r.buf))
	}
}

func BenchmarkRelax(b *testing.B) {
	for _, c := range []struct{ name, head, unit string }{
		{"plain", "[", `{"id":12345,"name":"some text","tags":["a","b"]},`},
		{"one comment", "/**/[", `{"id":12345,"name":"some text","tags":["a","b"]},`},
		{"slashes in strings", "/**/[", `"http://a/b/c//d/*e",`},
		{"escapes", "/**/[", `"\u00e9\/\"",`},
		{"comment on every line", "[", "  12345, // a note on this line\n"},
		{"carriage returns", "[", "  12345, // a note on this line\r"},
		{"trailing commas", "[", `{"a":[1,2,],},`},
	} {
		data := []byte(c.head + strings.Repeat(c.unit, 1<<20/len(c.unit)) + "0]")
		b.Run(c.name, func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				Relax(data)
			}
		})
		b.Run(c.name+" streamed", func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				if n, err := io.Copy(io.Discard, plainRelaxedReader(bytes.NewReader(data), func(int64) {})); n != int64(len(data)) {
					b.Fatal(n, err)
				}
			}
		})
	}
}

// plainRelaxedReader is RelaxedReader for callers that know nothing of ErrEndOfNumber.
func plainRelaxedReader(source io.Reader, onHiddenLine func(next int64)) io.Reader {
	return withoutEndOfNumber{RelaxedReader(source, onHiddenLine)}
}

type withoutEndOfNumber struct{ io.Reader }

func (r withoutEndOfNumber) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if err == ErrEndOfNumber {
		return r.Read(p)
	}
	return n, err
}
