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

	allocations, allocated uint64 // in one call
}

// turn is how long one contender runs before the next takes over.
const turn = 3 * time.Millisecond

// race times the contenders whose results are right. A sample is the sum of many short turns, taken in shuffled
// order, so a change in the machine's speed hits all alike, and each pays for the collections that it starts.
func (s schedule) race(w workload) row {
	clock, cores := cpuTime, 1
	if w.cores > 1 {
		clock, cores = wallTime, w.cores
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
	r := row{name: w.name, size: w.size}
	for _, c := range w.contenders {
		res := result{name: c.name, err: verified(c)}
		if res.err == nil {
			res.countAllocations(c)
		}
		r.results = append(r.results, res)
	}
	runtime.GC()
	random := rand.New(rand.NewPCG(1, uint64(w.size)))
	for range s.rounds {
		samples := make([]sample, len(w.contenders))
		for due := time.Duration(0); due < max(s.sample, 1); {
			due = min(due+turn, max(s.sample, 1))
			for _, i := range random.Perm(len(samples)) {
				if res := &r.results[i]; res.err == nil {
					res.err = samples[i].extend(w.contenders[i], w.size, due, clock)
				}
			}
		}
		for i, taken := range samples {
			r.results[i].speeds = append(r.results[i].speeds, float64(w.size)*float64(taken.calls)/taken.spent.Seconds()/1e6)
		}
	}
	return r
}

var started = time.Now()

func wallTime() time.Duration { return time.Since(started) }

// A sample is what one contender has done in one round.
type sample struct {
	calls int
	spent time.Duration
}

// batchBytes of work lie between two readings of the clock, which hides their cost.
const batchBytes = 100_000

// extend makes calls until the sample is as long as due. A contender whose last call went past that sits the turn out.
func (s *sample) extend(c contender, size int, due time.Duration, clock func() time.Duration) error {
	batch := max(1, batchBytes/size)
	for origin := clock() - s.spent; s.spent < due; s.spent = clock() - origin {
		for range batch {
			if err := c.run(); err != nil {
				return err
			}
		}
		s.calls += batch
	}
	return nil
}

func (r *result) countAllocations(c contender) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	r.err = c.run()
	runtime.ReadMemStats(&after)
	r.allocations, r.allocated = after.Mallocs-before.Mallocs, after.TotalAlloc-before.TotalAlloc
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

// lead returns the median, over the rounds, of the named contender's speed divided by that of the fastest peer.
func (r row) lead(name string) (ratio float64, ok bool) {
	best := r.bestPeer()
	us := r.result(name)
	if !us.timed() || !best.timed() {
		return 0, false
	}
	return report.MedianRatio(us.speeds, best.speeds), true
}
