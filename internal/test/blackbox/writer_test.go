package json_test

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/test/testenv"
)

// writeRandom writes a value token by token, with flushes anywhere, and returns it.
func writeRandom(w *json.Writer, r *rand.Rand, depth int) any {
	if r.IntN(3) == 0 {
		_ = w.Flush()
	}
	switch kind := r.IntN(12); {
	case kind < 3 && depth < 5:
		elements := []any{}
		w.BeginArray()
		for range r.IntN(4) {
			elements = append(elements, writeRandom(w, r, depth+1))
		}
		_ = w.Flush()
		w.EndArray()
		return elements
	case kind < 6 && depth < 5:
		members := map[string]any{}
		w.BeginObject()
		for _, name := range []string{"", "<", "b\n"}[:r.IntN(4)] {
			w.Name(name)
			members[name] = writeRandom(w, r, depth+1)
		}
		w.EndObject()
		return members
	}
	switch r.IntN(7) {
	case 0:
		w.Bool(true)
		return true
	case 1:
		w.Uint64(math.MaxUint64)
		return uint64(math.MaxUint64)
	case 2:
		w.Float32(0.1)
		return float32(0.1)
	case 3:
		w.Float64(1e21)
		return 1e21
	case 4:
		w.TextBytes([]byte("]\xff\n"))
		return "]\xff\n"
	case 5:
		w.Raw([]byte(" [ {\n} ] "))
		return []struct{}{{}}
	}
	w.Encode([]any{1, marshalFunc(func() ([]byte, error) { return []byte("2"), w.Flush() })})
	return []int{1, 2}
}

func TestWriterWritesWhatAnEncoderDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, flushSize := range []int{0, 1, 20} {
		var got, want bytes.Buffer
		w, enc := json.New(json.Config{FlushSize: flushSize}).NewWriter(&got), stdjson.NewEncoder(&want)
		for range 2000 {
			prefix, indent := ">"[:r.IntN(2)], "\t"[:r.IntN(2)]
			w.SetIndent(prefix, indent)
			enc.SetIndent(prefix, indent)
			_ = enc.Encode(writeRandom(w, r, 0))
		}
		if err := w.Flush(); err != nil || got.String() != want.String() {
			t.Errorf("FlushSize %d: %v\n got %.200s\nwant %.200s", flushSize, err, &got, &want)
		}
	}
}

func TestWriterFlushesWhenFull(t *testing.T) {
	var out tally
	w := json.NewWriter(&out)
	w.BeginArray()
	for range 100_000 {
		w.Null()
	}
	w.Encode(make([]int, 250_000))
	if out.total < 900_000 || out.largest > 33<<10 {
		t.Errorf("%+v", out)
	}
}

type shortWriter struct{}

func (shortWriter) Write(b []byte) (int, error) { return len(b) - 1, nil }

func TestAWritersFirstErrorSticks(t *testing.T) {
	for want, out := range map[error]io.Writer{errWrite: &tally{failAt: 1}, io.ErrShortWrite: shortWriter{}} {
		w := json.NewWriter(out)
		w.Null()
		err := w.Flush()
		w.EndArray()
		if !unchanged(err, want) || !unchanged(w.Err(), want) || !unchanged(w.Flush(), want) {
			t.Errorf("got %v and then %v, want %v", err, w.Err(), want)
		}
	}
	var out tally
	w := json.NewWriter(&out)
	w.Name("a")
	misuse := w.Err()
	w.Float64(math.NaN())
	if misuse == nil || !unchanged(w.Flush(), misuse) || out.calls > 0 {
		t.Errorf("got %v and then %v, after %d calls", misuse, w.Err(), out.calls)
	}
	for w = json.NewWriter(&out); w.Err() == nil; {
		w.BeginArray()
	}
	if !errors.Is(w.Err(), json.ErrLimit) {
		t.Errorf("endless nesting: %v", w.Err())
	}
	var zero json.Writer
	zero.Encode(1)
	if zero.Flush() == nil {
		t.Error("the zero Writer has no error")
	}
}

func TestWriterResetStartsAnew(t *testing.T) {
	api := json.New(json.Config{NoEscapeHTML: true, FlushSize: 4})
	for name, use := range map[string]func(*json.Writer){
		"unflushed":     func(w *json.Writer) { w.Int64(1) },
		"open":          func(w *json.Writer) { w.BeginArray(); w.BeginArray(); _ = w.Flush() },
		"misused":       func(w *json.Writer) { w.EndObject() },
		"write failed":  func(w *json.Writer) { w.Encode(make([]int, 100)) },
		"encode failed": func(w *json.Writer) { w.Encode(map[string]any{"a": map[string]any{"b": math.NaN()}}) },
	} {
		w := api.NewWriter(&tally{failAt: 3})
		w.SetIndent("", " ")
		use(w)
		var out bytes.Buffer
		w.Reset(&out)
		w.Encode(map[string]any{"<": []int{1}})
		if err := w.Flush(); err != nil || out.String() != "{\n \"<\": [\n  1\n ]\n}\n" {
			t.Errorf("%s: got %q, %v", name, &out, err)
		}
	}
}

func TestTheZeroWriterIsReadyForReset(t *testing.T) {
	var (
		w   json.Writer
		out bytes.Buffer
	)
	w.Reset(&out)
	w.Encode(map[string]string{"a": "<"})
	if w.Flush() != nil || out.String() != `{"a":"\u003c"}`+"\n" {
		t.Errorf("got %q, %v", &out, w.Err())
	}
	testenv.SkipUnderRace(t)
	if got := testenv.Allocations(10, func() { w.Reset(io.Discard); w.Text("text"); _ = w.Flush() }); got != 0 {
		t.Errorf("%v allocations", got)
	}
}

func TestWriterResetInsideAValueIsAnError(t *testing.T) {
	codec := json.TypeCodec[int]{Encode: func(w *json.Writer, _ *int) error { w.Reset(io.Discard); w.Null(); return nil }}
	if out, err := json.New(json.Config{Codecs: []json.Codec{codec}}).Marshal(1); err == nil {
		t.Errorf("in a codec: got %s", out)
	}
	w := json.NewWriter(io.Discard)
	reset := marshalFunc(func() ([]byte, error) { w.Reset(io.Discard); return []byte("1"), nil })
	w.Encode(map[string]any{"a": reset, "b": reset})
	if w.Err() == nil {
		t.Error("in a method: no error")
	}
}
