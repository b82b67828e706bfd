package compat

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

var (
	isolateAll = flag.Bool("isolate", false, "run every case in a process of its own")
	show       = flag.Bool("show", false, "log what encoding/json does")
	inChild    = flag.Bool("child", false, "this process runs one isolated case")
	maxShown   = flag.Int("differences", 5, "how many differences to print for one case")
)

// A script does the same work with either implementation.
type script func(j *impl, r *record)

type testCase struct {
	name    string
	run     script
	isolate bool
}

type cases []testCase

// check runs each case as a subtest.
func check(t *testing.T, all ...cases) {
	for _, c := range slices.Concat(all...) {
		t.Run(c.name, func(t *testing.T) {
			if c.isolate || *isolateAll {
				isolate(t, func() { agree(t, c.run) })
			} else {
				agree(t, c.run)
			}
		})
	}
}

// agree fails the test unless both implementations record the same.
func agree(t *testing.T, run script) {
	t.Helper()
	want := play(t, reference, run)
	if want.panicked != "" || len(want.steps) == 0 {
		t.Fatalf("broken case: encoding/json recorded %d steps %s", len(want.steps), want.panicked)
	}
	if *show {
		for _, s := range want.steps {
			t.Logf("%s: %s, %s", s.label, clip(dump(s.val)), describe(s.err))
		}
	}
	report(t, differences(play(t, library, run), want))
}

func report(t *testing.T, found []string) {
	t.Helper()
	for _, d := range found[:min(len(found), *maxShown)] {
		t.Error(d)
	}
	if len(found) > *maxShown {
		t.Errorf("and %d more differences", len(found)-*maxShown)
	}
}

// play runs a script to its end or to a panic, memory faults included.
func play(t *testing.T, j *impl, run script) (r *record) {
	r = &record{t: t}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if p := recover(); p != nil {
			_, stack, _ := strings.Cut(string(debug.Stack()), "\npanic(")
			r.panicked = fmt.Sprintf("panic: %v\n%.1500s", p, stack)
		}
	}()
	run(j, r)
	return r
}

// isolate runs the test again in a process of its own, where it calls f. That process starts with empty caches,
// and its stack overflow, fatal error or hang costs only this test.
// Where a test binary cannot start itself, as under an emulator, f runs here.
func isolate(t *testing.T, f func()) {
	t.Helper()
	if *inChild {
		debug.SetMaxStack(256 << 20)
		go exitIfHeapExceeds(1 << 30)
	}
	if *inChild || !canSpawn() {
		f()
		return
	}
	levels := strings.Split(t.Name(), "/")
	for i, level := range levels {
		levels[i] = "^" + regexp.QuoteMeta(level) + "$"
	}
	out, err := spawn(strings.Join(levels, "/"))
	switch {
	case err == nil && strings.Contains(out, "--- SKIP: "+t.Name()+" "):
		t.Skip(out)
	case err != nil || !strings.Contains(out, "--- PASS: "+t.Name()+" "):
		t.Errorf("in its own process (%v):\n%.4000s", err, out)
	case *show:
		t.Log(out)
	}
}

var canSpawn = sync.OnceValue(func() bool {
	_, err := spawn("^$")
	return err == nil
})

func spawn(pattern string) (string, error) {
	exe, err := os.Executable()
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, exe, "-child", "-test.v", "-test.run="+pattern,
		fmt.Sprint("-test.short=", testing.Short()), fmt.Sprint("-show=", *show))
	// The race detector would otherwise wait a second before each exit.
	cmd.Env = append(os.Environ(), "GORACE=atexit_sleep_ms=0 "+os.Getenv("GORACE"))
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func exitIfHeapExceeds(limit uint64) {
	for range time.Tick(50 * time.Millisecond) {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		if stats.HeapAlloc > limit {
			fmt.Printf("the heap grew past %d MiB\n", limit>>20)
			os.Exit(3)
		}
	}
}

// thinned returns all of list, or with -short every fifth item.
func thinned[T any](list []T) []T {
	if !testing.Short() {
		return list
	}
	var few []T
	for i := 0; i < len(list); i += 5 {
		few = append(few, list[i])
	}
	return few
}
