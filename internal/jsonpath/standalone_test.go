package jsonpath_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/jsonpath"
)

// inputsOf returns the parts of v that f asks for.
func inputsOf(f *jsonpath.Filter, v json.Value) (texts []*[]byte) {
	for _, in := range f.Inputs {
		at := v
		for _, step := range in.Steps {
			if step.Index < 0 {
				at = at.Field(step.Name)
			} else {
				at = at.Index(step.Index)
			}
		}
		texts = append(texts, new(at.Raw()))
	}
	return texts
}

func TestStandaloneFilterAgreesWithTheSameFilterInAQuery(t *testing.T) {
	literals := []string{
		`0`, `-0`, `1`, `-1`, `1.0`, `10e-1`, `1.5`, `500`, `5E2`, `9223372036854775807`, `9223372036854775808`, `1e400`,
		`-1e400`, `1e-400`, `0.1`, `0.10000000000000000001`, `1e308`,
		`""`, `"1"`, `"a"`, `"\u0061"`, `"ab"`, `"é"`, `"\uffff"`, `"😀"`, `"a\"b"`, `true`, `false`, `null`,
	}
	records := []string{`{}`, `[1,2]`, `7`, `{"a":[1,{"b":2}],"b":[1,{"b":2}]}`, `{"a":{"0":1}}`, `{"a":"\ud800"}`}
	expressions := []string{
		`@.a`, `!@.a`, `@.a == @.b`, `@[0] == 1`, `@[-1] == 2`, `@.a[0] == 1`, `@.a['0'] == 1`, `@ == 7`, `1 < 2`, `@..b`, `@.a[?@.b == 2]`,
		`length(@.a) == 2`, `count(@.*) > 1`, `match(@.a, "a.")`, `value(@.a) == 1`, `!(@.a < 1 || @.a > 1) && @.a != null`,
	}
	for _, literal := range literals {
		records = append(records, `{"a":`+literal+`}`)
		for _, operator := range []string{"==", "!=", "<", "<=", ">", ">="} {
			expressions = append(expressions, "@.a"+operator+literal, literal+operator+"@.a")
		}
	}
	for _, expression := range expressions {
		f, err := jsonpath.CompileFilter(expression)
		query, queryErr := jsonpath.Compile("$[?" + expression + "]")
		if err := errors.Join(err, queryErr); err != nil {
			t.Fatal(err)
		}
		test := f.NewTest()
		for _, record := range records {
			want := len(rawResults(query, parse(t, "["+record+"]"))) == 1
			if got, err := test.Holds(inputsOf(f, parse(t, record))); got != want || err != nil {
				t.Errorf("%s for %s is %t, %v; want %t", expression, record, got, err, want)
			}
		}
	}
}

func TestStandaloneFilterRefusesWhatIsNoTest(t *testing.T) {
	for _, expression := range []string{"", "1", "@.a = 1", "@.a]", "@.a, @.b", "@.* == 1", ".a == 1", "length(@)"} {
		if _, err := jsonpath.CompileFilter(expression); !errors.Is(err, json.ErrBadPath) {
			t.Errorf("%q gives %v", expression, err)
		}
	}
}

func TestStandaloneFilterKnowsWhatItHasNeverFound(t *testing.T) {
	f, err := jsonpath.CompileFilter(`@.a[?@.b || @.typo] && @.c[0].d || $.e || @..f || @.none[?@.unsought]`)
	if err != nil {
		t.Fatal(err)
	}
	test := f.NewTest()
	for _, record := range []string{`{"a":[{},{"b":1}]}`, `{"c":[{}],"x":{"f":1}}`} {
		if _, err := test.Holds(inputsOf(f, parse(t, record))); err != nil {
			t.Fatal(err)
		}
	}
	var missing []string
	for i, seen := range test.Seen {
		if seen.IsAlwaysMissing() {
			missing = append(missing, f.Sought[i])
		}
	}
	if want := []string{".typo", "@.c[0].d", "$.e", "@.none"}; !slices.Equal(missing, want) {
		t.Errorf("got %q, want %q", missing, want)
	}
}
