package json_test

import (
	stdjson "encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/random"
)

// trace describes all that a loop yields: a value, or the kind of an error.
func trace[T any](all iter.Seq2[T, error]) string {
	var got []string
	for v, err := range all {
		mismatch, isMismatch := errors.AsType[*json.UnmarshalTypeError](err)
		_, isSyntax := errors.AsType[*json.SyntaxError](err)
		switch {
		case isMismatch:
			got = append(got, "no:"+mismatch.Value)
		case isSyntax:
			got = append(got, "syntax")
		case errors.Is(err, json.ErrNotFound):
			got = append(got, "missing")
		case errors.Is(err, json.ErrBadPath):
			got = append(got, "bad")
		case err != nil:
			got = append(got, err.Error())
		default:
			got = append(got, fmt.Sprint(v))
		}
	}
	return strings.Join(got, " ")
}

// eachSetting calls f with Decoders for text under the settings that change how a stream is read.
func eachSetting(text string, f func(*json.Decoder)) {
	for _, config := range []json.Config{
		{},
		{Relaxed: true, Errors: json.ErrorsAll},
		{RejectDuplicateNames: true, RejectInvalidUTF8: true, MaxValueSize: 100, MaxDepth: 9, Errors: json.ErrorsPlaced},
	} {
		api := json.New(config)
		eachCutting(random.New(1), text, func(r io.Reader, buf []byte) { f(api.NewDecoderBuffer(r, buf)) })
	}
}

func TestElementsOfEachBranch(t *testing.T) {
	for _, c := range []struct{ path, text, want string }{
		{".p[].i", `{"p":[{"i":[1,2],"x":[9]},{"i":[]},{"i":null},{},7,null,{"x":0,"i":[3]}],"i":[9]}`, "1 2 3"},
		{".p[].i", `{"p":{"a":{"i":[1]},"i":[9],"b":{"i":[2]}}}`, "1 2"},
		{"[]", `[[1],[],[2,3]]`, "1 2 3"},
		{".[][]", `[[[1],[2]],{"a":[3]},null,[]]`, "1 2 3"},
		{"[][1]", `[[[9],[1],[9]],[[9]],[0,[2]]]`, "1 2"},
		{".p[].i", `{"p":[]}`, ""},
		{".p[].i", `{"p":null}`, ""},
		{"[].a[].b", `[{"a":[]},{}]`, ""},
		{".p[].i", `{"q":[]}`, "missing"},
		{".p[].typo", `{"p":[{"i":[1]},{"i":[2]}]}`, "missing"},
		{".p[].i", `{"p":"text"}`, "no:string"},
		{".p[].i", `{"p":[{"i":[1]},{"i":{"a":9}},{"i":["x",2]}]}`, "1 no:object no:string 2"},
		{"[][]", `[true,[[1]]]`, "no:bool 1"},
		{"/[]", `{"[]":[1],"a":[9]}`, "1"},
		{`["[]"]`, `{"[]":[1],"a":[9]}`, "1"},
	} {
		eachSetting(c.text+` "next"`, func(dec *json.Decoder) {
			got := trace(json.Elements[int](dec, c.path))
			if rest := trace(json.Values[string](dec)); got != c.want || rest != "next" {
				t.Fatalf("%s in %s: got %q and then %q, want %q", c.path, c.text, got, rest, c.want)
			}
		})
	}
	if err := json.NewDecoder(strings.NewReader(`[1]`)).Find("[]"); !errors.Is(err, json.ErrBadPath) {
		t.Errorf("Find: got %v", err)
	}
}

func TestMembers(t *testing.T) {
	for _, c := range []struct{ path, text, want string }{
		{"", `{"b" : 1, "":2, "\u00e9\n":3}`, "{b 1} { 2} {é\n 3}"},
		{".k", `{"x":{"a":9},"k":{"a":"1","b":2},"y":0}`, "no:string {b 2}"},
		{"[].k", `[{"k":{"a":1}},{"k":[9]},{"k":{}},{"k":{"a":2}}]`, "{a 1} no:array {a 2}"},
		{".k", `{"k":null}`, ""},
		{".k", `{"k":[1]}`, "no:array"},
		{".k", `{}`, "missing"},
		{"[]k", `{}`, "bad"},
		{"", ` `, "EOF"},
		{"", `{"a":1,}x`, "{a 1} syntax"},
		{"", `{"a":1,"b"}`, "{a 1} syntax"},
		{"", `{"a":1,2:3}`, "{a 1} syntax"},
		{"", `{"a":1,"b":2`, "{a 1} unexpected EOF"},
		{"[]", `[{"a":1},{"b":2} ?`, "{a 1} {b 2} syntax"},
		{"[].k", `[{"k":{"a":1},"x":01}]`, "{a 1} syntax"},
	} {
		eachCutting(random.New(2), c.text, func(r io.Reader, buf []byte) {
			if got := trace(json.Members[int](json.NewDecoderBuffer(r, buf), c.path)); got != c.want {
				t.Fatalf("%s in %s: got %q, want %q", c.path, c.text, got, c.want)
			}
		})
	}
}

func TestMembersAgreeWithEncodingJSON(t *testing.T) {
	s := random.New(7)
	for range testenv.Rounds(30) {
		text := `{"a\ud83d":` + longText(s) + ",\"\xff\":" + longText(s) + `,"` + strings.Repeat("n", s.IntN(5000)) + `":` + longText(s) + `}`
		var want map[string]stdjson.RawMessage
		if err := stdjson.Unmarshal([]byte(text), &want); err != nil {
			t.Fatal(err)
		}
		eachCutting(s, text, func(r io.Reader, buf []byte) {
			members, err := collect(json.Members[json.RawMessage](json.NewDecoderBuffer(r, buf), ""))
			got := map[string]json.RawMessage{}
			for _, m := range members {
				got[m.Name] = m.Value
			}
			if err != nil || !maps.EqualFunc(got, want, func(a, b json.RawMessage) bool { return reflect.DeepEqual(a, b) }) {
				t.Fatalf("%q: got %s, %v", text, got, err)
			}
		})
	}
}

func TestMembersFollowTheSettings(t *testing.T) {
	strict := json.Config{RejectDuplicateNames: true, RejectInvalidUTF8: true, MaxValueSize: 50, Errors: json.ErrorsPlaced}
	for _, c := range []struct {
		config     json.Config
		text, want string
	}{
		{json.Config{}, `[{"a":1,"a":2}]`, "a a"},
		{json.Config{Relaxed: true}, "\ufeff[{/* x */\"a\"/**/:// y\n1,},{\"b\":2,},]", "a b"},
		{strict, `[{"a":1},{"a":2,"\u0061":3}]`, "a a (1:17 .1.a)"},
		{strict, "[{\"a\":1,\n\"\xff\":2}]", "a (2:1 .0.\ufffd)"},
		{strict, `[{"` + strings.Repeat("n", 60) + `":1}]`, "(1:3 .0." + strings.Repeat("n", 60) + ")"},
		{strict, "[{\"a\":\n true,\"b\":1},\n7,{\"c\":2}]", "a(2:2 .0.a) b (3:1 .1) c"},
		{json.Config{Errors: json.ErrorsAll}, `[{"a":"x","b":1,"c":?}]`, "a(1:7 .0.a) b c(1:21 .0.c)"},
	} {
		var got []string
		for m, err := range json.Members[int](json.New(c.config).NewDecoder(strings.NewReader(c.text)), "[]") {
			if placed, ok := errors.AsType[*json.PositionError](err); ok {
				m.Name += fmt.Sprintf("(%d:%d %s)", placed.Line, placed.Column, placed.Path)
			} else if err != nil {
				t.Errorf("%s: %v", c.text, err)
			}
			got = append(got, m.Name)
		}
		if got := strings.Join(got, " "); got != c.want {
			t.Errorf("%s: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestMembersResumeAfterEveryBreak(t *testing.T) {
	eachSetting(`[{"k":{"a":1,"b":2}},{"k":3},{"k":{"c":4}}] [{"k":{"d":5}}]`, func(dec *json.Decoder) {
		members, got := json.Members[int](dec, "[].k"), ""
		for range 6 { // The fifth loop meets the end of the first value.
			for m, err := range members {
				got += fmt.Sprint(m, err != nil, " ")
				break
			}
		}
		if want := "{a 1} false {b 2} false { 0} true {c 4} false {d 5} false "; got != want {
			t.Fatalf("got %q", got)
		}
	})
}

func TestMembersResumeAfterAnErrorOfTheReader(t *testing.T) {
	const text = `{"ab" : [1], "cd" : [2]}`
	for cut := 1; cut < len(text); cut++ {
		r := io.MultiReader(iotest.TimeoutReader(strings.NewReader(text[:cut])), strings.NewReader(text[cut:]))
		members := json.Members[[]int](json.NewDecoder(r), "")
		before, timeout := collect(members)
		after, err := collect(members)
		if got := fmt.Sprint(append(before, after...)); got != "[{ab [1]} {cd [2]}]" || !errors.Is(timeout, iotest.ErrTimeout) || err != nil {
			t.Errorf("cut at %d: got %s, %v, %v", cut, got, timeout, err)
		}
	}
}

func TestMembersRefuseAValueWhoseNameWasTaken(t *testing.T) {
	dec := json.NewDecoder(strings.NewReader(`{"a":"1","b":"2"}`))
	members := json.Members[string](dec, "")
	if err := errors.Join(first(members), dec.Skip()); err != nil {
		t.Fatal(err)
	}
	if got, err := collect(members); got != nil || err == nil {
		t.Errorf("got %v, %v", got, err)
	}
}
