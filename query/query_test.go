package query_test

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/query"
)

func TestLookupsMatchByParentAndTakeTheLastName(t *testing.T) {
	for _, c := range []struct{ data, path, want string }{
		{`{"A":{"x":1},"B":{"C":2}}`, "A.C", ""},
		{`{"x":"\"a\":1","y":{"a":2},"a":3}`, "a", "3"},
		{`{"a":1,"a":2}`, "a", "2"},
		{`{"a":{},"a":{"b":2}}`, "a.b", "2"},
		{`{"a":{"b":1},"\u0061":{}}`, "a.b", ""},
		{`{"$":1,"$schema":2}`, "$schema", "2"},
		{`{"\u0061\/":1}`, "a/", "1"},
		{`{"\\n":1,"\n":2}`, `\n`, "1"},
		{`{"\n":1}`, `\n`, ""},
		{"{\"\xff\":1}", "\ufffd", "1"},
		{`{"A":1}`, "a", ""},
		{`{"0":[7]}`, "[0][0]", "7"},
		{`[7]`, `["0"]`, ""},
		{`[7]`, "99999999999999999999", ""},
		{` 7 `, ".", "7"},
	} {
		raw, err := query.Raw([]byte(c.data), c.path)
		many, manyErr := query.Many([]byte(c.data), c.path, "none", c.path)
		if string(raw) != c.want || cap(raw) != len(raw) || errors.Is(err, json.ErrNotFound) != (c.want == "") ||
			manyErr != nil || !reflect.DeepEqual(many, [][]byte{raw, nil, raw}) {
			t.Errorf("%q in %s: Raw %q, %v; Many %q, %v; want %q", c.path, c.data, raw, err, many, manyErr, c.want)
		}
	}
}

func TestSkimChecksOnlyWhatItReturns(t *testing.T) {
	for data, valid := range map[string]bool{
		`{"x":[tru,01],"a":1,"y":`: true,
		`{"a":12`:                  false, `{"a":01}`: false, `{"a":1x}`: false, `{"a":1]`: false, `{"a":}`: false,
		`{"a":[1,]}`: false, `{"x":[1,"]`: false, `{"x":1]`: false, `{a:1}`: false, `{"a" 1}`: false, ``: false,
	} {
		_, err := query.Skim([]byte(data), "a")
		if _, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax == valid {
			t.Errorf("Skim of %s gives %v", data, err)
		}
		_, rawErr := query.Raw([]byte(data), "a")
		_, getErr := query.Get[int]([]byte(data), "a")
		_, manyErr := query.Many([]byte(data), "a")
		for _, err := range []error{rawErr, getErr, manyErr} {
			if _, isSyntax := errors.AsType[*json.SyntaxError](err); !isSyntax {
				t.Errorf("%s gives %v", data, err)
			}
		}
	}
}

func TestErrorsNameTheStep(t *testing.T) {
	data := []byte(`{"items":[{"id":"x"}]}`)
	for path, want := range map[string]string{
		"items.3.id": `json: not found: no "3" for "items.3" of the path "items.3.id"`,
		"items.0.id": `json: cannot unmarshal string into Go value of type int, at the path "items.0.id"`,
		"items..id":  `json: bad path "items..id" at offset 6`,
	} {
		if _, err := query.Get[int](data, path); !strings.HasPrefix(errorText(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestEachStopsAtTheCallersError(t *testing.T) {
	stop, calls := errors.New("stop"), 0
	err := query.Each([]byte(`[1,2,3]`), "", func([]byte) error { calls++; return stop })
	if !errors.Is(err, stop) || calls != 1 {
		t.Errorf("got %v after %d calls", err, calls)
	}
}

func TestEachWithGetDoesNotAllocate(t *testing.T) {
	data, sum := []byte(`{"items":[{"id":1},{"id":2}]}`), 0
	allocations := testenv.Allocations(10, func() {
		sum = 0
		err := query.Each(data, "items", func(item []byte) error {
			id, err := query.Get[int](item, "id")
			sum += id
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	})
	if allocations != 0 || sum != 3 {
		t.Errorf("%v allocations for a sum of %d", allocations, sum)
	}
}

func TestSetKeepsAllOtherBytes(t *testing.T) {
	for _, c := range []struct{ data, path, want string }{
		{` { "a" : 1.0 , "b" : "\u0041" } `, "a", ` { "a" : 9 , "b" : "\u0041" } `},
		{"{\n \"a\": 1\n}", "b.0.c", "{\n \"a\": 1,\n \"b\": {\n  \"0\": {\n   \"c\": 9\n  }\n }\n}"},
		{`{ }`, `["\"."]`, `{ "\".": 9 }`},
		{`{"a":null}`, "a.b", `{"a":{"b":9}}`},
		{`[1]`, "1", `[1,9]`},
		{`[]`, "/-/a", `[{"a":9}]`},
		{` 1 `, "", ` 9 `},
		{`{"a":1,"b":2,"\u0061":3}`, "a", `{"b":2,"\u0061":9}`},
		{`{"a":{"b":1},"a":{}}`, "a.b", `{"a":{},"a":{"b":9}}`},
		{`{"tags":null}`, "tags.-", `{"tags":[9]}`},
		{`{}`, "rows[0].id", `{"rows":[{"id":9}]}`},
		{`{"@app/*": 1}`, "@app/*", `{"@app/*": 9}`},
		{`{"a":{"b":1},"a":2}`, "a.b", ""},
		{`[1]`, "2", ""},
	} {
		if got, err := query.Set([]byte(c.data), c.path, 9); string(got) != c.want || errors.Is(err, json.ErrNotFound) != (c.want == "") {
			t.Errorf("Set(%s, %s) = %s, %v; want %s", c.data, c.path, got, err, c.want)
		}
	}
	if got, err := query.Set([]byte(`{}`), "a", math.NaN()); got != nil || err == nil {
		t.Errorf("NaN is set as %s", got)
	}
}

func TestDeleteKeepsAllOtherBytes(t *testing.T) {
	for _, c := range []struct{ data, path, want string }{
		{`[ 1 , 2 , 3 ]`, "0", `[ 2 , 3 ]`},
		{`[ 1 , 2 , 3 ]`, "1", `[ 1 , 3 ]`},
		{`[ 1 , 2 , 3 ]`, "2", `[ 1 , 2 ]`},
		{`[ 1 ]`, "0", `[ ]`},
		{`{"a":1,"a":2}`, "a", `{}`},
		{`{"a":1,"a":2,"b":3,"a":4,"c":5,"a":6,"a":7}`, "a", `{"b":3,"c":5}`},
		{`{"a":1,"a":{"b":2},"a":{},"a":{"c":3,"b":4}}`, "a.b", `{"a":1,"a":{},"a":{},"a":{"c":3}}`},
	} {
		if got, err := query.Delete([]byte(c.data), c.path); string(got) != c.want || err != nil {
			t.Errorf("Delete(%s, %s) = %s, %v; want %s", c.data, c.path, got, err, c.want)
		}
	}
}

func TestEndlessNestingIsAnError(t *testing.T) {
	data, path := []byte(strings.Repeat("[", 1<<20)), strings.Repeat(".0", 1<<19)
	_, rawErr := query.Raw(data, path)
	_, manyErr := query.Many(data, path)
	_, setErr := query.Delete(data, path)
	_, skimErr := query.Skim(data, path)
	for _, err := range []error{rawErr, manyErr, setErr, skimErr} {
		if _, ok := errors.AsType[*json.SyntaxError](err); !ok {
			t.Errorf("got %.100v", err)
		}
	}
}

func TestNamesOfEveryLengthArePassedAndChecked(t *testing.T) {
	checkNamesOfEveryLength(t, query.Raw)
	checkNamesOfEveryLength(t, query.Skim)
}

func checkNamesOfEveryLength(t *testing.T, find func([]byte, string) ([]byte, error)) {
	for size := range 20 {
		name := strings.Repeat("n", size)
		data := []byte(`{"` + name + `":1,"` + name + `z":2}`)
		if got, err := find(data, name+"z"); string(got) != "2" {
			t.Errorf("%s: got %s, %v", data, got, err)
		}
		for end := range data {
			if got, err := find(data[:end:end], name+"z"); err == nil {
				t.Errorf("%s: got %s", data[:end], got)
			}
		}
		for _, fault := range []string{`"`, `",`, `\x":`, "\n\":"} {
			broken := `{"` + name + fault + `1,"a name that gives room":0,"z":2}`
			if got, err := find([]byte(broken), "z"); err == nil || errors.Is(err, json.ErrNotFound) {
				t.Errorf("%q: got %s, %v", broken, got, err)
			}
		}
	}
}

// Each treats the first elements, and those near the end of the input, in ways of their own.
func TestEachChecksArraysOfEveryLengthBeforeItCalls(t *testing.T) {
	testenv.EachKernel(t, func(t *testing.T) {
		var want []string
		for n := range 40 {
			text := `{"a":[0],"a":[ ` + strings.Join(want, " , ") + ` ]}`
			var got []string
			collect := func(element []byte) error { got = append(got, string(element)); return nil }
			if err := query.Each([]byte(text), "a", collect); err != nil || !slices.Equal(got, want) {
				t.Fatalf("%s gives %q, %v", text, got, err)
			}
			for i := range text {
				damaged := []byte(text[:i] + "\x01" + text[i+1:])
				got = nil
				if err := query.Each(damaged, "a", collect); err == nil || got != nil {
					t.Fatalf("%q gives %q, %v", damaged, got, err)
				}
			}
			want = append(want, []string{`{"id": 1}`, `-1.5e3`, `"]"`, `[[], {}]`, `null`, `7`}[n%6])
		}
	})
}

func TestEachAllowsTheDepthThatDecodingDoes(t *testing.T) {
	for _, depth := range []int{63, 10000, 10001} {
		data := []byte(strings.Repeat("[", depth) + strings.Repeat("]", depth))
		for _, path := range []string{"", strings.Repeat(".0", depth-2), strings.Repeat(".0", depth-1)} {
			if err := query.Each(data, path, func([]byte) error { return nil }); (err == nil) != (depth <= 10000) {
				t.Errorf("%d levels and %d steps: %v", depth, len(path)/2, err)
			}
		}
	}
}
