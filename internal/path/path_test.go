package path

import (
	"errors"
	"fmt"
	"math"
	"slices"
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
		`/`:                      `[{ -1 1}]`,
		`/a~1b/~01/0/a.b/`:       `[{a/b -1 5} {~1 -1 9} {0 0 11} {a.b -1 15} { -1 16}]`,
		`99999999999999999999`:   fmt.Sprintf(`[{99999999999999999999 %d 20}]`, math.MaxInt),
	} {
		if steps, err := Parse(nil, path); err != nil || fmt.Sprint(steps) != want {
			t.Errorf("%s: got %v, %v, want %s", path, steps, err, want)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for _, path := range []string{`..`, `a.`, `a..b`, `[`, `[]`, `[a]`, `[-1]`, `[01]`, `[0`, `[0]a`, `["a"`, `["a]`, `['a']`, `["\x"]`, `/~`, `/~2`} {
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
