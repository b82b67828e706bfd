package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"runtime/pprof"
	"syscall"

	"github.com/briskjson/json/everywhere"
)

// run prints the CPU time of p's passes, and a hash of what one more pass before them has seen.
func (p program) run() {
	ballast := make([]byte, 64<<20) // It stands in for the live heap of a service.
	defer runtime.KeepAlive(ballast)
	pass := p.start()
	seen, passes := pass(), p.passes
	if *profile != "" {
		check(pprof.StartCPUProfile(must(os.Create(*profile))))
		defer pprof.StopCPUProfile()
		passes *= 30
	}
	start := cpuSeconds()
	for range passes {
		pass()
	}
	spent := cpuSeconds() - start
	everywhere.SetActive(false) // Otherwise a fault of encoding could hide one of decoding.
	fmt.Printf("%.4f %x\n", spent, sha256.Sum256(must(json.Marshal(seen))))
}

func cpuSeconds() float64 {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
}
