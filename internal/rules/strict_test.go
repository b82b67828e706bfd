package rules

import (
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/scan"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/random"
)

var (
	stringOrBrace = regexp.MustCompile(`"(?:[^"\\]|\\.)*"(\s*:)?|[{}]`)
	escape        = regexp.MustCompile(`(?i)\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)|\\.`)
)

// refusalByModel is the oracle. It returns the offset and the cause of the first refusal in a valid text.
func refusalByModel(r *Rules, text string) (int64, error) {
	var open []map[string]bool
	for _, at := range stringOrBrace.FindAllStringSubmatchIndex(text, -1) {
		token, isName := text[at[0]:at[1]], at[2] >= 0
		switch token {
		case "{":
			open = append(open, map[string]bool{})
			continue
		case "}":
			open = open[:len(open)-1]
			continue
		}
		isValid := utf8.ValidString(token)
		for _, match := range escape.FindAllStringSubmatch(token, -1) {
			isValid = isValid && match[1] == ""
		}
		if !isValid && r.Has(options.RejectInvalidUTF8) {
			return int64(at[0]), fault.ErrInvalidUTF8
		}
		if isName && r.Has(options.RejectDuplicateNames) {
			var name string
			if err := json.Unmarshal([]byte(text[at[0]:at[2]]), &name); err != nil {
				return 0, err
			}
			if open[len(open)-1][name] {
				return int64(at[0]), fault.ErrDuplicateName
			}
			open[len(open)-1][name] = true
		}
	}
	return 0, nil
}

// trickyText returns a valid text with many names that are alike, and some strings that are no Unicode.
func trickyText(s random.Source, depth int) string {
	quoted := func() string {
		content := strings.Repeat(random.Pick(s, "a", "é"), random.Pick(s, 0, 0, 0, 22, 127, 255))
		for range s.IntN(3) {
			content += random.Pick(s, "a", `\u0061`, "🙂", `\ud83d\ude42`, `\\`, `\"`, "}", ":", "[", "\ufffd", `\\ud800`)
			if s.OneIn(12) {
				content += random.Pick(s, "\xff", "\xf0\x9f", `\ud83d`, `\ude42`, `\ud83d\n`, "\xed\xa0\x80")
			}
		}
		return `"` + content + `"`
	}
	kind := s.IntN(5)
	if depth == 0 || kind == 0 {
		return random.Pick(s, quoted(), "-1.5E+3", "false", "null")
	}
	children := make([]string, s.IntN(5))
	for i := range children {
		children[i] = trickyText(s, depth-1)
		if kind > 1 {
			children[i] = quoted() + random.Pick(s, ":", " :\n        ") + children[i]
		}
	}
	if kind > 1 {
		return "{" + strings.Join(children, ", ") + "}"
	}
	return "[" + strings.Join(children, ",") + "]"
}

func TestCheckerAgreesWithAModelHoweverTheTextIsCut(t *testing.T) {
	var c Checker
	outcomes := map[error]int{}
	for seed := range uint64(testenv.Rounds(3000)) {
		s := random.New(seed)
		var r Rules
		r.Set(options.RejectDuplicateNames, seed%3 != 0)
		r.Set(options.RejectInvalidUTF8, seed%3 != 1)
		text := []byte(trickyText(s, 3))
		wantOffset, want := refusalByModel(&r, string(text))
		outcomes[want]++

		const base = 1000
		c.Reset(&r, base)
		var got *fault.Placed
		for end, step := 0, random.Pick(s, 1, 5, 40, 1<<20); got == nil && end < len(text); {
			end = min(end+1+s.IntN(step), len(text))
			if got = c.Feed(text[c.Offset()-base : end]); got == nil && base+int64(end)-c.Offset() > int64(MaxCut) {
				t.Fatalf("%q: the piece up to %d was read only up to %d", text, end, c.Offset()-base)
			}
		}
		if (got == nil) != (want == nil) || got != nil && (!errors.Is(got, want) || got.Offset != base+wantOffset) {
			t.Fatalf("%q: got %v, want %v at %d", text, got, want, base+wantOffset)
		}
		padded := append(slices.Clone(text), strings.Repeat(`,"a":}`, s.IntN(30))...)
		if err, end := c.Check(&r, text), c.Skip(&r, padded, 0, r.Depth()); !errors.Is(err, want) || (end == len(text)) != (want == nil) {
			t.Fatalf("%q: Check gives %v and Skip %d, want %v", padded, err, end, want)
		}
		padded[s.IntN(len(text))] = random.Pick[byte](s, '"', '{', '}', ']', ':', ',', '\\', 0)
		maxDepth := s.IntN(5)
		if end := c.Skip(&r, padded, 0, maxDepth); end >= 0 && end != scan.Value(padded, 0, maxDepth) {
			t.Fatalf("%q: Skip to depth %d gives %d", padded, maxDepth, end)
		}
	}
	if len(outcomes) != 3 {
		t.Errorf("the outcomes are %v", outcomes)
	}
}

func TestMaxValueSizeBoundsTheNamesOfOpenObjects(t *testing.T) {
	var r Rules
	r.Set(options.RejectDuplicateNames, true)
	r.MaxValueSize = 10
	for text, want := range map[string]error{
		`[{"abcdefgh":0},{"abcdefgh":0},{"":"a value is not kept"}]`: nil,
		`{"abcdefgh":{"abcdefgh":0}}`:                                fault.ErrLimit,
		`{"` + strings.Repeat("é", 500) + `":0}`:                     fault.ErrLimit,
	} {
		if err := r.Check([]byte(text)); !errors.Is(err, want) {
			t.Errorf("%.40s: got %v", text, err)
		}
	}
}

// A glance hashes a name in the kernel's list or in Go, by its distance from the end of the text.
func TestGlanceHashesEqualNamesAlike(t *testing.T) {
	var g glancer
	for length := range 2 * shortString {
		for _, name := range []string{strings.Repeat("n", length), strings.Repeat("n", length) + "é"} {
			for _, blanks := range []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 30, 60, 140} {
				object := func(second string) []byte {
					return []byte(`{"` + name + `":{"` + name + `":0},"` + second + `":0}` + strings.Repeat(" ", blanks))
				}
				if g.atValid(object(name)) || !g.atValid(object("x"+name)) {
					t.Fatalf("a glance is wrong about %s or %s", object(name), object("x"+name))
				}
			}
		}
	}
}

func TestGlanceAcceptsOnlyEscapesThatAreNeeded(t *testing.T) {
	var g glancer
	for names, want := range map[[2]string]bool{
		{`k:{\"a\"}`, `k:{\"b\"}`}: true, {`\\u0061`, `a`}: true, {`\\/`, `\n`}: true, {`\"`, `\\`}: true,
		{`k:{\"a\"}`, `k:{\"a\"}`}: false, {`\"`, `\u0022`}: false, {`\"/`, `\"\/`}: false, {`\\\u0061`, `\\a`}: false,
	} {
		for blanks := range 150 {
			space := strings.Repeat(" ", blanks)
			object := `{"x":"\t",` + space + `"` + names[0] + `":"\/","` + names[1] + `":0}` + space
			if g.atValid([]byte(object)) != want {
				t.Fatalf("a glance at %s does not give %v", object, want)
			}
		}
	}
}

func TestDuplicatesAreFoundBeyondTheBoundsOfAGlance(t *testing.T) {
	var r Rules
	r.Set(options.RejectDuplicateNames, true)
	var wide strings.Builder
	for i := range mostHashedNames {
		wide.WriteString(`"` + strconv.Itoa(i) + `":0,`)
	}
	for before, after := range map[string]string{
		"{" + wide.String():                            "}",
		strings.Repeat(`{"a":`, mostHashedDepth) + "{": strings.Repeat("}", mostHashedDepth+1),
	} {
		for members, want := range map[string]error{`"a":0,"b":0`: nil, `"a":0,"a":0`: fault.ErrDuplicateName} {
			if err := new(Checker).Check(&r, []byte(before+members+after)); !errors.Is(err, want) {
				t.Errorf("%.20s…%s: got %v, want %v", before, members, err, want)
			}
		}
	}
}
