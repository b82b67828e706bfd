package main

import (
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"os/exec"
	"time"
)

type result struct {
	seconds float64
	peak    int64 // bytes of resident memory
}

// run times a program. Without a writer, its output goes to the null device.
func run(output io.Writer, program string, args ...string) (result, error) {
	cmd := exec.Command(program, args...)
	cmd.Stdout, cmd.Stderr = output, struct{ io.Writer }{os.Stderr} // a pipe, so that there is no progress bar
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return result{}, fmt.Errorf("%s: %w", cmd, err)
	}
	return result{time.Since(start).Seconds(), peakMemory(cmd.ProcessState)}, nil
}

// fastest returns the best of some runs, and the checksum of the output from one more before them.
func fastest(rounds int, program string, args []string) (best result, checksum uint32, err error) {
	sum := crc32.NewIEEE()
	if _, err := run(sum, program, args...); err != nil {
		return best, 0, err
	}
	for i := range rounds {
		r, err := run(nil, program, args...)
		if err != nil {
			return best, 0, err
		}
		if i == 0 || r.seconds < best.seconds {
			best = r
		}
	}
	return best, sum.Sum32(), nil
}
