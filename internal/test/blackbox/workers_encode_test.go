package json_test

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv"
	"github.com/briskjson/json/internal/test/testenv/random"
)

// A bundle is written by a codec, token by token.
type bundle struct {
	Inside any
	Fails  bool
}

func encodeBundle(w *json.Writer, p *bundle) error {
	w.BeginObject()
	w.Name("label")
	text := w.TextWriter()
	_, _ = io.WriteString(text, "<fragile>")
	_ = text.Close()
	w.Name("inside")
	w.Encode(p.Inside)
	if p.Fails {
		return errSeal
	}
	w.EndObject()
	return w.Err()
}

type freight interface{ isFreight() }

func (bundle) isFreight() {}

// oddLoads are values that depend on their place in the output. Toolchains with json/v2 add one.
var oddLoads = []any{math.NaN(), &seal{"fails"}, json.RawMessage(`{"a":]`), map[any]int{[1]int{}: 1}, bundle{Fails: true}, nested(10_001)}

func nested(depth int) (v any) {
	for range depth {
		v = []any{v}
	}
	return v
}

// load returns a value with long arrays at several depths. With a rarity above 0, one in so many leaves is odd.
func load(s random.Source, depth, rarity int) any {
	if rarity > 0 && s.OneIn(rarity) {
		return random.Pick(s, oddLoads...)
	}
	if depth == 0 || s.OneIn(4) {
		return random.Pick[any](s, nil, 1.5, "<text>", &seal{"s"}, json.RawMessage(` [1, 2]`), make([]float32, s.IntN(40)), [20]bool{}, make([]*crate, s.IntN(9)))
	}
	list := make([]any, s.IntN(random.Pick(s, 3, 30)))
	for i := range list {
		list[i] = load(s, depth-1, rarity)
	}
	return random.Pick[any](s, list, list, map[string]any{"a": list, "b": load(s, depth-1, rarity)}, crate{Parts: list}, bundle{Inside: list}, slices.Values(list))
}

// A writeLog keeps each write apart, and fails once it has so many.
type writeLog struct {
	writes []string
	most   int
}

func (l *writeLog) Write(p []byte) (int, error) {
	if len(l.writes) == l.most {
		return 0, errRead
	}
	l.writes = append(l.writes, string(p))
	return len(p), nil
}

// traceEncoding logs each way to encode v, with the details of the errors.
func traceEncoding(api *json.API, v any, indent string, mostWrites int) (log []string) {
	note := func(output any, err error) {
		log = append(log, fmt.Sprintf("%s, %T %v", output, err, err))
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			log = append(log, fmt.Sprint(syntax.Offset))
		}
		if placed, ok := errors.AsType[*json.PositionError](err); ok {
			log = append(log, fmt.Sprint(placed.Offset, placed.Path))
		}
	}
	note(api.Marshal(v))
	note(api.Append([]byte("before"), v))
	out := &writeLog{most: mostWrites}
	enc := api.NewEncoder(out)
	enc.SetIndent("", indent)
	note("", enc.Encode(v))
	note("", enc.Encode(1))
	w := api.NewWriter(out)
	w.Null()
	w.Encode(v)
	note("", w.Flush())
	w.Reset(out)
	w.BeginObject()
	w.Name("list")
	w.BeginArray()
	w.Encode(v)
	w.EndArray()
	w.Name("again")
	w.Encode(v)
	note("", w.Flush())
	return append(log, out.writes...)
}

func TestWorkersKeepEverySettingInEncoding(t *testing.T) {
	for seed := range uint64(testenv.Rounds(300)) {
		s := random.New(seed)
		testenv.ShareFrom(t, random.Pick(s, 64, 500, 4000))
		c := json.Config{
			Iterators: true, NoEscapeHTML: s.OneIn(2), NilAsEmpty: s.OneIn(2), NonFiniteAsNull: s.OneIn(2), FlushSize: random.Pick(s, 0, 0, 1, 100, 5000),
			Codecs: []json.Codec{json.TypeCodec[bundle]{Encode: encodeBundle}},
		}
		if s.OneIn(3) {
			c.Codecs = append(c.Codecs, json.Union("kind", map[string]freight{"bundle": bundle{}}))
		}
		v, indent, mostWrites := load(s, 3, random.Pick(s, 0, 30, 300)), random.Pick(s, "", "", " "), random.Pick(s, -1, -1, s.IntN(30))
		want := traceEncoding(json.New(c), v, indent, mostWrites)
		c.Workers = 2 + s.IntN(7)
		if got := traceEncoding(json.New(c), v, indent, mostWrites); !reflect.DeepEqual(got, want) {
			i := 0
			for i < min(len(got), len(want))-1 && got[i] == want[i] {
				i++
			}
			same := 0
			for same+100 < min(len(got[i]), len(want[i])) && got[i][same:same+100] == want[i][same:same+100] {
				same += 100
			}
			t.Fatalf("seed %d, entry %d from byte %d:\n got %.300s\nwant %.300s", seed, i, same, got[i][same:], want[i][same:])
		}
	}
}

func TestWorkersKeepTheOffsetOfACodecsError(t *testing.T) {
	testenv.ShareFrom(t, 400)
	long, failing := slices.Repeat([]any{1.5}, 1000), bundle{Fails: true}
	for name, v := range map[string]any{
		"in a piece":     append(slices.Clip(long), failing),
		"behind pieces":  map[string]any{"a": long, "b": failing},
		"around pieces":  []any{bundle{Inside: long, Fails: true}},
		"between pieces": map[string]any{"a": long, "b": bundle{Inside: long, Fails: true}},
	} {
		c := json.Config{Codecs: []json.Codec{json.TypeCodec[bundle]{Encode: encodeBundle}}}
		want := traceEncoding(json.New(c), v, "", 0)
		c.Workers = 3
		if got := traceEncoding(json.New(c), v, "", 0); !slices.Equal(got, want) {
			t.Errorf("%s:\n got %q\nwant %q", name, got, want)
		}
	}
}

// One element yields far more than fits in memory, unless its text leaves while it is encoded.
func TestWorkersHoldLittleOfAStream(t *testing.T) {
	testenv.SkipUnderRace(t)
	line := strings.Repeat("x", 1000)
	lines := make([]iter.Seq[string], 8000)
	for i := range lines {
		lines[i] = slices.Values([]string{line})
	}
	var before, during runtime.MemStats
	lines[5000] = func(yield func(string) bool) {
		for n := 0; n < 40_000 && yield(line); n++ {
		}
		runtime.GC()
		runtime.ReadMemStats(&during)
	}
	runtime.GC()
	runtime.ReadMemStats(&before)
	err := json.New(json.Config{Workers: 4, Iterators: true, FlushSize: 4096}).NewEncoder(io.Discard).Encode(lines)
	if held := int64(during.HeapAlloc - before.HeapAlloc); err != nil || held > 8<<20 {
		t.Errorf("%d bytes are held; %v", held, err)
	}
}

type panickingWriter struct{ left int }

func (w *panickingWriter) Write(p []byte) (int, error) {
	w.left -= len(p)
	if w.left < 0 {
		panic(errRead)
	}
	return len(p), nil
}

func TestWorkersPassOnThePanicOfAWriter(t *testing.T) {
	testenv.ShareFrom(t, 1000)
	defer func() {
		if p := recover(); p != errRead {
			t.Errorf("recovered %v", p)
		}
	}()
	_ = json.New(json.Config{Workers: 4, FlushSize: 100}).NewEncoder(&panickingWriter{10_000}).Encode(numberedSeals(3000))
}

// Only codecs and unions make a stream follow what it writes. Any other error has its true path or none.
func TestErrorBehindWrittenPartsHasNoWrongPath(t *testing.T) {
	testenv.ShareFrom(t, 400)
	type record struct {
		A    int
		Rest json.Rest
	}
	records := make([]record, 1000)
	records[999].Rest = json.Rest{{Name: "A", Value: []byte("1")}}
	value := map[string]any{"before": slices.Repeat([]int{1}, 100), "x": records}
	codecs := []json.Codec{json.TypeCodec[bundle]{Encode: encodeBundle}}
	for _, test := range []struct {
		config json.Config
		path   string
	}{
		{json.Config{}, ".x.999.A"},
		{json.Config{FlushSize: 1 << 20}, ".x.999.A"},
		{json.Config{FlushSize: 50, Codecs: codecs}, ".x.999.A"},
		{json.Config{FlushSize: 50}, ""},
	} {
		for test.config.Workers = 1; test.config.Workers <= 3; test.config.Workers++ {
			err := json.New(test.config).NewEncoder(io.Discard).Encode(value)
			if placed, ok := errors.AsType[*json.PositionError](err); !ok || placed.Path != test.path {
				t.Errorf("%+v: got %v, want an error at %q", test.config, err, test.path)
			}
		}
	}
}
