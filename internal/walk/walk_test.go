package walk

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/json/internal/fault"
	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/rules"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/pathmodel"
	"github.com/briskjson/json/internal/test/testenv/random"
)

func parse(t testing.TB, texts ...string) (paths [][]path.Step) {
	t.Helper()
	for _, where := range texts {
		steps, err := path.ParseEach(nil, where)
		if err != nil {
			t.Fatal(err)
		}
		paths = append(paths, steps)
	}
	return paths
}

// eachCase runs test on documents, each with its decoded value and a few paths that have steps.
func eachCase(t *testing.T, forks bool, test func(text []byte, whole any, drawn []pathmodel.Path, paths [][]path.Step)) {
	s := random.New(3)
	for range testenv.Rounds(3000) {
		text := bytes.TrimSpace(pathmodel.Document(s))
		whole, _ := pathmodel.Decode(text)
		var drawn []pathmodel.Path
		var paths [][]path.Step
		for range 1 + s.IntN(5) {
			if p := pathmodel.Draw(s, whole, forks); len(p.Steps) > 0 {
				drawn, paths = append(drawn, p), append(paths, parse(t, p.Text)...)
			}
		}
		test(text, whole, drawn, paths)
	}
}

func TestPickerTakesEveryBranch(t *testing.T) {
	var p Picker
	eachCase(t, true, func(text []byte, _ any, drawn []pathmodel.Path, paths [][]path.Step) {
		p.Reset(paths)
		if end := p.Check(slices.Concat(text, []byte(" ]")), 0); end != len(text) {
			t.Fatalf("%s ends at %d", text, end)
		}
		for i, one := range drawn {
			got := pathmodel.Branches{Missing: p.Misses(i)}
			for value, fits := range p.Branches(i) {
				if fits {
					got.Values = append(got.Values, value)
				} else {
					got.Refusals++
				}
			}
			if want := one.FindAll(text); !reflect.DeepEqual(got, want) {
				t.Fatalf("%q in %s gives %+v, want %+v", one.Text, text, got, want)
			}
		}
	})
}

func TestPickerFindsTheSameInTextAndInAStream(t *testing.T) {
	var p Picker
	eachCase(t, false, func(text []byte, _ any, drawn []pathmodel.Path, paths [][]path.Step) {
		p.Reset(append(paths, []path.Step{path.Element(0)}, []path.Step{path.Member("0")}))
		var want [][]byte
		for _, one := range append(drawn, pathmodel.Path{Steps: []pathmodel.Step{{Name: "0"}}}) {
			want = append(want, append(one.FindAll(text).Values, nil)[0])
		}
		want = append(want, nil)
		if text[0] == '{' {
			slices.Reverse(want[len(drawn):])
		}
		p.Check(text, 0)
		if !reflect.DeepEqual(p.Values, want) {
			t.Fatalf("%v in %s: Check gives %q, want %q", drawn, text, p.Values, want)
		}
		d := newDecoder(bytes.NewReader(text))
		if err := p.From(d); err != nil || d.Depth() != 0 || !reflect.DeepEqual(p.Values, want) {
			t.Fatalf("%v in %s: From gives %q, %v; want %q", drawn, text, p.Values, err, want)
		}
	})
}

func TestSpliceDeletesAtSeveralPaths(t *testing.T) {
	var s Splice
	eachCase(t, true, func(text []byte, whole any, drawn []pathmodel.Path, paths [][]path.Step) {
		s.Delete(paths)
		out, err := s.Apply(nil, text, text, nil)
		if got, _ := pathmodel.Decode(out); err != nil || !json.Valid(out) || !reflect.DeepEqual(got, pathmodel.Without(whole, drawn...)) {
			t.Fatalf("%v in %s gives %s, %v", drawn, text, out, err)
		}
	})
}

func TestSpliceSets(t *testing.T) {
	for _, c := range []struct {
		text, path, want string
		err              error
	}{
		{`{"a":[{"b":1},{},null]}`, "a[].b", `{"a":[{"b":9},{"b":9},{"b":9}]}`, nil},
		{`{"x":1,"x":2}`, "[]", `{"x":9,"x":9}`, nil},
		{`{"a":[1,2],"a":[3]}`, "a[]", `{"a":[],"a":[9]}`, nil},
		{`[{"a":null},{},{"a":[]}]`, "[].a[].b", `[{"a":null},{},{"a":[]}]`, nil},
		{"{\n  \"a\": 1, // one\n}", "b", "{\n  \"a\": 1, // one\n  \"b\": 9,\n}", nil},
		{`[{},1]`, "[].b", ``, path.ErrNotFound},
		{`{"a":1}`, "a[]", ``, path.ErrNotFound},
		{`[{"a":{},"a.b":1}]`, "[].a.b", ``, path.ErrBadPath},
		{`{"\ud800":1,"\ud801":2}`, "\uFFFD", ``, fault.ErrDuplicateName},
	} {
		var s Splice
		if err := s.Set(c.path, parse(t, c.path)[0], []byte("9"), false); err != nil {
			t.Fatal(err)
		}
		if got, err := s.Apply(nil, []byte(c.text), rules.Relax([]byte(c.text)), nil); string(got) != c.want || !errors.Is(err, c.err) {
			t.Errorf("%s in %s gives %s, %v; want %s, %v", c.path, c.text, got, err, c.want, c.err)
		}
	}
}

func TestReusedPickersAndSplicesDoNotAllocate(t *testing.T) {
	text := []byte(`{"\u0069d": 1, "items": [{"a": 1, "b": 2}, {"b": 3}], "id": 2}`)
	var set, remove Splice
	if err := set.Set("items[].a", parse(t, "items[].a")[0], []byte("9"), false); err != nil {
		t.Fatal(err)
	}
	remove.Delete(parse(t, "id", "items[].b"))
	var out []byte
	apply := func() {
		out, _ = set.Apply(out[:0], text, text, nil)
		out, _ = remove.Apply(out, text, text, nil)
	}
	apply()
	if n := testenv.Allocations(5, apply); n != 0 || !bytes.HasSuffix(out, []byte(`{"items": [{"a": 1}, {}]}`)) {
		t.Errorf("%v allocations for %s", n, out)
	}
}

// Each level hides a copy of all that is below it, which a search that backs up would read again and again.
func TestHiddenMembersAreVisitedOnce(t *testing.T) {
	const depth = 2000
	text := []byte(strings.Repeat(`{"a":`, depth) + "1" + strings.Repeat(`,"a":{}}`, depth))
	var p Picker
	p.Reset(parse(t, strings.Repeat(".a", depth)))
	if end := p.Check(text, 0); end != len(text) || p.StepsTaken(0) != 1 || len(p.sites) != 2*depth+1 {
		t.Errorf("%d steps are taken with %d sites", p.StepsTaken(0), len(p.sites))
	}
}

func BenchmarkPicker(b *testing.B) {
	record := fmt.Appendf(nil, `{"id":123456,"time":"2026-03-04T05:06:07Z","level":"info","user":{"id":77,"name":"Ann Lee","email":"ann@example.com"},`+
		`"price":901234.5,"tags":["a","bc","def"],"msg":"GET /v1/parcels?page=2 done in a while","status":200,"ok":true}%200s`, "")
	var p Picker
	p.Reset(parse(b, "id", "time", "user.name", "price"))
	for b.Loop() {
		b.SetBytes(int64(p.Check(record, 0)))
	}
}
