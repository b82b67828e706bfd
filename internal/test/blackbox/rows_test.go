package json_test

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/layout"
	"github.com/briskjson/json/internal/test/testenv"
)

// writeRows returns the output for rows, and the errors of all calls.
func writeRows(opts json.RowOptions, rows ...any) (string, error) {
	var (
		out bytes.Buffer
		all []error
	)
	enc := json.NewRowEncoder(&out, opts)
	for _, row := range rows {
		all = append(all, enc.EncodeRow(row))
	}
	err := errors.Join(append(all, enc.Close(), enc.Close())...)
	return out.String(), err
}

func TestRowsEqualMarshalOfThem(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	rows := []any{nil, 1, struct{ M map[string]int }{}, map[string]int16{"b": 1, "a": 2}, &map[int]int{2: 1, 10: 1}}
	for range 5000 {
		row := map[string]any{}
		for range r.IntN(6) {
			row[strings.Repeat("<", r.IntN(8))] = map[string]int{"x": r.IntN(9), strconv.Itoa(r.IntN(3)): 1}
		}
		rows = append(rows, row)
	}
	for _, n := range []int{0, 1, len(rows)} {
		array, _ := stdjson.Marshal(rows[:n])
		var lines bytes.Buffer
		for _, row := range rows[:n] {
			_ = stdjson.NewEncoder(&lines).Encode(row)
		}
		for want, opts := range map[string]json.RowOptions{string(array) + "\n": {}, lines.String(): {Lines: true, Marshal: stdjson.Marshal}} {
			if got, err := writeRows(opts, rows[:n]...); got != want || err != nil {
				t.Errorf("%d rows: got %.200s, %v; want %.200s", n, got, err, want)
			}
		}
	}
}

func TestColumnsLeadInMapRowsOnly(t *testing.T) {
	inner := map[string]int{"a": 1, "b": 2, "m": 3, "z": 4}
	for want, row := range map[string]any{
		`{"z":{"a":1,"b":2,"m":3,"z":4},"m":3,"a":1,"b":2}`: map[string]any{"a": 1, "b": 2, "m": 3, "z": inner},
		`{"z":4,"m":3,"a":1,"b":2}`:                         &inner,
		`{"m":[0,0,0],"a":[0,0,0]}`:                         map[string][3]byte{"a": {}, "m": {}},
		`{"m":["c","d"],"a":["a","b"]}`:                     map[string][2]string{"a": {"a", "b"}, "m": {"c", "d"}},
		`{"M":{"a":1,"b":2,"m":3,"z":4}}`:                   struct{ M map[string]int }{inner},
	} {
		got, err := writeRows(json.RowOptions{Lines: true, Columns: []string{"z", "absent", "m", "z"}}, row, row, row, row)
		if got != strings.Repeat(want+"\n", 4) || err != nil {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	}
}

func TestAFailedRowWritesNothing(t *testing.T) {
	bad, good := map[string]any{"a": 1, "b": math.NaN()}, map[string]any{"a": 1, "b": 2}
	if got, err := writeRows(json.RowOptions{}, bad, good, good, bad, good); got != `[{"a":1,"b":2},{"a":1,"b":2},{"a":1,"b":2}]`+"\n" || err == nil {
		t.Errorf("got %s, %v", got, err)
	}
	cause := errors.New("cause")
	verbatim := json.RowOptions{Lines: true, Marshal: func(v any) ([]byte, error) {
		if s, ok := v.(string); ok {
			return []byte(s), nil
		}
		return nil, cause
	}}
	got, err := writeRows(verbatim, map[string]string{"a": "[\n1 ]\n"}, map[string]any{"b": "1,2"}, good, map[string]any{"c": "2"})
	if _, invalid := errors.AsType[*json.SyntaxError](err); got != "{\"a\":[1]}\n{\"c\":2}\n" || !invalid ||
		!errors.Is(err, cause) || !strings.HasSuffix(err.Error(), "at .a") {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestEncodeValuesWritesTheColumnsInOrder(t *testing.T) {
	var cell any = 1.5
	for want, opts := range map[string]json.RowOptions{
		`[{"z":1,"\u003c":"eA==","y":null},{"z":1.5,"\u003c":{"a":2,"z":1},"y":"t"},{"z":3}]` + "\n": {},
		`{"z":0,"<":0,"y":0}` + "\n" + `{"z":0,"<":0,"y":0}` + "\n" + `{"z":0}` + "\n": {
			Lines: true, API: json.New(json.Config{NoEscapeHTML: true}),
			Marshal: func(v any) ([]byte, error) { _, err := json.Marshal(v); return []byte(" 0"), err },
		},
	} {
		var out bytes.Buffer
		opts.Columns = []string{"z", "<", "y"}
		enc := json.NewRowEncoder(&out, opts)
		clear(opts.Columns)
		for _, bad := range [][]any{nil, {1, 2}, {1, 2, 3, 4}, {1, math.NaN(), 3}} {
			if enc.EncodeValues(bad...) == nil {
				t.Errorf("%v: no error", bad)
			}
		}
		err := errors.Join(enc.EncodeValues(int64(1), []byte("x"), nil), enc.EncodeValues(&cell, map[string]int{"z": 1, "a": 2}, "t"),
			enc.EncodeRow(map[string]int{"z": 3}), enc.Close())
		if err != nil || out.String() != want || enc.EncodeValues(1, 2, 3) == nil {
			t.Errorf("got %s, %v, want %s", &out, err, want)
		}
	}
	if json.NewRowEncoder(io.Discard, json.RowOptions{}).EncodeValues() == nil || new(json.RowEncoder).EncodeValues(1) == nil {
		t.Error("no error without columns")
	}
}

func TestEncodeValuesRefusesColumnsOfOneName(t *testing.T) {
	for _, columns := range [][]string{{"id", "x", "id"}, {"\xff", "x", "\ufffd"}} {
		var out bytes.Buffer
		enc := json.NewRowEncoder(&out, json.RowOptions{Columns: columns, Lines: true})
		if err := enc.EncodeValues(1, 2, 3); !errors.Is(err, json.ErrDuplicateName) || enc.Close() != nil || out.Len() > 0 {
			t.Errorf("%q: got %s, %v", columns, &out, err)
		}
	}
}

func TestEncodeValuesAllocatesNothing(t *testing.T) {
	testenv.SkipUnderRace(t)
	enc := json.NewRowEncoder(io.Discard, json.RowOptions{Columns: []string{"a", "b"}})
	if got := testenv.Allocations(10_000, func() { _ = enc.EncodeValues("text", true) }); got != 0 {
		t.Errorf("%v allocations", got)
	}
}

func TestRowsKeepNoBorrowedNames(t *testing.T) {
	var out bytes.Buffer
	enc, name := json.NewRowEncoder(&out, json.RowOptions{}), []byte("a")
	for _, c := range []byte("aaab") {
		name[0] = c
		_ = enc.EncodeRow(map[string]int{layout.String(name): 1})
	}
	if err := enc.Close(); out.String() != `[{"a":1},{"a":1},{"a":1},{"b":1}]`+"\n" || err != nil || enc.EncodeRow(1) == nil {
		t.Errorf("got %s, %v", &out, err)
	}
}

func TestRowsReportTheWritersError(t *testing.T) {
	for want, out := range map[error]io.Writer{errWrite: &tally{failAt: 2}, io.ErrShortWrite: shortWriter{}} {
		enc := json.NewRowEncoder(out, json.RowOptions{})
		err := enc.EncodeRow(1)
		if err != nil {
			t.Errorf("the first row is not buffered: %v", err)
		}
		for err == nil {
			err = enc.EncodeRow("row")
		}
		for _, err := range []error{err, enc.EncodeRow(1), enc.Flush(), enc.Close(), enc.Close()} {
			if !unchanged(err, want) {
				t.Errorf("got %v, want %v", err, want)
			}
		}
	}
}

func TestWarmRowsAllocateNothing(t *testing.T) {
	testenv.SkipUnderRace(t)
	null := []byte("null")
	rows := []any{map[string]any{"a": 1, "b": map[string]any{"c": "d"}}, map[string]any{"x": 1.5}, &struct{ A int }{}}
	for _, opts := range []json.RowOptions{{}, {Columns: []string{"b"}}, {Marshal: func(any) ([]byte, error) { return null, nil }}} {
		enc := json.NewRowEncoder(io.Discard, opts)
		if got := testenv.Allocations(1, func() {
			for i := range 30_000 {
				_ = enc.EncodeRow(rows[i%len(rows)])
			}
		}); got != 0 {
			t.Errorf("%v allocations", got)
		}
	}
}

func TestRowsWithEverNewKeysTakeBoundedMemory(t *testing.T) {
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	enc, before := json.NewRowEncoder(io.Discard, json.RowOptions{}), heap()
	for i := range 20_000 {
		row := map[string]int{strings.Repeat("k", 1000) + strconv.Itoa(i): 1}
		for range 4 { // often enough to be remembered
			_ = enc.EncodeRow(row)
		}
	}
	if grown := heap() - before; grown > 8<<20 || enc.Close() != nil {
		t.Errorf("the heap has grown by %d bytes", grown)
	}
}

func TestRowEncoderKeepsACopyOfItsColumns(t *testing.T) {
	var out strings.Builder
	header := []byte("z")
	enc := json.NewRowEncoder(&out, json.RowOptions{Lines: true, Columns: []string{layout.String(header)}})
	header[0] = 'a'
	if err := errors.Join(enc.EncodeRow(map[string]int{"a": 1, "z": 2}), enc.Close()); err != nil || out.String() != `{"z":2,"a":1}`+"\n" {
		t.Errorf("got %s, %v", &out, err)
	}
}
