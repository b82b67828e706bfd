package input

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv"
)

// skipBad returns the good text without blanks, and the line of each fault, the last with "!" if it ended the reading.
func skipBad(t *testing.T, file io.Reader) (good, faults string) {
	t.Helper()
	var lines []string
	r, err := NewReader(file, Options{MaxSize: 1 << 30, OnBadLine: func(f *json.PositionError) { lines = append(lines, fmt.Sprint(f.Line)) }})
	if err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(r)
	if f, ok := errors.AsType[*json.PositionError](err); ok {
		lines = append(lines, fmt.Sprint(f.Line, "!"))
	} else if err != nil {
		t.Fatal(err)
	}
	return strings.Join(strings.Fields(string(text)), ""), strings.Join(lines, " ")
}

func TestLinesAreToldFromDocuments(t *testing.T) {
	for _, c := range []struct{ name, text, good, faults string }{
		{"bad first line", `{"a":x}|{"b":2}`, `{"b":2}`, "1"},
		{"cut first line", `{"a":1|{"b":2}`, `{"b":2}`, "1"},
		{"cut after a comma", `{"a":1,|{"b":2}`, `{"b":2}`, "1"},
		{"cut after a colon", `{"a":|{"b":2}|{"c":3}`, `{"b":2}{"c":3}`, "1"},
		{"cut after a brace", `{|{"b":2}|{"c":3}`, `{"b":2}{"c":3}`, "1"},
		{"cut before the last line", `{}|{"a":[|{"b":2}|`, `{}{"b":2}`, "2"},
		{"cut many times", `{}|[|[1,|{"a":|[2]|[3`, `{}[2]`, "2 3 4 6"},
		{"all bad", `{'a':1}|{'a':2}|{'a':3}`, ``, "1 2 3"},
		{"scalars", `1|2x|"a"|tru|null`, `1"a"null`, "2 4"},
		{"text between", `start|12:00 up|{}||  {"a":1}|[INFO] x|[]`, `{}{"a":1}[]`, "1 2 6"},
		{"indented lines", `  {"a":1}|  {"a":|  {"a":3}|  {"a":4}`, `{"a":1}{"a":3}{"a":4}`, "2"},
		{"two records run together", `{}|{"a":{"b":1}|{"a":1}{"b":2}`, `{}{"a":1}{"b":2}`, "2"},
		{"line break in a string", `{}|{"a":"x|y"}|[]`, `{}[]`, "2 3"},
		{"invalid UTF-8", "[\"\xe9\"]|[1]|[\"\xe2\x82", `[1]`, "1 3"},
		{"spread value in a log", `{}|got {|  "a": [|    "x"|  ]|}|[]`, `{}[]`, "2"},
		{"broken spread value among lines", `{}|{|  "a": x,|  "b": [|    {"c":1}|  ]|}|[|  1|]`, `{}[1]`, "3"},
		{"cut spread value among lines", `{}|{|  "b": [|    1|{"c":1}`, `{}{"c":1}`, "4"},
		{"flat array among lines", `{}|[|{"a":x},|{"a":2}|]|[]`, `{}{"a":2}[]`, "2 3 5"},
		{"stack trace", `{"id":1}|Traceback:|{"id":2}|  File "x"|{"id":3}`, `{"id":1}{"id":2}{"id":3}`, "2 4"},
		{"stack trace first", `Traceback:|  File "x":|  {"id":1}|  File "y"`, `{"id":1}`, "1 4"},
		{"stack trace after a cut first line", `{"a":"x|Traceback:|{"id":1}|  File "y"`, `{"id":1}`, "1 2 4"},
		{"indented after a tag", `{}|[WARN] got:|  {"id":1}`, `{}{"id":1}`, "2"},
		{"indented after a broken value", `{}|{|  "a": x|}|  {"id":1}`, `{}{"id":1}`, "3"},
		{"indented after a cut line and text", `{}|{"a":|oops|  {"id":1}`, `{}{"id":1}`, "2 3"},
		{"indented inside a cut line", `{}|{"a":"x|  {"c":1}|{"id":1}`, `{}{"id":1}`, "2"},
		{"indented inside a value after text", `{}|got:|  [|    {"c":1}|  ]|  {"id":1}`, `{}{"id":1}`, "2"},
		{"text inside a broken value", `{}|{|  "a": "x|y",|  "b": [|    {"c":1}|  ]|}|[]`, `{}[]`, "3"},
		{"indented lines with a cut end", `  {"a":1}|  {"a":|  {"a":3}`, `{"a":1}{"a":3}`, "2"},
		{"scalars in a stack trace", `{}|locals:|  42|  [1]|{}`, `{}{}`, "2"},
		{"zero byte first", "\x00{\"id\":1}|{\"id\":2}", `{"id":2}`, "1"},
		{"zero byte on its own line", "\x00|{\"id\":2}", `{"id":2}`, "1"},
		{"zero byte before a string", "\x00\"a\"|{\"id\":2}", `{"id":2}`, "1"},
		{"zero byte second", "x\x00|{\"id\":2}", `{"id":2}`, "1"},
		{"three zero bytes first", "\x00\x00\x00{}|{\"id\":2}", `{"id":2}`, "1"},
		{"document without its head, with an object", `  1,|  {"c":1}|]`, ``, "1!"},
		{"document", `{|  "a": x,|  "b": [|    {"c":1}|  ]|}`, ``, "2!"},
		{"document with a bad first line", `{ a|  "b": [|    1|  ]|}`, ``, "1!"},
		{"document after a comment", `// c|{|  "b": [|    1|  ]|}`, ``, "1!"},
		{"flat document", `{"items":[|{"a":x},|{"a":2}|]}`, ``, "2!"},
		{"flat document without a comma", `{"items":[|{"a":1},|{"a":2}|{"a":3}|]}`, ``, "4!"},
		{"flat array without commas", `[|{"a":1}|{"a":2}|{"a":3}|]`, ``, "3!"},
		{"flat array cut short", `[{"a":1},|{"a":2}`, ``, "2!"},
		{"commas first", `[ {"a":x}|, [|1|]|]`, ``, "1!"},
		{"two lines", `{"a":1,|"b":x}`, ``, "2!"},
		{"document without its head", `  "a": [|    1|  ]|}`, ``, "1!"},
		{"many documents", `{|  "a": 1|}|{|  "a": [|    x,|    2|  ]|}|{|  "a": 3|}`, `{"a":1}`, "6!"},
	} {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			text := strings.ReplaceAll(c.text, "|", lineEnd)
			for _, file := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
				if good, faults := skipBad(t, file); good != c.good || faults != c.faults {
					t.Errorf("%s: got %s and faults %q, want %s and %q", c.name, good, faults, c.good, c.faults)
				}
			}
		}
	}
}

func TestObjectLinesSurviveAnyTextAroundThem(t *testing.T) {
	prose := []string{"Traceback:", `  File "x", line 3`, "\tat main(a.go:1)", "[INFO] got:", "a, b,", "got {", `"a": [`, "}", "],", ", x", "\x00", ""}
	cut := []string{`{"a":"x`, `{"a":x,`, `[1,x`, `{x`}
	random := rand.New(rand.NewPCG(5, 5))
	for range testenv.Rounds(3000) {
		text, want, afterCut := "{}\n", "{}", false
		for id := range 10 {
			switch record := fmt.Sprintf(`{"id":%d}`, id); random.IntN(5) {
			case 0:
				text, afterCut = text+cut[random.IntN(len(cut))]+"\n", true
			case 1, 2:
				text += prose[random.IntN(len(prose))] + "\n"
			default:
				if !afterCut {
					text += strings.Repeat(" ", random.IntN(3))
				}
				text, want, afterCut = text+record+"\n", want+record, false
			}
		}
		if good, faults := skipBad(t, &randomReads{[]byte(text), random, 30}); good != want || strings.HasSuffix(faults, "!") {
			t.Fatalf("got %s and faults %q in\n%s", good, faults, text)
		}
	}
}

func TestObjectLineAfterTextIsNotHeldBack(t *testing.T) {
	for _, before := range []string{"Error:\n", "{}\nError:\n", "{}\nError:\n  at x,\n  ", "Error:\n  at x\n", "\x00\n", "{}\n{\"a\":x,\n"} {
		rest := strings.NewReader("more")
		r, _ := NewReader(io.MultiReader(strings.NewReader(before+"{\"id\":1}\n"), rest), Options{MaxSize: 100, OnBadLine: func(*json.PositionError) {}})
		for value, err := range r.Each(100) {
			if err != nil || string(value) == `{"id":1}` {
				break
			}
		}
		if rest.Len() == 0 {
			t.Errorf("after %q the record waited for more input", before)
		}
	}
}

func TestEachOfManyOpenLinesIsOneFault(t *testing.T) {
	good, faults := skipBad(t, strings.NewReader("{}\n"+strings.Repeat("{\"a\":[\n", 30000)+"[1]\n[2]\n"))
	if n := len(strings.Fields(faults)); good != "{}[1][2]" || n != 30000 {
		t.Errorf("got %s and %d faults", good, n)
	}
}

func TestLongLinesOfADocumentAreNoRecords(t *testing.T) {
	long := `{"a":"` + strings.Repeat("x", reach) + `"`
	if good, faults := skipBad(t, strings.NewReader("{\"items\":[\n{x"+long+"},\n{}\n]}")); good != "" || faults != "2!" {
		t.Errorf("got %.20s and faults %q", good, faults)
	}
	if good, faults := skipBad(t, strings.NewReader("[1]\n[x"+long+long+"\n[2]\n"+long+"\n[3]")); good != "[1][2][3]" || faults != "2 4" {
		t.Errorf("got %.20s and faults %q", good, faults)
	}
}

// randomReads cuts its text into pieces of up to most bytes.
type randomReads struct {
	text   []byte
	random *rand.Rand
	most   int
}

func (r *randomReads) Read(p []byte) (int, error) {
	if len(r.text) == 0 {
		return 0, io.EOF
	}
	n := copy(p, r.text[:min(len(r.text), 1+r.random.IntN(r.most))])
	r.text = r.text[n:]
	return n, nil
}

func compactValue(random *rand.Rand) []byte {
	var value bytes.Buffer
	_ = stdjson.Compact(&value, testenv.RandomJSON(random))
	return value.Bytes()
}

func TestEveryCutLineIsFoundAndEveryOtherKept(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		var text, good []byte
		var faults []string
		for line := 1; line <= 12; line++ {
			value := slices.Concat([]byte(`{"v":`), compactValue(random), []byte("}"))
			if random.IntN(3) == 0 && (line < 3 || line > 4) {
				value, faults = value[:1+random.IntN(len(value)-1)], append(faults, fmt.Sprint(line))
			} else {
				good = append(good, value...)
			}
			text = append(append(text, value...), '\n')
		}
		gotGood, gotFaults := skipBad(t, &randomReads{text, random, 300})
		if gotGood != strings.Join(strings.Fields(string(good)), "") || gotFaults != strings.Join(faults, " ") {
			t.Fatalf("faults %q, want %q in\n%s", gotFaults, faults, text)
		}
	}
}

func TestBrokenDocumentHasOneFaultAndNoRecords(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 1500 {
		var document bytes.Buffer
		_ = stdjson.Indent(&document, slices.Concat([]byte(`{"v":`), compactValue(random), []byte("}")), "", "  ")
		text := slices.Concat([]byte("{\n"), testenv.Mutated(random, document.Bytes()[2:]))
		if stdjson.NewDecoder(bytes.NewReader(text)).Decode(new(stdjson.RawMessage)) == nil {
			continue
		}
		if good, faults := skipBad(t, bytes.NewReader(text)); good != "" || strings.Contains(faults, " ") {
			t.Fatalf("got %s and faults %q in\n%s", good, faults, text)
		}
	}
}

func TestPlacesAreThoseOfExplainThoughTheInputIsGone(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for round := range 600 {
		text := []byte("[")
		for range 1 + round%40 {
			text = append(append(text, compactValue(random)...), ',')
		}
		if round%300 == 7 {
			text = slices.Concat([]byte("[\n"), bytes.Repeat(append(text[1:], "1,\"é\",\n"...), 3*reach/2/len(text)))
		}
		text = slices.Concat(text, []byte(`{"k\u0065y":`), compactValue(random))
		cut := len(text) - random.IntN(min(len(text), 200))
		text = append(text[:cut:cut], "\x01 and more"...)
		want, _ := errors.AsType[*json.PositionError](json.Explain(text, json.Unmarshal(text, new(json.RawMessage))))
		if !utf8.Valid(text) || strings.Count(want.Path, ".") > 20 {
			continue
		}
		r, _ := NewReader(&randomReads{text, random, 1 + len(text)/(1+round%30)}, Options{})
		got, _ := errors.AsType[*json.PositionError](r.Check())
		if got.Line != want.Line || got.Column != want.Column || got.Path != want.Path && !strings.Contains(got.Path, "…") ||
			DetailOf(got).After != "\x01 and more" || !bytes.HasSuffix(text[:cut], []byte(DetailOf(got).Before)) {
			t.Fatalf("got %+v, want %v", got, want)
		}
	}
}

func TestValidPrefixEndsAtTheFirstWrongByte(t *testing.T) {
	for before := range 70 {
		for _, wrong := range []string{"\x80", "\xe9 ", "\xed\xa0\x80", "\xc0\xaf", "\xf4\x90\x80\x80"} {
			for _, good := range []string{strings.Repeat("x", before), "é" + strings.Repeat("x", before) + "\ufffd😀"} {
				text := good + wrong + strings.Repeat("y", before%40)
				if got := validPrefix([]byte(text)); got != len(good) || validPrefix([]byte(good)) != len(good) {
					t.Errorf("%q: got %d", text, got)
				}
			}
		}
	}
}

// readEach joins the values of r, and fails unless each comes on its own.
func readEach(r *Reader, limit int) (all []byte, err error) {
	for value, err := range r.Each(limit) {
		if err == nil && value == nil {
			value, err = io.ReadAll(r)
		}
		if err != nil {
			return all, err
		}
		if !stdjson.Valid(value) {
			return append(all, "not one value"...), nil
		}
		all = append(all, value...)
	}
	return all, nil
}

func TestAnyBytesGiveValidTextHoweverTheyAreCut(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	pieces := []string{"\n", "\n", "\n", " ", "{", "}", "[", "]", ",", ":", `"`, `"a"`, `{"a":1}`, "1", "0", "tru", "e", "\\", "\xe9", "é", "\ufeff", "/", "\r\n",
		`"` + strings.Repeat("x", 600) + `"`, strings.Repeat(" ", 600)}
	for range 2500 {
		var text []byte
		for range random.IntN(14) {
			text = append(text, pieces[random.IntN(len(pieces))]...)
		}
		good, faults := skipBad(t, bytes.NewReader(text))
		if g, f := skipBad(t, &randomReads{text, random, 40}); g != good || f != faults {
			t.Fatalf("%q gives %q, %q at once and %q, %q in pieces", text, good, faults, g, f)
		}
		r, _ := NewReader(&randomReads{text, random, 40}, Options{MaxSize: 1 << 20, Relaxed: random.IntN(2) == 0, OnBadLine: func(*json.PositionError) {}})
		passed, _ := io.ReadAll(r)
		for d := stdjson.NewDecoder(bytes.NewReader(passed)); ; {
			if err := d.Decode(new(stdjson.RawMessage)); err == io.EOF {
				break
			} else if err != nil {
				t.Fatalf("%q passes as %q", text, passed)
			}
		}
		for _, onBadLine := range []func(*json.PositionError){nil, func(*json.PositionError) {}} {
			options := Options{MaxSize: 1 << 20, OnBadLine: onBadLine}
			r, _ = NewReader(bytes.NewReader(text), options)
			want, wantErr := io.ReadAll(r)
			r, _ = NewReader(&randomReads{text, random, 40}, options)
			got, gotErr := readEach(r, random.IntN(9))
			if g, w := bytes.Join(bytes.Fields(got), nil), bytes.Join(bytes.Fields(want), nil); (gotErr == nil) != (wantErr == nil) ||
				!bytes.HasPrefix(w, g) || gotErr == nil && len(g) != len(w) {
				t.Fatalf("%q gives %q, %v by values and %q, %v at once", text, got, gotErr, want, wantErr)
			}
		}
		var checked []string
		r, _ = NewReader(&randomReads{text, random, 40}, Options{OnBadLine: func(f *json.PositionError) { checked = append(checked, fmt.Sprint(f.Line)) }})
		if f, ok := errors.AsType[*json.PositionError](r.Check()); ok {
			checked = append(checked, fmt.Sprint(f.Line, "!"))
		}
		if strings.Join(checked, " ") != faults {
			t.Fatalf("%q has the faults %q when checked and %q when read", text, checked, faults)
		}
	}
}
