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
	"github.com/briskjson/json/internal/options"
	"github.com/briskjson/json/internal/test/testenv"
)

func TestAllocationsPerCall(t *testing.T) {
	for _, v := range []any{filledValue(), *filledValue(), map[string]int{"a": 1}, make([]everything, 10_000)} {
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
	b, _ := e.run(settings.unpack(make([]int, 1<<20)))
	watch := weak.Make(&b[0])
	e.release(b)
	for range 3 {
		_, _ = settings.Marshal([]int{1})
		runtime.GC()
	}
	if watch.Value() != nil {
		t.Error("the buffer is still pooled")
	}
}

func liveBytes(collections int, between func()) int {
	for range collections {
		between()
		runtime.GC()
	}
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return int(m.HeapAlloc)
}

func TestPoolsLetGoOfWhatOneHugeCallNeeded(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	const huge = 4 << 20
	var inParts Settings
	inParts.Configure(options.Options{FlushSize: 4096}, nil)
	indented := func(v any) { _ = inParts.Write(&Stream{W: io.Discard, Style: format.Style{Indent: " "}}, v) }
	marshal := func(v any) { _, _ = settings.Marshal(v) }
	wideMap := func() map[int]any {
		m := map[int]any{}
		for i := range huge / 64 {
			m[i] = nil
		}
		return m
	}
	type quoted struct {
		Text string `json:",string"`
		Fail float64
	}
	medium := strings.Repeat("m", 2*smallBuffer/3)
	for name, hugeCall := range map[string]func(){
		"buffer":           func() { marshal([]string{strings.Repeat("x", huge)}) },
		"map":              func() { marshal(wideMap()) },
		"map in parts":     func() { indented(wideMap()) },
		"indented part":    func() { indented([]string{strings.Repeat("x", huge)}) },
		"quoted text":      func() { marshal(quoted{Text: strings.Repeat("x", huge)}) },
		"failure":          func() { marshal(quoted{strings.Repeat("x", huge), math.NaN()}) },
		"keys":             func() { m := map[string]int{strings.Repeat("k", huge): 1}; marshal([]any{m, m, m}) },
		"values of a type": func() { marshal(map[string][huge / 8]int{"a": {}}) },
	} {
		for others, call := range map[string]func(){
			"small":  func() { marshal([]int{1}); indented([]int{1}) },
			"maps":   func() { marshal(map[int]any{1: nil}); indented(map[int]any{1: nil}) },
			"medium": func() { marshal([]string{medium, medium}) },
		} {
			before := liveBytes(2, func() {})
			hugeCall()
			if kept := liveBytes(4, call) - before; kept > huge/4 {
				t.Errorf("%s: %d bytes stay pooled during %s calls", name, kept, others)
			}
		}
	}
}

// A remarshaled value calls Marshal from its method.
type remarshaled string

func (r remarshaled) MarshalJSON() ([]byte, error) { return settings.Marshal([]string{string(r)}) }

func TestCallsFromMethodsLeaveTheOuterBufferAlone(t *testing.T) {
	for _, count := range []int{10, 100, 2000} {
		values := make([]remarshaled, count)
		for i := range values {
			values[i] = remarshaled(strings.Repeat("x", 1000))
		}
		var v any = values
		call := func() { _, _ = settings.Marshal(v) }
		const own = 2 // the method allocates a slice and an interface, besides its result
		got := testenv.Allocations(20, call)
		if want := float64(count*(own+1) + 1); got > want {
			t.Errorf("%d values: %v allocations, want %v", count, got, want)
		}
	}
}

func TestALargeValueAmongSmallOnesReusesItsBuffer(t *testing.T) {
	for name, text := range map[string]string{"plain": "x", "escaped": "a line\n"} {
		var small, large any = []string{"a"}, []string{strings.Repeat(text, 200_000)}
		got := testenv.Allocations(20, func() { _, _ = settings.Marshal(small); _, _ = settings.Marshal(large) })
		if got > 3 { // the results, and the box in which the buffer is pooled
			t.Errorf("%s: %v allocations", name, got)
		}
	}
}
