package edit_test

import (
	stdjson "encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/briskjson/json"
	"github.com/briskjson/json/edit"
	"github.com/briskjson/json/internal/test/testenv"
)

// The cases that the suite marks as disabled pass too.
func TestJSONPatchSuite(t *testing.T) {
	count := 0
	for _, file := range testenv.Shared(t, "conformance/jsonpatch/*.json") {
		var cases []struct {
			Doc, Patch, Expected raw
			Error                string
		}
		if err := stdjson.Unmarshal(file.Data, &cases); err != nil {
			t.Fatal(err)
		}
		for i, c := range cases {
			got, err := edit.Patch(c.Doc, c.Patch)
			if (err != nil) != (c.Error != "") || c.Expected != nil && !reflect.DeepEqual(decoded(t, got), decoded(t, c.Expected)) {
				t.Errorf("%s, case %d: got %s, %v; want %s%s", file.Name, i, got, err, c.Expected, c.Error)
			}
			count++
		}
	}
	if count != 112 {
		t.Errorf("ran %d cases", count)
	}
}

func TestPatchesKeepSpellingsAndFollowTheLayout(t *testing.T) {
	check(t, []example{
		{`{"a":1.0}`, patch(`[{"op":"test","path":"/a","value":10e-1}, {"op":"add","path":"/b","value":[ 1.50, "\u003c<" ]}]`), `{"a":1.0,"b":[1.50,"\u003c<"]}`},
		{`{"a":1,"b":2}`, patch(`[{"op":"move","from":"/a","path":"/a"}]`), `{"a":1,"b":2}`},
		{`{"a":{"b":[1]}}`, patch(`[{"op":"move","from":"/a/b","path":"/a"},{"op":"move","from":"/a","path":""}]`), `[1]`},
		{`{"a":[1]}`, patch(`[{"op":"copy","from":"","path":"/a/-"},{"op":"add","path":"/a/1/a/0","value":0}]`), `{"a":[1,{"a":[0,1]}]}`},
		{`{}`, patch(`[{"op":"add","path":"/*","value":{/* no */"a":1,}}]`), `{"*":{"a":1}}`},
		{"{\n\t\"a\": {\n\t\t\"b\": [\n\t\t\t1.0 // one\n\n\t\t]\n\t}\n}", patch(`[{"op":"move","from":"/a/b","path":"/c"}]`),
			"{\n\t\"a\": {\n\t},\n\t\"c\": [\n\t\t1.0 // one\n\n\t]\n}"},
		{"{\n\t// port\n\t\"a\": 1, // why\n\t\"b\": 2\n}", merge(`{"a":2.0,"b":null,"c":{"d":null,"e":[null]}}`),
			"{\n\t// port\n\t\"a\": 2.0, // why\n\t\"c\": {\n\t\t\"e\": [\n\t\t\tnull\n\t\t]\n\t}\n}"},
	})
}

func TestErrorOfAPatchNamesTheOperation(t *testing.T) {
	for _, c := range []struct {
		op, text string
		want     error
	}{
		{`{"op":"test","path":"/n","value":9007199254740992}`, ` ("test" at "/n"): json: test failed`, edit.ErrTestFailed},
		{`{"op":"test","path":"/x","value":null}`, ` ("test" at "/x"): json: test failed: json: not found`, edit.ErrTestFailed},
		{`{"op":"replace","path":"/x","value":1}`, ` ("replace" at "/x"): json: not found`, json.ErrNotFound},
		{`{"op":"add","path":"/null/x","value":1}`, ` ("add" at "/null/x"): json: not found`, json.ErrNotFound},
		{`{"op":"copy","from":"/x","path":"/y"}`, ` ("copy" at "/y"): json: not found: no "x"`, json.ErrNotFound},
		{`{"op":"remove","path":"n"}`, ` ("remove" at "n"): json: bad path`, json.ErrBadPath},
		{`{"op":"remove","path":"$.n"}`, ` ("remove" at "$.n"): json: bad path`, json.ErrBadPath},
		{`{"op":"remove","path":""}`, ` ("remove" at ""): json: bad path`, json.ErrBadPath},
		{`{"op":"remove","path":"/n","path":"/n"}`, ` ("remove" at "/n"): `, json.ErrDuplicateName},
		{`{"op":"move","from":"/a","path":"/a/0"}`, ` ("move" at "/a/0"): the value at "/a" cannot move into itself`, nil},
		{`{"op":"\u001b","path":"/\n"}`, ` ("\x1b" at "/\n"): it needs an "op"`, nil},
		{`{"OP":"remove","path":"/n"}`, ` (at "/n"): it needs an "op"`, nil},
		{`{"op":"add","path":"/n"}`, ` ("add" at "/n"): it needs a "value"`, nil},
		{`null`, `: an operation is an object, not this null`, nil},
	} {
		got, err := edit.Patch([]byte(`{"n":9007199254740993,"null":null}`), []byte(`[{"op":"add","path":"/a","value":[]},`+c.op+`]`))
		if got != nil || err == nil || !strings.HasPrefix(err.Error(), "patch operation 1"+c.text) || c.want != nil && !errors.Is(err, c.want) {
			t.Errorf("%s: got %s, %v", c.op, got, err)
		}
	}
	for _, text := range []string{"", "null", "{}", "[", "[] []"} {
		if got, err := edit.Patch([]byte("1"), []byte(text)); err == nil {
			t.Errorf("the patch %q gave %s", text, got)
		}
	}
}

// These are the cases of RFC 7396, appendix A.
func TestMergePatchExamples(t *testing.T) {
	for _, c := range [][3]string{
		{`{"a":"b"}`, `{"a":"c"}`, `{"a":"c"}`},
		{`{"a":"b"}`, `{"b":"c"}`, `{"a":"b","b":"c"}`},
		{`{"a":"b"}`, `{"a":null}`, `{}`},
		{`{"a":"b","b":"c"}`, `{"a":null}`, `{"b":"c"}`},
		{`{"a":["b"]}`, `{"a":"c"}`, `{"a":"c"}`},
		{`{"a":"c"}`, `{"a":["b"]}`, `{"a":["b"]}`},
		{`{"a":{"b":"c"}}`, `{"a":{"b":"d","c":null}}`, `{"a":{"b":"d"}}`},
		{`{"a":[{"b":"c"}]}`, `{"a":[1]}`, `{"a":[1]}`},
		{`["a","b"]`, `["c","d"]`, `["c","d"]`},
		{`{"a":"b"}`, `["c"]`, `["c"]`},
		{`{"a":"foo"}`, `null`, `null`},
		{`{"a":"foo"}`, `"bar"`, `"bar"`},
		{`{"e":null}`, `{"a":1}`, `{"e":null,"a":1}`},
		{`[1,2]`, `{"a":"b","c":null}`, `{"a":"b"}`},
		{`{}`, `{"a":{"bb":{"ccc":null}}}`, `{"a":{"bb":{}}}`},
	} {
		if got, err := edit.Merge([]byte(c[0]), []byte(c[1])); err != nil || string(got) != c[2] {
			t.Errorf("%s with %s: got %s, %v", c[0], c[1], got, err)
		}
	}
}

func TestMergeDiffSaysOnlyWhatChanged(t *testing.T) {
	for _, c := range [][3]string{
		{`{"a":1.0,"b":{"c":null}}`, `{"b":{"c":null},"a":1}`, `{}`},
		{`{"a":{"x":1,"y":2},"b":1}`, `{"a":{"x":1,"y":2.50},"<":[ null ]}`, `{"a":{"y":2.50},"<":[null],"b":null}`},
		{`{"a":1}`, `{"a":{}}`, `{"a":{}}`},
		{`[1]`, `[1]`, `[1]`},
		{`{}`, `null`, `null`},
	} {
		if got, err := edit.MergeDiff([]byte(c[0]), []byte(c[1])); err != nil || string(got) != c[2] {
			t.Errorf("from %s to %s: got %s, %v", c[0], c[1], got, err)
		}
	}
	if got, err := edit.MergeDiff([]byte(`{}`), []byte(`{"x":1,"a":{"b":null}}`)); got != nil || err == nil || !strings.Contains(err.Error(), `".a.b"`) {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestEqualComparesValues(t *testing.T) {
	// The texts of a row equal each other, and no other.
	rows := [][]string{
		{`1`, `1.0`, `10e-1`, ` 0.1E+1 `}, {`0`, `-0`, `0e9`}, {`9007199254740993`}, {`9007199254740992`}, {`1e400`, `10e399`}, {`1e401`},
		{`0.1`}, {`0.10000000000000001`}, {`"1"`, `"\u0031"`}, {`true`}, {`false`}, {`null`}, {`[]`, `[ ]`}, {`{}`}, {`[1,2]`}, {`[2,1]`}, {`[1]`},
		{`{"a":1,"b":[2]}`, `{"\u0062":[2.0],"a":1}`}, {`{"a":1}`, `{"a":2,"a":1}`}, {`{"a":null}`}, {`{"b":null}`},
	}
	for i, row := range rows {
		for j, other := range rows {
			for _, a := range row {
				for _, b := range other {
					if same, err := edit.Equal([]byte(a), []byte(b)); err != nil || same != (i == j) {
						t.Errorf("%s and %s: got %v, %v", a, b, same, err)
					}
				}
			}
		}
	}
	for _, c := range [][2]string{{"[", "["}, {"1", ""}, {"", "1"}} {
		if same, err := edit.Equal([]byte(c[0]), []byte(c[1])); same || err == nil {
			t.Errorf("%q: got %v, %v", c, same, err)
		}
	}
}
