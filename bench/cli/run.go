package main

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"os/exec"
	"slices"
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

// A heat is one run of brisk and the next of jq.
type heat struct{ ours, theirs result }

func (h heat) ratio() float64 { return h.theirs.seconds / h.ours.seconds }

// medianHeat checks that two commands print the same. Then they take turns, so that a drift in the machine's
// speed hits both, and it returns the heat with the median ratio.
func medianHeat(rounds int, ours, theirs []string) (heat, error) {
	ourSum, theirSum := crc32.NewIEEE(), crc32.NewIEEE()
	next := func(ourOutput, theirOutput io.Writer) (heat, error) {
		a, ourErr := run(ourOutput, ours[0], ours[1:]...)
		b, theirErr := run(theirOutput, theirs[0], theirs[1:]...)
		return heat{a, b}, errors.Join(ourErr, theirErr)
	}
	if _, err := next(ourSum, theirSum); err != nil {
		return heat{}, err
	}
	if ourSum.Sum32() != theirSum.Sum32() {
		return heat{}, fmt.Errorf("%s and %s print different text", ours, theirs)
	}
	heats := make([]heat, rounds)
	for i := range heats {
		var err error
		if heats[i], err = next(nil, nil); err != nil {
			return heat{}, err
		}
	}
	slices.SortFunc(heats, func(a, b heat) int { return cmp.Compare(a.ratio(), b.ratio()) })
	return heats[(rounds-1)/2], nil
}
