package trust

import (
	"flag"
	"runtime"
	"strings"
	"testing"
)

var megabytes = flag.Int("mb", 0, "the size of the large document in the tests of memory, if not their default")

// documentSize returns the bytes that -mb asks for, or else the test's usual megabytes.
func documentSize(usual int) int {
	if *megabytes > 0 {
		usual = *megabytes
	}
	return usual * 1e6
}

var rep = strings.Repeat

// live returns the bytes in use after a collection.
func live() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// liveWithoutPools is live after the second collection, which empties every sync.Pool that nobody has used.
func liveWithoutPools() int {
	runtime.GC()
	return live()
}

// allocated returns the bytes that f allocates, starting with empty pools.
func allocated(f func()) float64 {
	var before, after runtime.MemStats
	liveWithoutPools()
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
