package main

import (
	"bytes"
	"fmt"
	"iter"
	"reflect"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/briskjson/json"
	"github.com/briskjson/json/bench/internal/report"
)

const oneWorker = "one worker"

// hugeCustomers make an export of about 40 MB.
var hugeCustomers = 200_000

func init() {
	register("cores", "Workers: 2 against one worker, on two cores and by the clock; small inputs should cost what they do without",
		func([]document) iter.Seq[workload] { return onCores("", hugeCustomers) },
		fixed(onCores("1 MB, ", 4500)), fixed(onCores("4 kB, ", 20)))
	appendixes["cores"] = scaling
}

// onCores returns the jobs on an export, each with two workers and with one.
func onCores(prefix string, customers int) iter.Seq[workload] {
	return func(yield func(workload) bool) {
		all, data := newExport(customers)
		isAll := func(got *export) bool { return reflect.DeepEqual(*got, all) }
		isText := func(got []byte) bool { return bytes.Equal(bytes.TrimSpace(got), data) }
		encoding := func(name string, api *json.API) contender {
			var out bytes.Buffer
			return entry(name, func() ([]byte, error) { out.Reset(); err := api.NewEncoder(&out).Encode(&all); return out.Bytes(), err }, isText)
		}
		for _, job := range []struct {
			name      string
			flushSize int
			with      func(name string, api *json.API) contender
		}{
			{"unmarshal", 0, func(name string, api *json.API) contender {
				return entry(name, func() (*export, error) { got := new(export); return got, api.Unmarshal(data, got) }, isAll)
			}},
			{"elements", 0, func(name string, api *json.API) contender {
				return entry(name, func() (int, error) { return countInOrder(api, data, all.Customers) }, func(n int) bool { return n == customers })
			}},
			{"marshal", 0, func(name string, api *json.API) contender {
				return entry(name, func() ([]byte, error) { return api.Marshal(&all) }, isText)
			}},
			{"encode", 0, encoding},
			{"encode in parts", 64 << 10, encoding},
		} {
			two, one := json.New(json.Config{FlushSize: job.flushSize, Workers: 2}), json.New(json.Config{FlushSize: job.flushSize})
			if !yield(workload{name: prefix + job.name, size: len(data), cores: 2, contenders: []contender{job.with(ours, two), job.with(oneWorker, one)}}) {
				return
			}
		}
	}
}

// countInOrder returns how many elements of the export have the ID that is expected at their index.
func countInOrder(api *json.API, data []byte, expected []customer) (n int, err error) {
	for c, err := range json.Elements[customer](api.NewDecoder(bytes.NewReader(data)), ".Customers") {
		if err != nil || n == len(expected) || c.ID != expected[n].ID {
			return n, err
		}
		n++
	}
	return n, nil
}

// scaling returns a table of what two workers cost, and of what more cores could give.
func scaling(s schedule) string {
	table := report.Table{{"two workers", "speed-up", "CPU time / one worker's", "serial share", "estimate for 8 cores", "for 32 cores"}}
	for w := range onCores("", hugeCustomers) {
		var gains, costs, shares []float64
		for range s.rounds {
			two, one := timeCalls(w.contenders[0]), timeCalls(w.contenders[1])
			gains, costs = append(gains, one.wall/two.wall), append(costs, two.cpu/one.cpu)
			shares = append(shares, serialSeconds(w.contenders[0])/two.cpu)
		}
		share := report.Median(shares)
		estimate := func(cores float64) string { return fmt.Sprintf("%.1f", 1/(share+(1-share)/cores)) }
		table = append(table, []string{
			w.name, fmt.Sprintf("%.2f", report.Median(gains)), fmt.Sprintf("%.2f", report.Median(costs)),
			fmt.Sprintf("%.1f%%", 100*share), estimate(8), estimate(32),
		})
	}
	return "\n" + table.String() + "\nThe serial share is the time of work that only one goroutine at a time can do, over the CPU time of the whole call.\n" +
		"The estimates follow from it by Amdahl's law, and leave out the limits of memory and of the collector.\n"
}

// callsPerSample spreads the collector's cycles over the calls that cause them.
const callsPerSample = 8

// seconds is what one call takes.
type seconds struct{ wall, cpu float64 }

func timeCalls(c contender) seconds {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	must(0, c.run()) // A change of GOMAXPROCS can empty the pools, which would hit only the first contender.
	wall, cpu := wallTime(), cpuTime()
	for range callsPerSample {
		must(0, c.run())
	}
	return seconds{(wallTime() - wall).Seconds() / callsPerSample, (cpuTime() - cpu).Seconds() / callsPerSample}
}

// serialSeconds samples the stack of a call. While that is in the pool's method Oldest, it works on pieces like any other
// worker or waits for them. All the rest is serial, and so is what any worker does in its piece's turn.
func serialSeconds(c contender) float64 {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3)) // The sampler must not wait for a worker to pause.
	var finished atomic.Bool
	go func() {
		defer finished.Store(true)
		for range callsPerSample {
			must(0, c.run())
		}
	}()
	var serial time.Duration
	for stacks := make([]byte, 1<<20); !finished.Load(); {
		start := wallTime()
		time.Sleep(200 * time.Microsecond)
		passed := wallTime() - start
		seen := stacks[:runtime.Stack(stacks, true)]
		if !bytes.Contains(seen, []byte(").Oldest(")) || bytes.Contains(seen, []byte(").finishCurrent(")) {
			serial += passed
		}
	}
	return serial.Seconds() / callsPerSample
}
