package path

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for path, want := range map[string]string{
		``:                       `[]`,
		`.`:                      `[]`,
		`.users.0.name`:          `[{users -1 6} {0 0 8} {name -1 13}]`,
		`users[10].a b`:          `[{users -1 5} {10 10 9} {a b -1 13}]`,
		`[0].[1]["2"]`:           `[{0 0 3} {1 1 7} {2 -1 12}]`,
		`["odd.\u006bey\"]"].01`: `[{odd.key"] -1 19} {01 -1 22}]`,
		`[""].-1./`:              `[{ -1 4} {-1 -1 7} {/ -1 9}]`,
		`$schema.$`:              `[{$schema -1 7} {$ -1 9}]`,
		`.$`:                     `[{$ -1 2}]`,
		"a\xff":                  "[{a\ufffd -1 2}]",
		`/`:                      `[{ -1 1}]`,
		`/a~1b/~01/0/a.b/`:       `[{a/b -1 5} {~1 -1 9} {0 0 11} {a.b -1 15} { -1 16}]`,
		`99999999999999999999`:   fmt.Sprintf(`[{99999999999999999999 %d 20}]`, math.MaxInt),
	} {
		steps, err := Parse(nil, path)
		var got []string
		for _, step := range steps {
			got = append(got, fmt.Sprintf("{%s %d %d}", step.Name, step.Index, step.End))
		}
		if err != nil || fmt.Sprint(got) != want {
			t.Errorf("%s: got %v, %v, want %s", path, got, err, want)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for _, path := range []string{`..`, `a.`, `a..b`, `[`, `[]`, `[a]`, `[-1]`, `[01]`, `[0`, `[0]a`, `["a"`, `["a]`, `['a']`, `["\x"]`, `/~`, `/~2`, `$`, `$.a`, `$[0]`} {
		if steps, err := Parse(nil, path); !errors.Is(err, ErrBadPath) {
			t.Errorf("%s: got %v, %v", path, steps, err)
		}
	}
}

func TestParseEach(t *testing.T) {
	for path, want := range map[string]string{
		`.`:              ``,
		`[]`:             `*`,
		`.[]`:            `*`,
		`.pages[].items`: `<pages>*<items>`,
		`a.[][][0]`:      `<a>**<0>`,
		`["[]"]`:         `<[]>`,
		`/[]/a[]`:        `<[]><a[]>`,
	} {
		steps, err := ParseEach(nil, path)
		got := ""
		for _, step := range steps {
			if step.IsEach() {
				got += "*"
			} else {
				got += "<" + step.Name + ">"
			}
		}
		if err != nil || got != want {
			t.Errorf("%s: got %s, %v, want %s", path, got, err, want)
		}
	}
	for _, path := range []string{`[]a`, `[].`, `..[]`, `[ ]`, `[]]`, `[[]]`, `[][`} {
		if steps, err := ParseEach(nil, path); !errors.Is(err, ErrBadPath) {
			t.Errorf("%s: got %v, %v", path, steps, err)
		}
	}
}

func TestFormatIsReadBack(t *testing.T) {
	want := []string{"/", "items", "3", "", "a.b", "[0]", `"`, `\`, "\n", "é"}
	steps, err := Parse(nil, Format(want))
	if err != nil || !slices.EqualFunc(steps, want, func(s Step, name string) bool { return s.Name == name }) {
		t.Errorf("%s: got %v, %v", Format(want), steps, err)
	}
}

func TestWhatAStepBuilds(t *testing.T) {
	for path, want := range map[string]bool{`-`: true, `/-`: true, `[0]`: true, `0`: false, `/0`: false, `["-"]`: false, `["0"]`: false} {
		if step, err := Next(path, 0); err != nil || step.MakesArray() != want {
			t.Errorf("%s: MakesArray is not %t, %v", path, want, err)
		}
	}
}

func TestCheckCreate(t *testing.T) {
	for _, c := range []struct {
		path    string
		missing int
		level   int // The object at this level has the member "a.b".
		want    string
	}{
		{`a.b`, 0, 0, `["a.b"]`}, {`.a.b.c`, 0, 0, `["a.b"]`}, {`a.b`, 1, 0, `["a.b"]`}, {`x[0].a.b`, 2, 2, `["a.b"]`},
		{`a.b.c`, 2, 0, ``}, {`a["b"]`, 0, 0, ``}, {`/a/b`, 0, 0, ``}, {`a.bc`, 0, 0, ``}, {`x.a.b`, 1, 0, ``},
		{`x.*.y`, 1, 0, `["*"]`}, {`x.#`, 0, 0, `["#"]`}, {`x\.y`, 0, 0, `["x\\"]`}, {`."x"`, 0, 0, `["\"x\""]`},
		{`*.y`, 1, 0, ``}, {`["*"]`, 0, 0, ``}, {`/*`, 0, 0, ``}, {`#id`, 0, 0, ``}, {`$schema`, 0, 0, ``},
	} {
		steps, err := Parse(nil, c.path)
		if err != nil {
			t.Fatal(err)
		}
		err = CheckCreate(c.path, steps, c.missing, func(level int, name string) bool { return level == c.level && name == "a.b" })
		if (err != nil) != (c.want != "") || err != nil && (!errors.Is(err, ErrBadPath) || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%s from step %d: got %v, want %s", c.path, c.missing, err, c.want)
		}
	}
}
