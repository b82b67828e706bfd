//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package json_test

import (
	"bytes"
	jsonv1 "encoding/json"
	"encoding/json/jsontext"
	std "encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/json/internal/test/testenv/random"
	"github.com/briskjson/json/v2"
)

type marshalFunc func(v any, opts ...json.Options) ([]byte, error)

// writing makes a marshalFunc of a MarshalWrite. How much is written before an error is unspecified.
func writing(write func(io.Writer, any, ...json.Options) error) marshalFunc {
	return func(v any, opts ...json.Options) ([]byte, error) {
		var out strings.Builder
		if err := write(&out, v, opts...); err != nil {
			return nil, err
		}
		return []byte(out.String()), nil
	}
}

// encoded is all that a call has given and done.
type encoded struct {
	output, outcome string
	failed          bool
}

func observeEncoding(marshal marshalFunc, v any, opts []json.Options) (e encoded) {
	e.outcome = observe(func() error {
		output, err := marshal(v, opts...)
		e.output, e.failed = string(output), err != nil
		return err
	})
	return e
}

// compareEncoding has both functions encode v. Where the order of a map is open, only what does not depend on it counts.
func compareEncoding(ours, theirs marshalFunc, v any, opts []json.Options) string {
	got, want := observeEncoding(ours, v, opts), observeEncoding(theirs, v, opts)
	if got == want {
		return ""
	}
	sorted := func(s string) []byte { return slices.Sorted(slices.Values([]byte(s))) }
	if got.failed == want.failed && (got.failed || bytes.Equal(sorted(got.output), sorted(want.output))) {
		for range 200 {
			if observeEncoding(theirs, v, opts) != want {
				return ""
			}
		}
	}
	from := 0
	for from+200 < min(len(got.output), len(want.output)) && got.output[from:from+200] == want.output[from:from+200] {
		from += 100
	}
	return fmt.Sprintf("\n got %.400q\nwant %.400q\n got %.600s\nwant %.600s", got.output[from:], want.output[from:], got.outcome, want.outcome)
}

func compareRandomEncoding(seed uint64, ours, theirs marshalFunc) string {
	s := random.New(seed)
	typ := randomType(s)
	opts, names := randomOptions(s)
	if !s.OneIn(4) {
		opts, names = append(opts, json.Deterministic(true)), names+" sorted"
	}
	for range 6 {
		v := randomValue(s, typ)
		if s.OneIn(3) {
			v = v.Elem()
		}
		if complaint := compareEncoding(ours, theirs, v.Interface(), opts); complaint != "" {
			return fmt.Sprintf("options%s%s\n%v", names, complaint, typ)
		}
	}
	return ""
}

func TestMarshalAgrees(t *testing.T) {
	eachSeed(t, func(seed uint64) string { return compareRandomEncoding(seed, json.Marshal, std.Marshal) })
}

func TestMarshalWriteAgrees(t *testing.T) {
	eachSeed(t, func(seed uint64) string {
		return compareRandomEncoding(seed, writing(json.MarshalWrite), writing(std.MarshalWrite))
	})
}

type (
	// textKey has the name of its string, whatever its number.
	textKey struct {
		name   string
		number int
	}
	rawOutput  string
	textFails  struct{ err error }
	jsonFails  struct{ err error }
	coderCalls func(*jsontext.Encoder) error
	optional   struct {
		V any `json:",omitempty"`
		W any `json:",omitempty"`
	}
	restOf[T any] struct {
		Name  string `json:"name,omitempty"`
		Loose int    `json:"loose,case:ignore"`
		Rest  T      `json:",embed"`
	}
)

func (k textKey) MarshalText() ([]byte, error)                 { return []byte(k.name), nil }
func (r rawOutput) MarshalJSON() ([]byte, error)               { logCall("raw"); return []byte(r), nil }
func (f textFails) MarshalText() ([]byte, error)               { logCall("text"); return nil, f.err }
func (f jsonFails) MarshalJSON() ([]byte, error)               { logCall("json"); return nil, f.err }
func (c coderCalls) MarshalJSONTo(enc *jsontext.Encoder) error { logCall("to"); return c(enc) }

func passingOn(v any) coderCalls {
	return func(enc *jsontext.Encoder) error { return json.MarshalEncode(enc, v) }
}

func nestedIn(v any, levels int) any {
	for range levels {
		v = []any{v}
	}
	return v
}

// rareValues are those that random ones seldom or never are.
func rareValues() []any {
	cyclicMap, cyclicSlice := map[string]any{}, []any{nil}
	cyclicMap["a"], cyclicSlice[0] = cyclicMap, cyclicSlice
	long := strings.Repeat("long ", 2000)
	_, inner := std.Marshal([]any{0, math.NaN()})
	return []any{
		"a\u2028b\u2029<", long + "\u2028", "a\"\xff", long + "\"\xff", map[string]int{"a": 1, "b\xff": 2}, map[string]int{"\xfe": 1, "\xff": 1},
		map[string]string{"a": "\xfe", "b": "\xff"}, map[string]any{"\xfe": 1, "\xff": 1}, []float32{1, float32(math.Inf(1))},
		map[textKey]int{{"a", 1}: 1, {"a", 2}: 1}, map[textKey]placed{{"a", 1}: {}, {"a", 2}: {}}, map[textKey]int{{"\xff", 1}: 1},
		map[textFails]int{{io.EOF}: 1}, textFails{io.EOF}, textFails{errors.ErrUnsupported}, textFails{inner}, jsonFails{inner},
		rawOutput(`{"a":1,"\u0061":2}`), rawOutput(` [ "\u0041\/\n\ud83d\ude00\u2028<" , "\\" ] `), rawOutput("\"\u2028<\""),
		rawOutput(`"\ud800"`), rawOutput("\"\xff\""), rawOutput(`[1,`), rawOutput(``), rawOutput(`1 2`),
		restOf[map[string]int]{"x", 0, map[string]int{"name": 1}}, restOf[map[string]placed]{"", 0, map[string]placed{"name": {}}},
		restOf[map[string]int]{"", 0, map[string]int{"LO-OSE": 1}}, restOf[*map[string]int]{"", 0, &map[string]int{"\xff": 1}},
		restOf[jsontext.Value]{"x", 0, []byte(`{"a":"\u0041", "b":[ ]}`)}, restOf[jsontext.Value]{"x", 0, []byte(`{"n\u0061me":1}`)},
		restOf[jsontext.Value]{"", 0, []byte(`{"a":1,"a":2}`)}, restOf[jsontext.Value]{"", 0, []byte(` {  } `)}, restOf[jsontext.Value]{"", 0, []byte(`[]`)},
		optional{optional{placed{}, optional{nil, placed{}}}, optional{optional{nil, placed{}}, passingOn(1)}}, optional{rawOutput(`{ }`), `"`},
		optional{passingOn(""), math.NaN()}, passingOn(long), passingOn([]any{long, long, map[string]any{"a": math.NaN()}}), passingOn("\xff"),
		coderCalls(func(*jsontext.Encoder) error { return nil }), coderCalls(func(*jsontext.Encoder) error { return io.EOF }),
		coderCalls(func(enc *jsontext.Encoder) error { return enc.WriteToken(jsontext.BeginObject) }),
		coderCalls(func(enc *jsontext.Encoder) error { return enc.WriteToken(jsontext.EndArray) }),
		coderCalls(func(enc *jsontext.Encoder) error { _, err := json.Marshal([]any{0, math.NaN()}); return err }),
		jsonv1.Number("1x"), struct {
			N jsonv1.Number `json:",string"`
		}{"1x"},
		cyclicMap, cyclicSlice, nestedIn(placed{}, 1001),
	}
}

func TestRareValuesAgreeInEveryPlace(t *testing.T) {
	type holder struct {
		First  first
		Before []string
		V      any
		After  []placed
	}
	before := slices.Repeat([]string{strings.Repeat("enough for two parts ", 50)}, 100)
	for name, opts := range map[string][]json.Options{
		"default":  nil,
		"sorted":   {json.Deterministic(true)},
		"indented": {json.Deterministic(true), jsontext.WithIndent(""), jsontext.EscapeForHTML(true)},
		"repaired": {json.Deterministic(true), jsontext.AllowInvalidUTF8(true), jsontext.EscapeForJS(true)},
		"lax":      {jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true), jsontext.PreserveRawStrings(true)},
	} {
		for i, rare := range rareValues() {
			for place, v := range []any{&rare, []any{rare}, holder{V: []any{10, placed{}, rare}, After: make([]placed, 2)}, holder{Before: before, V: rare}} {
				complaint := compareEncoding(json.Marshal, std.Marshal, v, opts) + compareEncoding(writing(json.MarshalWrite), writing(std.MarshalWrite), v, opts)
				if complaint != "" {
					t.Errorf("%s: value %d, a %v, in place %d: %s", name, i, reflect.TypeOf(rare), place, complaint)
				}
			}
		}
	}
}

func TestOutputDepthAgrees(t *testing.T) {
	for _, innermost := range []any{[]any{0}, struct{ A int }{}, map[string]int{"a": 1}, rawOutput("[0]"), passingOn([]int{0})} {
		for _, levels := range []int{9999, 10000} {
			if complaint := compareEncoding(json.Marshal, std.Marshal, nestedIn(innermost, levels), nil); complaint != "" {
				t.Errorf("a %T inside %d levels: %s", innermost, levels, complaint)
			}
		}
	}
}

// partsWriter notes the size of each write, and fails from a given one on.
type partsWriter struct {
	sizes   []int
	failsAt int
}

func (w *partsWriter) Write(p []byte) (int, error) {
	w.sizes = append(w.sizes, len(p))
	if len(w.sizes) == w.failsAt {
		return 0, io.ErrClosedPipe
	}
	return len(p), nil
}

func TestMarshalWriteWritesInGrowingParts(t *testing.T) {
	rows := slices.Repeat([]string{strings.Repeat("x", 100)}, 30_000)
	var w partsWriter
	if err := json.MarshalWrite(&w, rows); err != nil || len(w.sizes) < 3 || w.sizes[1] <= w.sizes[0] || slices.Max(w.sizes) > 1<<20 {
		t.Errorf("the parts have the sizes %v, with %v", w.sizes, err)
	}
	for _, v := range []any{rows, rows[:1]} {
		ours := partsWriter{failsAt: 1}
		got, want := json.MarshalWrite(&ours, v), std.MarshalWrite(&partsWriter{failsAt: 1}, v)
		if !reflect.DeepEqual(got, want) || len(ours.sizes) != 1 {
			t.Errorf("after %d writes the error is %v; want %v", len(ours.sizes), got, want)
		}
	}
}
