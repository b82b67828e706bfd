package json_test

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/briskjson/json"
)

type explained struct {
	Items []struct {
		ID    int8
		Count int `json:",string"`
		Name  string
	}
	ByYear map[int]bool
	Any    any
	Closer io.Closer
}

// explain returns the error for input, in which ‸ marks the expected place.
func explain(t *testing.T, marked string, decode func([]byte) error) *json.PositionError {
	t.Helper()
	data := []byte(strings.Replace(marked, "‸", "", 1))
	err := decode(data)
	got, ok := errors.AsType[*json.PositionError](json.Explain(data, err))
	if !ok {
		t.Fatalf("%q: %v was not explained", marked, err)
	}
	if want := strings.Index(marked, "‸"); got.Offset != int64(want) || !errors.Is(got, err) {
		t.Errorf("%q: got offset %d and %v, want %d and %v", marked, got.Offset, got.Err, want, err)
	}
	return got
}

func unmarshalExplained(data []byte) error { return json.Unmarshal(data, new(explained)) }

func TestExplainNamesTheCause(t *testing.T) {
	for marked, hint := range map[string]string{
		"‸\ufeff{}":                  "byte order mark",
		"‸\xff\xfe{\x00}\x00":        "UTF-16",
		"{‸\x00}\x00":                "UTF-16",
		"‸\x00{\x00}":                "UTF-16",
		"‸\xff\xfe\x00\x00{\x00\x00": "UTF-32",
		"‸\x1f\x8b\x08":              "gzip",
		"{\n‸// why\n}":              "comments",
		`{} ‸/* end */`:              "comments",
		`[1, ‸]`:                     "trailing comma",
		`{"a":1,‸}`:                  "trailing comma",
		`{‸'a':1}`:                   "single quotes",
		`{‸“a”:1}`:                   "curly quotes",
		"[1,‸\u00a02]":               "no-break space",
		`[‸NaN]`:                     "NaN",
		`[n‸an]`:                     "NaN",
		`[-‸Infinity]`:               "Infinity",
		`[‸None]`:                    "true, false and null",
		`{‸name: 1}`:                 "names need double quotes",
		`[0‸7]`:                      "leading zeros",
		`["a" ‸"b"]`:                 "missing",
		`"C:\‸dir"`:                  "backslash",
		`"\u12‸g4"`:                  "hexadecimal",
		"\"a‸\nb\"":                  "line break",
		"\"a‸\tb\"":                  "control character",
		`‸<html>`:                    "HTML",
		`1 ‸2`:                       "Decoder",
		"{}\n‸{}":                    "Decoder",
		`{"a":[1‸`:                   "ends before",
		`-‸`:                         "ends before",
		` ‸`:                         "empty",
	} {
		if got := explain(t, marked, unmarshalExplained); !strings.Contains(got.Hint, hint) {
			t.Errorf("%q: the hint %q lacks %q", marked, got.Hint, hint)
		}
	}
	if got := explain(t, `["//", ‸?]`, unmarshalExplained); got.Hint != "" {
		t.Errorf("got the hint %q for no known cause", got.Hint)
	}
}

func TestExplainFindsThePath(t *testing.T) {
	for marked, path := range map[string]string{
		`‸[]`:                                     "",
		`{"items":[{},{"id":‸"x"}]}`:              ".items.1.id",
		`{"items":[{"id":1,"id":‸300}]}`:          ".items.0.id",
		`{"items":[{"name":"]\"","id":‸[1]}]}`:    ".items.0.id",
		`{"items":[{"name":‸{"name":{}}}]}`:       ".items.0.name",
		`{"items":[{"count":‸"1.5"}]}`:            ".items.0.count",
		`{"items":[‸true,false]}`:                 ".items.0",
		`{"byYear":{"1":true,‸"x":true}}`:         ".byYear.x",
		`{"any":{"a.b":{"":[0,‸1e999]}}}`:         `.any["a.b"][""].1`,
		`{"closer": ‸"x"}`:                        ".closer",
		`{"any":{"\u0061":[[],[1,‸?]]}}`:          ".any.a.1.1",
		`{"any":{"a":1,‸}}`:                       ".any",
		`{"any":["unfinished‸`:                    ".any.0",
		`{"any":1,"items":[{"id":1},{"id":tr‸e}]`: ".items.1.id",
	} {
		if got := explain(t, marked, unmarshalExplained); got.Path != path {
			t.Errorf("%q: got the path %q, want %q", marked, got.Path, path)
		}
	}
}

func TestExplainCountsLinesAndCharactersInAStream(t *testing.T) {
	drain := func(data []byte) (err error) {
		for dec := json.NewDecoder(strings.NewReader(string(data))); err == nil; {
			err = dec.Decode(new(any))
		}
		return err
	}
	for _, marked := range []string{"{\"a\":1}\r\n7\n{\"é\":‸}\n", "[]\n\n{\"é\":‸"} {
		if got := explain(t, marked, drain); got.Line != 3 || got.Column != 6 || got.Path != ".é" {
			t.Errorf("%q: got %v", marked, got)
		}
	}
}

func TestExplainPassesWhatRelaxedAccepts(t *testing.T) {
	api := json.New(json.Config{Relaxed: true, RejectDuplicateNames: true})
	for marked, path := range map[string]string{
		"\ufeff{\"any\":[1,‸?]}":                   ".any.1",
		`{"any":[/* 1, [2 */ [3,], ‸?]}`:           ".any.1",
		`{/* 5" */ "items":[{/*,*/"id":‸"x"}]}`:    ".items.0.id",
		"{\"any\":[ // a, b\n{\"a\":1,‸\"a\":2}]}": ".any.0.a",
	} {
		got := explain(t, marked, func(data []byte) error { return api.Unmarshal(data, new(explained)) })
		if got.Path != path || got.Hint != "" {
			t.Errorf("%q: got %v, want the path %q and no hint", marked, got, path)
		}
	}
}

func TestExplainFindsEachBadLine(t *testing.T) {
	const before = "\ufeff{\"any\":\"open\r\n\n[\n"
	for _, marked := range []string{`{"items":[{"id":‸?}]}`, `{"items":[{"id":‸"x"}]}`, "\ufeff{\"items\":[{\"id\":‸\r\n{}"} {
		got := explain(t, before+marked, func(data []byte) (last error) {
			for _, err := range json.Lines[explained](strings.NewReader(string(data)), json.LineOptions{}) {
				last = cmp.Or(err, last)
			}
			return last
		})
		if got.Line != 4 || got.Path != ".items.0.id" {
			t.Errorf("%q: got %v", marked, got)
		}
	}
}

func TestExplainLeavesOtherErrorsAlone(t *testing.T) {
	broken := []byte(`[1,]`)
	syntax := unmarshalExplained(broken)
	for _, err := range []error{nil, io.EOF, io.ErrUnexpectedEOF, json.Unmarshal([]byte(`1`), nil), json.Explain(broken, syntax)} {
		if got := json.Explain(broken, err); got != err {
			t.Errorf("%v became %v", err, got)
		}
	}
	if got := json.Explain([]byte(`[1]`), syntax); got != syntax {
		t.Errorf("an error about other data became %v", got)
	}
	if _, ok := errors.AsType[*json.PositionError](json.Explain(broken, fmt.Errorf("config: %w", syntax))); !ok {
		t.Error("a wrapped SyntaxError was not explained")
	}
}

func TestErrorsOfSettingsAndCodecsArePositionErrors(t *testing.T) {
	type record struct {
		ID  int `json:",required"`
		Bad chan int
	}
	api := json.New(json.Config{Required: true, RejectDuplicateNames: true, MaxDepth: 3, Codecs: []json.Codec{json.TypeCodec[chan int]{
		Encode: func(*json.Writer, *chan int) error { return io.ErrClosedPipe },
		Decode: func(json.Value, *chan int) error { return io.ErrClosedPipe },
	}}})
	check := func(way string, err error, want string) {
		t.Helper()
		if at, ok := err.(*json.PositionError); !ok || fmt.Sprint(at.Line, " ", at.Offset, " ", at.Path, " ", at) != want {
			t.Errorf("%s: got %#v, %v; want %s", way, err, err, want)
		}
	}
	for text, want := range map[string]string{
		`[{}]`:              `0 1 .0.ID json: required member "ID" is missing, at .0.ID (offset 1)`,
		`[{"ID":1,"ID":2}]`: `0 9 .0.ID json: duplicate name "ID", at .0.ID (offset 9)`,
		`[{"x":[[]]}]`:      `0 7  json: limit exceeded: nesting is deeper than MaxDepth (3), at offset 7`,
		`[{"Bad":1}]`:       `0 8 .0.Bad json: codec for chan int: io: read/write on closed pipe, at .0.Bad (offset 8)`,
	} {
		check("Unmarshal", api.Unmarshal([]byte(text), new([]record)), want)
		check("Decode", api.NewDecoder(strings.NewReader(text)).Decode(new([]record)), want)
		check("Lines", errors.Unwrap(first(json.Lines[[]record](strings.NewReader(text), json.LineOptions{API: api}))), want)
		doc, err := api.Parse([]byte(text))
		if err == nil {
			err = doc.Root().Decode(new([]record))
		}
		check("Parse", err, want)
	}
	const want = `0 14 .Bad json: codec for chan int: io: read/write on closed pipe, at .Bad`
	_, err := api.Marshal(record{})
	check("Marshal", err, want)
	check("Encode", api.NewEncoder(io.Discard).Encode(record{}), want)
	w := api.NewWriter(io.Discard)
	w.Encode(record{})
	check("Writer", w.Err(), want)
	if w.Flush() != w.Err() || json.Explain(make([]byte, 20), err) != err {
		t.Error("an error of encoding has changed")
	}
}

// A checking type decodes itself under settings of its own.
type checking struct{}

func (*checking) UnmarshalJSON(data []byte) error {
	return json.New(json.Config{RejectDuplicateNames: true}).Unmarshal(data, new(any))
}

// A parsing type decodes the text in its string.
type parsing struct{}

func (*parsing) UnmarshalText(text []byte) error { return json.Unmarshal(text, new(any)) }

func TestExplainLeavesTheErrorsOfOtherTextsAlone(t *testing.T) {
	for text, target := range map[string]any{`[{"a":1},{"a":1,"a":2}]`: new([]checking), `["[?]"] [!]`: new([]parsing)} {
		err := json.NewDecoder(strings.NewReader(text)).Decode(target)
		if got := json.Explain([]byte(text), err); err == nil || got != err {
			t.Errorf("%s: %v became %v", text, err, got)
		}
	}
}

func TestHintsIgnoreTokensThatWereUnquotedInPlace(t *testing.T) {
	api := json.New(json.Config{Errors: json.ErrorsPlaced})
	for _, input := range []string{`["abc", 1,]`, `["abc", 'd']`, `["abc", "d\e"]`, `"\u0000\u0000" x`, `"\ufeffa" 'b'`} {
		read := func(inPlace bool) error {
			for dec := api.NewDecoder(strings.NewReader(input)); ; {
				token, err := dec.NextToken()
				if err == nil && inPlace && token[0] == '"' {
					_, err = json.AppendUnquote(token[:0], token)
				}
				if err != nil {
					return err
				}
			}
		}
		if got, want := read(true), read(false); got.Error() != want.Error() {
			t.Errorf("%s:\n got %v\nwant %v", input, got, want)
		}
	}
}
