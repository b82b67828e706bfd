package everywhere_test

import (
	"log/slog"
	"time"

	"github.com/briskjson/json/everywhere"
)

// A canary that has started with BRISK_EVERYWHERE=verify:100 logs what it has found.
func ExampleVerified() {
	go func() {
		for range time.Tick(time.Minute) {
			r := everywhere.Verified()
			slog.Info("brisk", "calls", r.Calls, "differences", r.Differences, "first", r.First, "standard", r.Standard, "brisk", r.Brisk)
		}
	}()
}
