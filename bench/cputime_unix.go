//go:build unix

package main

import (
	"syscall"
	"time"
)

// cpuTime includes the garbage collector, and leaves out the time that other processes take.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		panic(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
