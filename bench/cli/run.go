package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"
)

type result struct {
	seconds float64
	cpu     float64 // seconds on all cores, in the program and in the system
	peak    int64   // bytes of resident memory
}

// run times a program. Without a writer, its output goes to the null device.
func run(output io.Writer, program string, args ...string) (result, error) {
	cmd := exec.Command(program, args...)
	cmd.Stdout, cmd.Stderr = output, struct{ io.Writer }{os.Stderr} // a pipe, so that there is no progress bar
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return result{}, fmt.Errorf("%s: %w", cmd, err)
	}
	state := cmd.ProcessState
	return result{time.Since(start).Seconds(), (state.UserTime() + state.SystemTime()).Seconds(), peakMemory(state)}, nil
}
