package json_test

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv/random"
)

// readLines describes what Lines yields.
func readLines[T any](r io.Reader, opts json.LineOptions) (got []string) {
	for v, err := range json.Lines[T](r, opts) {
		line, isLineError := errors.AsType[*json.LineError](err)
		syntax, isSyntax := errors.AsType[*json.SyntaxError](err)
		switch {
		case isSyntax:
			got = append(got, fmt.Sprintf("line %d @%d", line.Line, syntax.Offset))
		case isLineError:
			got = append(got, fmt.Sprint("line ", line.Line))
		case err != nil:
			got = append(got, err.Error())
		default:
			got = append(got, fmt.Sprint(v))
		}
	}
	return got
}

func TestLinesAsPeopleSaveThem(t *testing.T) {
	s := random.New(6)
	for round := range 30 {
		var text strings.Builder
		var want []string
		for number := range s.IntN(1 << (round % 14)) {
			text.WriteString(random.Pick(s, "", "", "", "", " \t", "\ufeff"))
			switch value := strings.Repeat("v", s.IntN(20)); s.IntN(20) {
			case 0:
			case 1:
				want = append(want, fmt.Sprintf("line %d @%d", number+1, text.Len()+len(`"a" x`)))
				text.WriteString(`"a" x`)
			case 2:
				want = append(want, fmt.Sprint("line ", number+1))
				text.WriteString(`[1]`)
			default:
				if s.OneIn(2000) {
					value = strings.Repeat("long", 30000)
				}
				want = append(want, value)
				text.WriteString(`"` + value + `"`)
			}
			text.WriteString(random.Pick(s, "\n", "\r\n"))
		}
		input := strings.TrimRight(text.String(), random.Pick(s, "", "\r\n"))
		eachCutting(s, input, func(r io.Reader, _ []byte) {
			workers := s.IntN(5)
			if got := readLines[string](r, json.LineOptions{Workers: workers}); !slices.Equal(got, want) {
				t.Fatalf("round %d, %d workers:\n got %.300q\nwant %.300q", round, workers, got, want)
			}
		})
	}
}

func TestLinesEndsWithTheCause(t *testing.T) {
	for _, workers := range []int{1, 3} {
		for _, c := range []struct {
			source io.Reader
			want   []string
		}{
			{&random.Reader{Text: "[1]\n[2]\n[3]\n", Err: errRead, ErrAt: 11, Eager: true}, []string{"[1]", "[2]", errRead.Error()}},
			{strings.NewReader("[1]\n[2"), []string{"[1]", "line 2 @6"}},
			{strings.NewReader("\xff\xfe1\x00\n\x002\x00\n\x00"), []string{"json: the input is UTF-16 or UTF-32; JSON Lines is UTF-8"}},
			{strings.NewReader("\x00junk\n1\n"), []string{"line 1 @1", "1"}},
			{iotest.ErrReader(&json.LineError{Line: 7, Err: errRead}), []string{"line 7: " + errRead.Error()}},
		} {
			if got := readLines[any](c.source, json.LineOptions{Workers: workers}); !slices.Equal(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		}
	}
}

func TestLineErrorHasTheText(t *testing.T) {
	long := "?" + strings.Repeat("é", 1<<19)
	text := "\ufeff{bad\r\n1\n \"text\" \n" + long + "\n[1 /* c */"
	want := []string{"{bad", ` "text" `, long[:1<<20-1], "[1 /* c */"}
	for _, opts := range []json.LineOptions{{}, {Workers: 3, API: json.New(json.Config{Relaxed: true, Errors: json.ErrorsAll})}} {
		var got []string
		for _, err := range json.Lines[int](strings.NewReader(text), opts) {
			if bad, ok := errors.AsType[*json.LineError](err); ok {
				got = append(got, bad.Text)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %.20q", got)
		}
	}
	err := first(json.Lines[int](strings.NewReader(long), json.LineOptions{API: json.New(json.Config{MaxValueSize: 100})}))
	if bad, ok := errors.AsType[*json.LineError](err); !ok || len(bad.Text) < 100 || !strings.HasPrefix(long, bad.Text+"é") {
		t.Errorf("beyond the limit: got %.100v", err)
	}
}

func TestLineErrorNamesItsLineOnce(t *testing.T) {
	for _, mode := range []json.ErrorMode{json.ErrorsStandard, json.ErrorsPlaced, json.ErrorsAll} {
		err := first(json.Lines[int](strings.NewReader("\ntrue"), json.LineOptions{API: json.New(json.Config{Errors: mode})}))
		if text := fmt.Sprint(err); !strings.HasPrefix(text, "line 2") || strings.Count(text, "line") != 1 {
			t.Errorf("got %v", err)
		}
	}
}

func TestSecondRangeResumes(t *testing.T) {
	const count = 30000
	var lines strings.Builder
	for i := range count {
		fmt.Fprintln(&lines, i)
	}
	text := lines.String()
	array := `{"k":[` + strings.Join(strings.Fields(text), ",") + `]}`
	for name, numbers := range map[string]iter.Seq2[int, error]{
		"Lines":    json.Lines[int](strings.NewReader(text), json.LineOptions{}),
		"workers":  json.Lines[int](strings.NewReader(text), json.LineOptions{Workers: 3}),
		"Values":   json.Values[int](json.NewDecoder(strings.NewReader(text))),
		"Elements": json.Elements[int](json.NewDecoder(strings.NewReader(array)), "k"),
	} {
		want := 0
		for _, last := range []int{0, 1, 700, 20000, count} {
			for got, err := range numbers {
				if got != want || err != nil {
					t.Fatalf("%s: got %d, %v, want %d", name, got, err, want)
				}
				want++
				if got == last {
					break
				}
			}
		}
		if want != count {
			t.Errorf("%s: got %d values", name, want)
		}
	}
}

type explosive struct{}

func (*explosive) UnmarshalJSON(data []byte) error {
	switch string(data) {
	case `"panic"`:
		panic(errRead)
	case `"exit"`:
		runtime.Goexit()
	}
	return nil
}

// A bubble of package synctest fails if one of its goroutines outlives it.
func TestLeavingLinesStopsEveryGoroutine(t *testing.T) {
	many := strings.Repeat("1\n", 50000)
	for last, want := range map[string]string{`"break"`: "50000 <nil>", `"panic"`: "50000 " + errRead.Error(), `"exit"`: "<nil>"} {
		synctest.Test(t, func(t *testing.T) {
			ended := make(chan string)
			go func() {
				count := 0
				defer func() { ended <- fmt.Sprint(count, recover()) }()
				for _, err := range json.Lines[explosive](strings.NewReader(many+last+"\n"+many), json.LineOptions{Workers: 4}) {
					if count == 50000 || err != nil {
						break
					}
					count++
				}
				if last != `"break"` {
					t.Errorf("%s: the loop ended as usual", last)
				}
			}()
			got := <-ended
			if last == `"exit"` { // the looping goroutine decodes too, and so may end before it has yielded all earlier lines
				_, got, _ = strings.Cut(got, " ")
			}
			if got != want {
				t.Errorf("%s: got %s, want %s", last, got, want)
			}
		})
	}
}
