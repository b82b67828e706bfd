// Huge streams 100 MB and 1 GB in and out of brisk, checks every value, and prints speeds and peak heaps.
// It fails if a heap passes 64 MiB. The data is made on the fly; rows go through a temporary file.
//
//	go run -C bench ./huge
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/metrics"
	"slices"
	"time"
)

const maxHeap = 64 << 20

// A job streams about size bytes. It returns their exact count and the time that counts.
type job struct {
	name string
	run  func(size int64) (int64, time.Duration, error)
}

var jobs = []job{
	{"Elements", readElements},
	{"Lines", linesWith(1)},
	{"Lines, 2 workers", linesWith(2)},
	{"RowEncoder, 20 columns", rowsOf(20)},
	{"RowEncoder, 1,000 columns", rowsOf(1000)},
}

func main() {
	megabytes := flag.Int64("mb", 1000, "the larger size; the smaller is a tenth of it")
	flag.Parse()
	if err := run(os.Stdout, *megabytes*1e6); err != nil {
		fmt.Fprintln(os.Stderr, "huge:", err)
		os.Exit(1)
	}
}

func run(out io.Writer, size int64) error {
	_, err := fmt.Fprintf(out, "| | MB/s at %d MB | MB/s at %d MB | peak heap |\n|---|--:|--:|--:|\n", size/1e7, size/1e6)
	for _, j := range jobs {
		small, _, smallErr := measure(j, size/10)
		large, heap, largeErr := measure(j, size)
		if heap > maxHeap {
			largeErr = errors.Join(largeErr, fmt.Errorf("the heap reached %d bytes", heap))
		}
		if failure := errors.Join(err, smallErr, largeErr); failure != nil {
			return fmt.Errorf("%s: %w", j.name, failure)
		}
		_, err = fmt.Fprintf(out, "| %s | %.0f | %.0f | %.0f MiB |\n", j.name, small, large, float64(heap)/(1<<20))
	}
	gain, gainErr := secondWorkerGain(size / 10)
	if err = errors.Join(err, gainErr); err == nil {
		_, err = fmt.Fprintf(out, "\nLines with 2 workers is %.2f times as fast as with one.\n", gain)
	}
	return err
}

// secondWorkerGain returns the median over some turns, since single runs swing too much for a ratio.
func secondWorkerGain(size int64) (float64, error) {
	var gains [11]float64
	for i := range gains {
		_, one, oneErr := linesWith(1)(size)
		_, two, twoErr := linesWith(2)(size)
		if err := errors.Join(oneErr, twoErr); err != nil {
			return 0, err
		}
		gains[i] = one.Seconds() / two.Seconds()
	}
	slices.Sort(gains[:])
	return gains[len(gains)/2], nil
}

// measure returns MB/s, and the most that the heap's objects took, garbage included.
func measure(j job, size int64) (speed float64, peak uint64, err error) {
	runtime.GC()
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		n, elapsed, jobErr := j.run(size)
		speed, err = float64(n)/elapsed.Seconds()/1e6, jobErr
	}()
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for tick := time.Tick(5 * time.Millisecond); ; {
		metrics.Read(heap)
		peak = max(peak, heap[0].Value.Uint64())
		select {
		case <-finished:
			return speed, peak, err
		case <-tick:
		}
	}
}
