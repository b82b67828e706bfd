package edit_test

import (
	"bytes"
	"errors"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/briskjson/json"
	"github.com/briskjson/json/edit"
	"github.com/briskjson/json/internal/test/testenv"
)

var relaxed = json.New(json.Config{Relaxed: true, NoEscapeHTML: true, Numbers: json.NumbersText})

type (
	raw    = json.RawMessage
	object = map[string]any
	change func(*edit.Doc) error
)

func set(path string, v any) change    { return func(d *edit.Doc) error { return d.Set(path, v) } }
func insert(path string, v any) change { return func(d *edit.Doc) error { return d.Insert(path, v) } }
func del(path string) change           { return func(d *edit.Doc) error { return d.Delete(path) } }
func patch(text string) change         { return func(d *edit.Doc) error { return d.Patch([]byte(text)) } }
func merge(text string) change         { return func(d *edit.Doc) error { return d.Merge([]byte(text)) } }

func get(path string) change {
	return func(d *edit.Doc) error {
		_, err := d.Get(path)
		return err
	}
}

func all(changes ...change) change {
	return func(d *edit.Doc) error {
		for _, c := range changes {
			if err := c(d); err != nil {
				return err
			}
		}
		return nil
	}
}

func open(t testing.TB, api *json.API, text string) *edit.Doc {
	t.Helper()
	d, err := edit.OpenWith(api, []byte(text))
	if err != nil {
		t.Fatalf("%.300q: %v", text, err)
	}
	return d
}

type example struct {
	before string
	change change
	after  string
}

// check runs each example as it is written, and with spaces for tabs, CRLF and a byte order mark.
func check(t *testing.T, examples []example) {
	t.Helper()
	windows := strings.NewReplacer("\n", "\r\n", "\t", "    ")
	for i, e := range examples {
		for _, texts := range [][2]string{{e.before, e.after}, {"\ufeff" + windows.Replace(e.before), "\ufeff" + windows.Replace(e.after)}} {
			d := open(t, relaxed, texts[0])
			if err := e.change(d); err != nil || string(d.Bytes()) != texts[1] {
				t.Errorf("example %d: %q\n got %q, %v\nwant %q", i, texts[0], d.Bytes(), err, texts[1])
				break
			}
		}
	}
}

func TestSetKeepsAllOtherBytes(t *testing.T) {
	check(t, []example{
		{` {"b": 1.50, "a": 1e2 } `, set("a", 7), ` {"b": 1.50, "a": 7 } `},
		{`{"\u0061" /*1*/ : /*2*/ 1 /*3*/}`, set("a", "<&>"), `{"\u0061" /*1*/ : /*2*/ "<&>" /*3*/}`},
		{"// head\n1 // foot", set("", true), "// head\ntrue // foot"},
		{`[1]`, set("$", 2), `2`},
		{`[1]`, set(".", nil), `null`},
		{`{"a":1}`, set("a", raw(" [ 1.0,\"<\" ]\n")), `{"a":[ 1.0,"<" ]}`},
		{`[1,2]`, set("0", &raw{'3'}), `[3,2]`},
		{`[1,2]`, set("0", raw(nil)), `[null,2]`},
		{`[1,2]`, set("0", raw("[3, /* in */] // out")), `[[3, /* in */],2]`},
		{"{\n\t\"a\": 1\n}", set("b.c", raw(`{"d":1}`)), "{\n\t\"a\": 1,\n\t\"b\": {\n\t\t\"c\": {\"d\":1}\n\t}\n}"},
	})
}

func TestSetBuildsTheWay(t *testing.T) {
	check(t, []example{
		{`{}`, set("rows[0].id", 1), `{"rows":[{"id":1}]}`},
		{`{}`, set("rows.-.id", 1), `{"rows":[{"id":1}]}`},
		{`{}`, set("/rows/-/0", 1), `{"rows":[{"0":1}]}`},
		{`{}`, set("rows.0", 1), `{"rows":{"0":1}}`},
		{`{}`, set("rows[1]", 1), `{"rows":{"1":1}}`},
		{`{}`, set(`rows["-"]["0"]`, 1), `{"rows":{"-":{"0":1}}}`},
		{`{}`, set("-", 1), `{"-":1}`},
		{`null`, set("[0][0]", 1), `[[1]]`},
		{`{"a":null}`, set("a.b", 1), `{"a":{"b":1}}`},
		{`[1]`, all(set("1", 2), set("-", 3), set("[3].a", 4)), `[1,2,3,{"a":4}]`},
		{`{}`, all(set(".$schema", 1), set(`["*"]`, 2), set(`/#/'a\`, 3), set("C#", 4)), `{"$schema":1,"*":2,"#":{"'a\\":3},"C#":4}`},
		{`{"@app/*":1}`, all(set("$schema", 2), set("#id", 3), set("@app/*", 4)), `{"@app/*":4,"$schema":2,"#id":3}`},
		{`{}`, all(set("\xff", 1), set("\xff", 2)), "{\"\ufffd\":2}"},
	})
}

func TestNewTextLooksLikeItsNeighbours(t *testing.T) {
	nested := object{"k": []int{1, 2}, "none": object{}}
	check(t, []example{
		{`{"a":1}`, set("b", nested), `{"a":1,"b":{"k":[1,2],"none":{}}}`},
		{`{"a": 1}`, set("b", nested), `{"a": 1, "b": {"k": [1, 2], "none": {}}}`},
		{`{ "a" : 1 }`, set("b.c", 2), `{ "a" : 1, "b" : { "c" : 2 } }`},
		{`{"a": 1,"b":   2}`, set("c", 3), `{"a": 1,"b":   2,"c": 3}`},
		{`[1, 2,]`, set("-", 3), `[1, 2, 3,]`},
		{`[1, 2]`, set("-", object{"a": 1}), `[1, 2, {"a": 1}]`},
		{`[1 /* one */]`, set("-", 2), `[1 /* one */, 2]`},
		{`{ }`, set("a", 1), `{ "a": 1 }`},
		{"{\n\t\"a\": 1\n}\n", set("b", nested), "{\n\t\"a\": 1,\n\t\"b\": {\n\t\t\"k\": [\n\t\t\t1,\n\t\t\t2\n\t\t],\n\t\t\"none\": {}\n\t}\n}\n"},
		{"{\n\t\"a\": 1,\n}", set("b", []int{1}), "{\n\t\"a\": 1,\n\t\"b\": [\n\t\t1,\n\t],\n}"},
		{"{\n\t\"a\": 1,\n}", set("b.c", 1), "{\n\t\"a\": 1,\n\t\"b\": {\n\t\t\"c\": 1,\n\t},\n}"},
		{"{\n\t\"a\": 1 // one\n\t// \"z\": 0\n}", set("b", 2), "{\n\t\"a\": 1, // one\n\t\"b\": 2\n\t// \"z\": 0\n}"},
		{"{\n\t\"a\": {}\n}", set("a.b", 1), "{\n\t\"a\": {\n\t\t\"b\": 1\n\t}\n}"},
		{"{\n\t\"a\": 0\n}", set("a", object{"b": 1}), "{\n\t\"a\": {\n\t\t\"b\": 1\n\t}\n}"},
		{"{\n\t// none yet\n}", set("a", 1), "{\n\t\"a\": 1\n\t// none yet\n}"},
		{"{\n\t\"a\": 0\n}", set("", []int{1}), "[\n\t1\n]"},
		{"{\n\t\"lib\": [\"a\"]\n}", set("lib.-", "b"), "{\n\t\"lib\": [\"a\", \"b\"]\n}"},
		{"{\n\t\"lib\": [\"a\"]\n}", set("lib", []int{1, 2}), "{\n\t\"lib\": [1, 2]\n}"},
		{"[\n\t{ \"a\": 1 }\n]", all(set("-", object{"a": 2}), set("-.a", 3)), "[\n\t{ \"a\": 1 },\n\t{ \"a\": 2 },\n\t{ \"a\": 3 }\n]"},
		{"[{\n\t\"a\": 1\n}]", set("-", object{"a": 2}), "[{\n\t\"a\": 1\n}, {\n\t\"a\": 2\n}]"},
		{"[\n\t1, 2,\n\t3, 4\n]", all(set("-", 5), insert("0", 0)), "[\n\t0, 1, 2,\n\t3, 4, 5\n]"},
		{"[ 1\n, 2\n]", all(set("-", 3), insert("1", 9), insert("0", 0)), "[ 0\n, 1\n, 9\n, 2\n, 3\n]"},
		{"\t[\n\t\t1\n\t]", set("-", []int{2}), "\t[\n\t\t1,\n\t\t[\n\t\t\t2\n\t\t]\n\t]"},
		{"[\n1\n]", set("-", []int{2}), "[\n1,\n[\n2\n]\n]"},
		{"[\r\t1 // one\r]", set("-", 2), "[\r\t1, // one\r\t2\r]"},
	})
}

func TestEditingSettingsFiles(t *testing.T) {
	const tsconfig = `// See the handbook.
{
	"compilerOptions": {
		/* Language */
		"target": "es2016",                /* Set the version. */
		// "lib": [],                      /* Name the libraries. */

		/* Modules */
		"paths": {
			"@/*": ["./src/*"]
		},
		"strict": true                     /* Check all. */
		// "noImplicitAny": true,
	},
	"exclude": [
		"node_modules", // large
		"dist",
	],
	"[go]": { "editor.tabSize": 4 }
}
`
	with := func(old, now string) string { return strings.Replace(tsconfig, old, now, 1) }
	check(t, []example{
		{tsconfig, set("compilerOptions.target", "es2022"), with("es2016", "es2022")},
		{tsconfig, set(`compilerOptions.paths["~/*"]`, raw(`["./*"]`)), with(`["./src/*"]`, `["./src/*"],`+"\n\t\t\t"+`"~/*": ["./*"]`)},
		{tsconfig, set("compilerOptions.outDir", "out"),
			with(`true                     /* Check all. */`, `true,                     /* Check all. */`+"\n\t\t"+`"outDir": "out"`)},
		{tsconfig, del("compilerOptions.strict"), with(",\n\t\t"+`"strict": true                     /* Check all. */`, "")},
		{tsconfig, del("exclude[0]"), with("\t\t\"node_modules\", // large\n", "")},
		{tsconfig, set("exclude.-", "out"), with(`"dist",`, "\"dist\",\n\t\t\"out\",")},
		{tsconfig, set(`["[go]"]["editor.rulers"]`, []int{80, 120}), with(`4 }`, `4, "editor.rulers": [80, 120] }`)},
		{tsconfig, merge(`{"include":["src"]}`), with("4 }\n", "4 },\n\t\"include\": [\n\t\t\"src\"\n\t]\n")},
	})
}

func TestInsertLeavesCommentsWithTheirElements(t *testing.T) {
	check(t, []example{
		{`[]`, insert("0", 1), `[1]`},
		{`[1,2]`, all(insert("[0]", 0), insert("/2", 9), insert("4", 3), insert("-", 4)), `[0,1,9,2,3,4]`},
		{`[1, /* two */ 2]`, insert("1", 9), `[1, 9, /* two */ 2]`},
		{"[ // all\n\t// one\n\t1\n]", insert("0", 0), "[ // all\n\t0,\n\t// one\n\t1\n]"},
		{"[\n\t1, // one\n\n\t// two\n\t2\n]", insert("1", 9), "[\n\t1, // one\n\n\t9,\n\t// two\n\t2\n]"},
	})
}

func TestDeleteRemovesOnlyOwnLinesWithTheirComments(t *testing.T) {
	const file = "{ // top\n\t// loose\n\n\t// above a\n\t/* and\n\n\t more */\n\t\"a\": 1, // after a\n\t/* on b */ \"b\": [\n\t\t2 // in b\n\t],\n" +
		"\t// above c\n\t\"c\": 3 /* after\n c */\n\t// below\n}"
	without := func(from, to string) string {
		before, _, _ := strings.Cut(file, from)
		_, after, _ := strings.Cut(file, to)
		return before + to + after
	}
	check(t, []example{
		{file, del("a"), without("\t\"a\"", "\t/* on b")},
		{file, del("b"), without("\t/* on b", "\t// above c")},
		{file, del("c"), strings.Replace(without("\t\"c\"", "\t// below"), "],", "]", 1)},
		{file, all(del("b"), del("c"), del("a")), "{ // top\n\t// loose\n\n\t// above a\n\t/* and\n\n\t more */\n\t// above c\n\t// below\n}"},
		{"[\n\t1 // one\n\t// off\n\t, // comma\n\t2\n]", del("0"), "[\n\t// off\n\t // comma\n\t2\n]"},
		{"[\n\t1 // one\n\t,\n\t2\n]", del("0"), "[\n\t2\n]"},
		{"[\n\t1, // one\n\t2,\n]", del("1"), "[\n\t1, // one\n]"},
		{"[\n\t1, // one\n\t2\n]", del("1"), "[\n\t1 // one\n]"},
		{"[\n\t1,\n]", all(del("0"), set("-", 2)), "[\n\t2,\n]"},
		{"[ 1\n, 2\n, 3\n]", del("1"), "[ 1\n, 3\n]"},
		{"[ 1\n, 2\n]", del("1"), "[ 1\n]"},
		{"[\n  1\n, 2\n]", del("0"), "[\n  2\n]"},
	})
}

func TestDeleteKeepsTheCommentsOfASharedLine(t *testing.T) {
	check(t, []example{
		{`[1, 2, 3]`, del("0"), `[2, 3]`},
		{`[1, 2, 3]`, del("1"), `[1, 3]`},
		{`[ 1, 2, 3 ]`, del("2"), `[ 1, 2 ]`},
		{`[1, 2,]`, del("1"), `[1,]`},
		{`[1,]`, del("0"), `[]`},
		{`[1, /* two */ 2]`, del("0"), `[/* two */ 2]`},
		{`[1 /* one */, 2]`, del("1"), `[1 /* one */]`},
		{`[1 /* one */, 2 /* two */, 3]`, del("1"), `[1 /* one */, /* two */ 3]`},
		{"[\n\t// row\n\t1, 2 // end\n]", del("0"), "[\n\t// row\n\t2 // end\n]"},
		{"[\n\t// row\n\t1, 2 // end\n]", del("1"), "[\n\t// row\n\t1 // end\n]"},
		{"[\n\t1, // one\n\t2]", del("1"), "[\n\t1 // one\n\t]"},
		{"[1, // one\n 2]", del("0"), "[ // one\n 2]"},
	})
}

func TestWritesLeaveNoOldValueInAHiddenMember(t *testing.T) {
	check(t, []example{
		{`{"a":1,"b":2,"\u0061":3}`, set("a", 0), `{"b":2,"\u0061":0}`},
		{`{"a":1,"b":2,"a":3}`, del("a"), `{"b":2}`},
		{`{"a":{"b":1,"c":1},"a":7,"a":{"b":1}}`, set("a.b", 0), `{"a":{"c":1},"a":7,"a":{"b":0}}`},
		{`{"a":{"b":1},"a":null}`, set("a.b", 0), `{"a":{},"a":{"b":0}}`},
		{`{"a":[1,2],"a":1,"a":[3]}`, del("a.0"), `{"a":[2],"a":1,"a":[]}`},
		{`{"a":[],"a":[1]}`, all(insert("a.0", 0), set("a.-", 2)), `{"a":[],"a":[0,1,2]}`},
		{`{"a":{"b":1},"a":{"b":1,"b":2}}`, set("$.a.b", 0), `{"a":{},"a":{"b":0}}`},
		{`{"a":{"b":1},"a":{}}`, set("$..b", 0), `{"a":{},"a":{}}`},
		{`{"a":{},"a":{"b":1,"b":2}}`, del("$..b"), `{"a":{},"a":{}}`},
		{`{"a":1,"a":2,"b":3}`, del("$[?@==2]"), `{"b":3}`},
		{`{"a":1,"a":2}`, del("$[?@==1]"), `{"a":2}`},
		{`{"u":[{"id":1,"s":1}],"u":[{"id":2,"s":1}]}`, set("$.u[?@.id==2].s", 0), `{"u":[{"id":1}],"u":[{"id":2,"s":0}]}`},
		{`{"a":1,"a":{"b":1,"c":1},"a":{"c":2}}`, merge(`{"a":{"b":0}}`), `{"a":{"c":1},"a":{"c":2,"b":0}}`},
		{`{"a":2,"a":[1],"b":3,"b":4}`, patch(`[{"op":"test","path":"/a/0","value":1},{"op":"move","from":"/a","path":"/b"}]`), `{"b":[1]}`},
	})
}

func TestWritesRefuseNamesThatDifferOnlyInInvalidUnicode(t *testing.T) {
	for _, text := range []string{"{\"\xf6\":{\"a\":1},\"\xfc\":{\"a\":2}}", `{"\ud83d":{"a":1},"\ufffd":{"a":2}}`} {
		for i, c := range []change{
			set("\ufffd", 0), set("\xf6.a", 0), del("\ufffd"), del("\ufffd.a"), del("$[?@.a==1]"), set("$[?@.a==2].a", 0),
			merge(`{"\ufffd":null}`), patch(`[{"op":"replace","path":"/\ufffd","value":0}]`),
		} {
			d := open(t, nil, text)
			if err := c(d); !errors.Is(err, json.ErrDuplicateName) || string(d.Bytes()) != text {
				t.Errorf("change %d of %q: got %q, %v", i, text, d.Bytes(), err)
			}
		}
	}
}

func TestJSONPathActsOnAllThatItSelects(t *testing.T) {
	check(t, []example{
		{`[{"k":1},{"x":{"k":{"k":2}}}]`, set("$..k", "*"), `[{"k":"*"},{"x":{"k":"*"}}]`},
		{`[{"k":1},{"x":{"k":{"k":2}}}]`, del("$..k"), `[{},{"x":{}}]`},
		{`[0, 1, 2, 3, 4]`, del("$[3,0,0,-1]"), `[1, 2]`},
		{`[0,1,2,3]`, all(del("0"), set("-", 9), del("$[?@>1]")), `[1]`},
		{`{"a":1}`, all(set("$.b", 2), del("$.b")), `{"a":1}`},
		{`{"it's":[1]}`, set(`$["it's"][*]`, 2), `{"it's":[2]}`},
		{"// head\n[\n\t// secret\n\t1,\n\t2, // stays\n]", del("$[?@==1]"), "// head\n[\n\t// secret\n\t2, // stays\n]"},
	})
}

func TestFailedCallsChangeNothing(t *testing.T) {
	const text = `{"a":[1],"n":1,"d":{},"d":7,"s":"x","p.q":1}`
	for i, c := range []struct {
		change change
		want   error // It is nil for an error that wraps no variable.
	}{
		{set("a.2", 0), json.ErrNotFound}, {set("a.x", 0), json.ErrNotFound}, {set(`a["-"]`, 0), json.ErrNotFound},
		{set("a.-1", 0), json.ErrNotFound}, {set("n.x", 0), json.ErrNotFound}, {set("d.x.y", 0), json.ErrNotFound},
		{insert("a.2", 0), json.ErrNotFound}, {insert("x.0", 0), json.ErrNotFound}, {insert("n", 0), json.ErrNotFound},
		{del("x"), json.ErrNotFound}, {del("a.1"), json.ErrNotFound}, {del("a.-"), json.ErrNotFound}, {del("s.0"), json.ErrNotFound},
		{get("a.-"), json.ErrNotFound}, {get("x.y"), json.ErrNotFound},
		{del(""), json.ErrBadPath}, {del("$"), json.ErrBadPath}, {insert("", 0), json.ErrBadPath},
		{get("$.a"), json.ErrBadPath}, {insert("$.a[0]", 0), json.ErrBadPath}, {set("p.q", 0), json.ErrBadPath},
		{set("x.*", 0), json.ErrBadPath}, {set("x.#.b", 0), json.ErrBadPath}, {set(`x\.y`, 0), json.ErrBadPath},
		{set(`"x"`, 0), json.ErrBadPath}, {get("na*"), json.ErrNotFound},
		{set("a[]", 0), json.ErrBadPath}, {set("x..y", 0), json.ErrBadPath}, {set("/~2", 0), json.ErrBadPath},
		{set("x", math.NaN()), nil}, {set("$.none", make(chan int)), nil}, {set("x", raw("{")), nil}, {set("x", raw{}), nil},
		{set("x", raw("1 2")), nil}, {insert("a.0", raw("1 // no")), nil},
		{patch(`[{"op":"remove","path":"/d"},{"op":"move","from":"/a","path":"/b"},{"op":"test","path":"/n","value":2}]`), edit.ErrTestFailed},
		{merge(`{"a":`), nil},
	} {
		d := open(t, nil, text)
		if err := c.change(d); err == nil || c.want != nil && !errors.Is(err, c.want) || string(d.Bytes()) != text {
			t.Errorf("case %d: got %s, %v; want the error %v", i, d.Bytes(), err, c.want)
		}
	}
}

func TestOpenRefusesWhatParseDoes(t *testing.T) {
	placed := json.New(json.Config{Errors: json.ErrorsPlaced, RejectDuplicateNames: true, MaxValueSize: 20, MaxDepth: 3})
	for api, texts := range map[*json.API][]string{
		json.New(json.Config{}): {"", " ", "[1,]", "{} x", "\ufeff{}", "[1] // c", `{"a":tru}`, strings.Repeat("[", 10001) + strings.Repeat("]", 10001)},
		relaxed:                 {"// c", "[,]", "[1] /*", "[1 / 2]"},
		placed:                  {"[1,\n]", `{"a":1,"a":2}`, "[[[[]]]]", `"a string of more than 20 bytes"`},
	} {
		for _, text := range texts {
			_, want := api.Parse([]byte(text))
			if d, err := edit.OpenWith(api, []byte(text)); d != nil || err == nil || err.Error() != want.Error() {
				t.Errorf("%.40q: got %v, want %v", text, err, want)
			}
		}
	}
}

func TestSettingsReachNewValuesAndGet(t *testing.T) {
	d := open(t, json.New(json.Config{NilAsEmpty: true, Numbers: json.NumbersInt64, RejectDuplicateNames: true}), `{"n":1}`)
	if err := all(set("<", "&"), set("list", []int(nil)))(d); err != nil || string(d.Bytes()) != `{"n":1,"\u003c":"\u0026","list":[]}` {
		t.Errorf("got %s, %v", d.Bytes(), err)
	}
	if err := d.Set("n", raw(`{"a":1,"a":2}`)); !errors.Is(err, json.ErrDuplicateName) {
		t.Errorf("got %v for a duplicate name", err)
	}
	var n any
	if v, err := d.Get("n"); err != nil || v.Decode(&n) != nil || n != int64(1) {
		t.Errorf("got %#v, %v", n, err)
	}
}

func TestNoMemoryIsSharedWithTheCaller(t *testing.T) {
	const text = `{"a":[1],"b":2}`
	guarded := testenv.Guarded(t, len(text))
	data := guarded[len(guarded)-len(text):]
	copy(data, text)
	testenv.MakeReadOnly(t, guarded)
	d, err := edit.Open(data)
	if err != nil {
		t.Fatal(err)
	}
	clear(d.Bytes())
	value, operations, members := raw(`"v"`), []byte(`[{"op":"add","path":"/p","value":"p"}]`), []byte(`{"m":"m"}`)
	err = errors.Join(d.Set("a.-", value), d.Patch(operations), d.Merge(members))
	early, _ := d.Get("a")
	clear(value)
	clear(operations)
	clear(members)
	if err = errors.Join(err, d.Delete("a.0")); err != nil || string(d.Bytes()) != `{"a":["v"],"b":2,"p":"p","m":"m"}` || string(early.Raw()) != `[1,"v"]` {
		t.Errorf("got %s and %s, %v", d.Bytes(), early.Raw(), err)
	}
}

// A fullWriter takes so many bytes, and then returns err.
type fullWriter struct {
	room int
	err  error
}

func (w *fullWriter) Write(p []byte) (int, error) {
	n := min(len(p), w.room)
	w.room -= n
	if n < len(p) {
		return n, w.err
	}
	return n, nil
}

func TestWriteToReportsWhatWasWritten(t *testing.T) {
	d := open(t, nil, `["`+strings.Repeat("x", 200_000)+`",1]`)
	var out bytes.Buffer
	err := d.Set("1", 2)
	if n, writeErr := d.WriteTo(&out); err != nil || writeErr != nil || n != int64(out.Len()) || !bytes.Equal(out.Bytes(), d.Bytes()) {
		t.Errorf("wrote %d of %d bytes: %v, %v", n, out.Len(), err, writeErr)
	}
	for given, want := range map[error]error{io.ErrClosedPipe: io.ErrClosedPipe, nil: io.ErrShortWrite} {
		if n, err := d.WriteTo(&fullWriter{70_000, given}); n != 70_000 || err != want {
			t.Errorf("got %d, %v; want %v", n, err, want)
		}
	}
}
