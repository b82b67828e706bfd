package json_test

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"io"
	"iter"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv"
)

// encodeEveryWay encodes v through each entry point, and gives check the compact text.
func encodeEveryWay(c json.Config, v any, check func(way, got string, err error)) {
	api := json.New(c)
	c.FlushSize = 1
	eager := json.New(c)
	indented := func(api *json.API, out io.Writer) error {
		enc := api.NewEncoder(nil)
		enc.SetIndent("", "\t")
		enc.Reset(out)
		return enc.Encode(v)
	}
	written := func(w *json.Writer) error { w.Encode(v); return w.Flush() }
	row := func(enc *json.RowEncoder) error { return errors.Join(enc.EncodeRow(v), enc.Close()) }
	for way, encode := range map[string]func(*bytes.Buffer) error{
		"Marshal":         func(out *bytes.Buffer) error { b, err := api.Marshal(v); out.Write(b); return err },
		"Append":          func(out *bytes.Buffer) error { b, err := api.Append(nil, v); out.Write(b); return err },
		"MarshalIndent":   func(out *bytes.Buffer) error { b, err := api.MarshalIndent(v, "", "\t"); out.Write(b); return err },
		"Encoder":         func(out *bytes.Buffer) error { return api.NewEncoder(out).Encode(v) },
		"EncoderIndent":   func(out *bytes.Buffer) error { return indented(api, out) },
		"FlushSize":       func(out *bytes.Buffer) error { return eager.NewEncoder(out).Encode(v) },
		"FlushSizeIndent": func(out *bytes.Buffer) error { return indented(eager, out) },
		"Writer":          func(out *bytes.Buffer) error { return written(api.NewWriter(out)) },
		"EagerWriter":     func(out *bytes.Buffer) error { return written(eager.NewWriter(out)) },
		"Rows": func(out *bytes.Buffer) error {
			return row(json.NewRowEncoder(out, json.RowOptions{API: api, Lines: true}))
		},
		"Columns": func(out *bytes.Buffer) error {
			return row(json.NewRowEncoder(out, json.RowOptions{API: eager, Lines: true, Columns: []string{"absent"}}))
		},
	} {
		var out bytes.Buffer
		err := encode(&out)
		got := strings.TrimSuffix(out.String(), "\n")
		if err == nil && strings.HasSuffix(way, "Indent") {
			compact := strings.NewReplacer("\n", "", "\t", "", `": `, `":`).Replace(got)
			var again bytes.Buffer
			if stdjson.Indent(&again, []byte(compact), "", "\t") == nil && again.String() == got {
				got = compact
			}
		}
		check(way, got, err)
	}
}

func encodesTo(t *testing.T, c json.Config, v any, want string) {
	t.Helper()
	encodeEveryWay(c, v, func(way, got string, err error) {
		t.Helper()
		if got != want || err != nil {
			t.Errorf("%s of %T: got %s, %v; want %s", way, v, got, err, want)
		}
	})
}

// failsToEncode wants an error that mentions text and, unless cause is nil, wraps cause.
func failsToEncode(t *testing.T, c json.Config, v any, cause error, text string) {
	t.Helper()
	encodeEveryWay(c, v, func(way, got string, err error) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error()+"$", text) || cause != nil && !errors.Is(err, cause) {
			t.Errorf("%s of %T: got %.80s, %.300v; want an error with %q", way, v, got, err, text)
		}
	})
}

var errWrite = errors.New("write failed")

// A tally counts what it is given. Its call number failAt, counted from 1, fails.
type tally struct{ calls, total, largest, failAt int }

func (w *tally) Write(b []byte) (int, error) {
	w.calls++
	if w.calls == w.failAt {
		return 0, errWrite
	}
	w.total, w.largest = w.total+len(b), max(w.largest, len(b))
	return len(b), nil
}

// unchanged reports whether err is want itself, not wrapped.
func unchanged(err, want error) bool { return err == want }

func countTo(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; i < n && yield(i); i++ {
		}
	}
}

func TestNoEscapeHTMLLeavesMarkup(t *testing.T) {
	v := map[string]any{"<": struct {
		Raw json.RawMessage `json:"&"`
	}{json.RawMessage(`[">"]`)}}
	encodesTo(t, json.Config{}, v, `{"\u003c":{"\u0026":["\u003e"]}}`)
	encodesTo(t, json.Config{NoEscapeHTML: true}, v, `{"<":{"&":[">"]}}`)

	var out bytes.Buffer
	enc := json.New(json.Config{NoEscapeHTML: true}).NewEncoder(&out)
	enc.SetEscapeHTML(true)
	if err := enc.Encode("<"); err != nil || out.String() != "\"\\u003c\"\n" {
		t.Errorf("after SetEscapeHTML: %s, %v", &out, err)
	}
}

func TestNilAsEmptyChangesSlicesAndMaps(t *testing.T) {
	v := struct {
		S []int
		B []byte
		M map[int]int
		A []any
		P *[]int
		R json.RawMessage
		O []int `json:",omitempty"`
	}{A: []any{[]any(nil), map[string]any(nil), []byte(nil), nil, [][]int{nil, {1}}}}
	encodesTo(t, json.Config{}, v, `{"S":null,"B":null,"M":null,"A":[null,null,null,null,[null,[1]]],"P":null,"R":null}`)
	encodesTo(t, json.Config{NilAsEmpty: true}, v, `{"S":[],"B":"","M":{},"A":[[],{},"",null,[[],[1]]],"P":null,"R":null}`)
	encodesTo(t, json.Config{NilAsEmpty: true}, map[string]int(nil), `{}`)
}

func TestNonFiniteAsNullReplacesTheError(t *testing.T) {
	nan := math.NaN()
	for want, v := range map[string]any{
		`null`: nan, `[1,null]`: []float64{1, math.Inf(-1)}, `[null]`: []float32{float32(nan)},
		`{"a":null}`: map[string]any{"a": &nan}, `{"F":null}`: struct{ F float64 }{nan},
		`{"P":"1","Q":null}`: struct {
			P, Q float64 `json:",string"`
		}{1, nan},
	} {
		failsToEncode(t, json.Config{}, v, nil, "unsupported value")
		encodesTo(t, json.Config{NonFiniteAsNull: true}, v, want)
	}
}

func TestUnsortedKeysKeepsEveryMember(t *testing.T) {
	m := map[string]int{}
	for i := range 100 {
		m[strings.Repeat("k", i)] = i
	}
	sorted, _ := stdjson.Marshal(m)
	encodesTo(t, json.Config{}, m, string(sorted))
	encodeEveryWay(json.Config{UnsortedKeys: true}, m, func(way, got string, err error) {
		var back map[string]int
		if err != nil || stdjson.Unmarshal([]byte(got), &back) != nil || !maps.Equal(back, m) || got == string(sorted) {
			t.Errorf("%s: %.80s, %v", way, got, err)
		}
	})
}

func iteratesAlike[T any](t *testing.T, values ...T) {
	t.Helper()
	want, _ := stdjson.Marshal(append([]T{}, values...))
	encodesTo(t, json.Config{Iterators: true}, slices.Values(values), string(want))
	for _, v := range values {
		m := map[string]T{"<k": v}
		want, _ = stdjson.Marshal(m)
		encodesTo(t, json.Config{Iterators: true}, maps.All(m), string(want))
	}
}

func TestIteratorsEncodeAsWhatTheyYield(t *testing.T) {
	iteratesAlike[int](t)
	iteratesAlike(t, 1, -2)
	iteratesAlike[int8](t, -1, 2)
	iteratesAlike[int16](t, -1, 2)
	iteratesAlike[int32](t, -1, 2)
	iteratesAlike[float32](t, 0.1)
	iteratesAlike(t, 0.1, 2)
	iteratesAlike(t, true, false)
	iteratesAlike(t, "a", "")
	iteratesAlike(t, []int{1}, nil)
	iteratesAlike(t, new(1), nil)
	iteratesAlike(t, map[string]int{"a": 1}, nil)
	iteratesAlike[any](t, 1, nil, []any{})
	iteratesAlike(t, time.Unix(1, 0).UTC())
	iteratesAlike(t, struct{ A, B float64 }{1, 2}, struct{ A, B float64 }{})

	type name string
	v := struct {
		Nil   iter.Seq[int]
		Gone  iter.Seq[int] `json:",omitempty"`
		Plain func(func(name, iter.Seq[int]) bool)
		Empty iter.Seq2[string, int]
	}{Plain: maps.All(map[name]iter.Seq[int]{"n": countTo(2)}), Empty: maps.All(map[string]int{})}
	encodesTo(t, json.Config{Iterators: true}, v, `{"Nil":null,"Plain":{"n":[0,1]},"Empty":{}}`)
	failsToEncode(t, json.Config{}, v, nil, "unsupported type")
	failsToEncode(t, json.Config{Iterators: true}, slices.All([]int{1}), nil, "unsupported type")
}

type marshalFunc func() ([]byte, error)

func (f marshalFunc) MarshalJSON() ([]byte, error) { return f() }

func TestMisbehavingIteratorsDoNoHarm(t *testing.T) {
	c := json.Config{Iterators: true}
	var kept func(any) bool
	encodesTo(t, c, []any{
		func(yield func(any) bool) { kept = yield },
		func(yield func(bool) bool) { yield(kept(1)) },
	}, `[[],[false]]`)
	failsToEncode(t, c, func(yield func(float64) bool) {
		if yield(math.NaN()) || yield(1) {
			t.Error("yield wants more after a failure")
		}
	}, nil, "NaN")
	failsToEncode(t, c, func(yield func(any) bool) {
		yield(marshalFunc(func() ([]byte, error) { yield(1); return []byte("2"), nil }))
	}, nil, "yields before")
	failsToEncode(t, c, func(yield func(any) bool) {
		defer func() { _ = recover() }()
		yield([]any{marshalFunc(func() ([]byte, error) { panic("swallowed") })})
	}, nil, "panic")
	var endless iter.Seq[any]
	endless = func(yield func(any) bool) { yield(endless) }
	if _, err := json.New(c).Marshal(endless); err == nil {
		t.Error("an iterator that yields itself has no error")
	}
}

func TestFlushSizeBoundsWhatAnEncoderHolds(t *testing.T) {
	const n, size = 20_000, 1000
	m := map[int]bool{}
	for i := range n {
		m[i] = true
	}
	for _, v := range []any{countTo(n), struct{ S []int }{make([]int, n)}, new([n]bool), m, []any{make([]any, n)}} {
		for _, indent := range []string{"", " "} {
			var whole, parts tally
			for flushSize, w := range map[int]*tally{0: &whole, size: &parts} {
				enc := json.New(json.Config{Iterators: true, FlushSize: flushSize}).NewEncoder(w)
				enc.SetIndent("", indent)
				if err := enc.Encode(v); err != nil {
					t.Fatal(err)
				}
			}
			if whole.calls != 1 || parts.total != whole.total || parts.largest < size || parts.largest > (size+20)*(1+2*len(indent)) {
				t.Errorf("%T, indent %q: %+v in parts, %+v whole", v, indent, parts, whole)
			}
		}
	}
}

func TestAnIteratorIsStreamedWithoutAllocatingPerValue(t *testing.T) {
	testenv.SkipUnderRace(t)
	enc := json.New(json.Config{Iterators: true, FlushSize: 4096}).NewEncoder(io.Discard)
	if got := testenv.Allocations(2, func() { _ = enc.Encode(countTo(1_000_000)) }); got > 20 {
		t.Errorf("%v allocations", got)
	}
}

func TestAWritersErrorStopsTheIterator(t *testing.T) {
	w := &tally{failAt: 3}
	enc := json.New(json.Config{Iterators: true, FlushSize: 100}).NewEncoder(w)
	if err := enc.Encode([]any{countTo(math.MaxInt)}); !unchanged(err, errWrite) || !unchanged(enc.Encode(1), errWrite) || w.calls != 3 {
		t.Errorf("%v after %d calls", err, w.calls)
	}
	enc.Reset(w)
	if enc.Encode(math.NaN()) == nil || enc.Encode(1) != nil {
		t.Error("a value that wrote nothing has ended the stream")
	}
	if enc.Encode(append(make([]float64, 100), math.NaN())) == nil || enc.Encode(1) == nil {
		t.Error("the stream goes on inside a value that failed")
	}
}
