package main

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"time"

	"github.com/briskjson/json/bench/internal/report"
)

// A schedule says how long to measure.
type schedule struct {
	rounds int
	sample time.Duration
}

// A row is a measured workload.
type row struct {
	name    string
	size    int
	results []result
}

// A result is one contender's part of a row.
type result struct {
	name   string
	err    error     // why it was not timed
	speeds []float64 // MB/s in each round

	calls, allocations, allocated uint64 // totals over all rounds
}

// race times the contenders whose results are right. They take turns, so that a drift in the machine's
// speed hits all of them alike. The order changes, since after a slow one the heap has to be paged in again.
func (s schedule) race(w workload) row {
	r := row{name: w.name, size: w.size}
	for _, c := range w.contenders {
		r.results = append(r.results, result{name: c.name, err: verified(c)})
	}
	random := rand.New(rand.NewPCG(1, uint64(w.size)))
	for range s.rounds {
		for _, i := range random.Perm(len(w.contenders)) {
			if res := &r.results[i]; res.err == nil {
				res.err = res.addSample(w.contenders[i], w.size, s.sample)
			}
		}
	}
	return r
}

// verified returns what is wrong with a contender's results, a panic included.
func verified(c contender) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v", p)
		}
	}()
	if err := c.verify(); err != nil {
		return err
	}
	return c.verify() // this call meets whatever the first left behind
}

// batchBytes of work lie between two readings of the clock, which hides their cost.
const batchBytes = 100_000

func (r *result) addSample(c contender, size int, length time.Duration) error {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	batch, calls := max(1, batchBytes/size), 0
	var elapsed time.Duration
	for start := time.Now(); elapsed <= max(length, 0); elapsed = time.Since(start) {
		for range batch {
			if err := c.run(); err != nil {
				return err
			}
		}
		calls += batch
	}
	runtime.ReadMemStats(&after)
	r.speeds = append(r.speeds, float64(size)*float64(calls)/elapsed.Seconds()/1e6)
	r.calls += uint64(calls)
	r.allocations += after.Mallocs - before.Mallocs
	r.allocated += after.TotalAlloc - before.TotalAlloc
	return nil
}

// result returns the named contender's result, or an empty one.
func (r row) result(name string) result {
	for _, res := range r.results {
		if res.name == name {
			return res
		}
	}
	return result{}
}

func (r result) timed() bool { return r.err == nil && len(r.speeds) > 0 }

// bestPeer returns the result of the fastest peer, or an empty one.
func (r row) bestPeer() (best result) {
	for _, res := range r.results {
		if isPeer(res.name) && res.timed() && (!best.timed() || report.Median(res.speeds) > report.Median(best.speeds)) {
			best = res
		}
	}
	return best
}

// lead returns the median, over the rounds, of our speed divided by that of the fastest peer.
func (r row) lead() (ratio float64, ok bool) {
	best := r.bestPeer()
	us := r.result(ours)
	if !us.timed() || !best.timed() {
		return 0, false
	}
	return report.MedianRatio(us.speeds, best.speeds), true
}
