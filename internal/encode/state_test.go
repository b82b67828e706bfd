//go:build !race

// Under the race detector sync.Pool drops some of what it is given, so these tests cannot run there.

package encode

import (
	"bytes"
	"io"
	"math"
	"runtime"
	"strings"
	"testing"
	"weak"

	"github.com/briskjson/json/internal/format"
	"github.com/briskjson/json/internal/testenv"
)

func TestAllocationsPerCall(t *testing.T) {
	for _, v := range []any{sample(), *sample(), map[string]int{"a": 1}, make([]everything, 10_000)} {
		want, err := settings.Marshal(v)
		if err != nil {
			t.Fatal(err)
		}
		exact := make([]byte, 0, len(want))
		stream := &Stream{W: io.Discard, Style: format.Style{Indent: "\t"}}
		for name, c := range map[string]struct {
			call func()
			want float64
		}{
			"Marshal":       {func() { _, err = settings.Marshal(v) }, 1},
			"MarshalIndent": {func() { _, err = settings.MarshalIndent(v, stream.Style) }, 1},
			"Append":        {func() { _, err = settings.Append(exact, v) }, 0},
			"Write":         {func() { err = settings.Write(stream, v) }, 0},
		} {
			if got := testenv.Allocations(10, c.call); got != c.want || err != nil {
				t.Errorf("%s of %T: %v allocations, want %v; error %v", name, v, got, c.want, err)
			}
		}
	}
}

func TestAppendWritesNothingBeyondItsResult(t *testing.T) {
	for v, want := range map[any]string{[2]any{1, "a"}: `x[1,"a"]`, [2]any{1, math.Inf(1)}: "x"} {
		array := bytes.Repeat([]byte("x"), 200)
		got, _ := settings.Append(array[:1], v)
		if string(got) != want || string(array) != want+strings.Repeat("x", 200-len(want)) {
			t.Errorf("got %s in %s, want %s", got, array, want)
		}
	}
}

func TestPooledMemoryHoldsNoValues(t *testing.T) {
	type payload struct{ Text [64]byte }
	for name, holder := range map[string]func(*payload) any{
		"any":       func(p *payload) any { return threeRows[string, any](p, nil) },
		"pointers":  func(p *payload) any { return threeRows[string](p, nil) },
		"slices":    func(p *payload) any { return threeRows[string](p.Text[:], nil) },
		"reflected": func(p *payload) any { return threeRows[string]([2]*payload{p}, [2]*payload{}) },
		"boxed":     func(p *payload) any { return struct{ P *payload }{p} },
		"failure":   func(p *payload) any { return map[string]any{"a": p, "b": math.NaN()} },
	} {
		p := new(payload)
		watch := weak.Make(p)
		_, _ = settings.Marshal(holder(p))
		runtime.GC() // pools outlast one collection
		if watch.Value() != nil {
			t.Errorf("%s: the value is still referenced", name)
		}
	}
}

func TestSmallCallsLetGoOfALargeBuffer(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // one pooled state
	e := settings.newState(true)
	b, _ := e.run(make([]int, 1<<20))
	watch := weak.Make(&b[0])
	e.release(b)
	for range 3 {
		_, _ = settings.Marshal(1)
		runtime.GC()
	}
	if watch.Value() != nil {
		t.Error("the buffer is still pooled")
	}
}
