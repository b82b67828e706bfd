package everywhere

import (
	"runtime"
	"time"
)

// A method that a trial runs may call encoding/json in turn. That call must stay on the trial's engine: otherwise
// the standard result would be partly brisk's, and trials inside trials would take exponential time. Go has no
// variables that belong to a goroutine, so the stack says which run a call is part of. Only the calls that
// overlap with a trial look at it.

// A run is one half of a trial.
type run int

const (
	noRun run = iota
	standardRun
	briskRun
)

//go:noinline
func asStandard(f func()) { f() }

//go:noinline
func asBrisk(f func()) { f() }

// These are the places on a stack that stand for the two functions.
var standardMark, briskMark = markOf(asStandard), markOf(asBrisk)

func markOf(as func(func())) uintptr {
	var caller [1]uintptr
	as(func() { runtime.Callers(2, caller[:]) })
	return caller[0]
}

// enclosingRun returns the run that the current call is part of.
func enclosingRun() run {
	start := time.Now()
	found := searchStack()
	trials.searching[found].Add(int64(time.Since(start)))
	return found
}

func searchStack() run {
	var near [24]uintptr
	for callers := near[:]; ; callers = make([]uintptr, 4*len(callers)) {
		n := runtime.Callers(2, callers)
		for _, caller := range callers[:n] {
			switch caller {
			case standardMark:
				return standardRun
			case briskMark:
				return briskRun
			}
		}
		if n < len(callers) {
			return noRun
		}
	}
}
