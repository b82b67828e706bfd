package testenv

import (
	"math"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
)

// Allocations is testing.AllocsPerRun with a result that depends on f alone. That function counts for the whole
// process and warms up with one call, so it also sees what earlier tests left in the pools, a collection that empties
// them, and the runtime's own goroutines. Those come and go, which the allocations of f do not.
func Allocations(runs int, f func()) float64 {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // pools are kept by processor
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	fewest := math.Inf(1)
	for try := 0; try < 3 && fewest > 0; try++ {
		runtime.GC()
		runtime.GC() // the second collection empties the pools
		fewest = min(fewest, testing.AllocsPerRun(runs, f))
	}
	return fewest
}

// SkipUnderRace skips a test that counts allocations or memory where the race detector or checkptr is on:
// with them, pools drop what they are given and more values escape.
func SkipUnderRace(t testing.TB) {
	t.Helper()
	if info, ok := debug.ReadBuildInfo(); ok && slices.ContainsFunc(info.Settings, func(s debug.BuildSetting) bool {
		return s.Key == "-race" || s.Key == "-gcflags" && strings.Contains(s.Value, "checkptr")
	}) {
		t.Skip("allocations differ under the race detector and checkptr")
	}
}

// AllocatedBytes returns how many bytes the process allocates while f runs once.
func AllocatedBytes(f func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}
