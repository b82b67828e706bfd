package main

import (
	"fmt"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"github.com/briskjson/json/bench/internal/report"
)

func header(origin string, s schedule) string {
	peers := []string{"std (encoding/json)"}
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, lib := range allLibraries() {
			if i := slices.IndexFunc(build.Deps, func(m *debug.Module) bool { return m.Path == lib.module }); i >= 0 {
				peers = append(peers, lib.name+" "+build.Deps[i].Version)
			}
		}
	}
	return fmt.Sprintf(`# brisk and its peers

%s- Peers: %s
- Documents: %s
- Speeds: the median of %d samples of %v of CPU time on one core; a library that differs from encoding/json "fails" and is not timed
`, report.Machine(), strings.Join(peers, ", "), origin, s.rounds, s.sample)
}

// A section is a measured group.
type section struct {
	name, about string
	rows        []row
}

// markdown returns a table of speeds and a table of allocations.
func (s section) markdown() string {
	var names []string
	for _, r := range s.rows {
		for _, res := range r.results {
			if !slices.Contains(names, res.name) {
				names = append(names, res.name)
			}
		}
	}
	speeds := report.Table{slices.Concat([]string{"MB/s", "size"}, names)}
	leaders := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name != ours && name != oursEverywhere })
	for _, name := range leaders {
		speeds[0] = append(speeds[0], name+" / best peer")
	}
	memory := report.Table{slices.Concat([]string{"allocations a call"}, names)}
	for _, r := range s.rows {
		speedCells, memoryCells := []string{r.name, byteCount(float64(r.size))}, []string{r.name}
		for _, name := range names {
			speed, allocations := r.result(name).cells()
			speedCells, memoryCells = append(speedCells, speed), append(memoryCells, allocations)
		}
		for _, name := range leaders {
			lead := "-"
			if ratio, ok := r.lead(name); ok {
				lead = fmt.Sprintf("%.2f", ratio)
			}
			speedCells = append(speedCells, lead)
		}
		speeds, memory = append(speeds, speedCells), append(memory, memoryCells)
	}
	return fmt.Sprintf("\n## %s\n\n%s.\n\n%s\n%s", s.name, s.about, speeds, memory)
}

func (r result) cells() (speed, allocations string) {
	switch {
	case r.err != nil:
		return "fails", "-"
	case !r.timed():
		return "-", "-"
	}
	return fmt.Sprintf("%.0f", report.Median(r.speeds)), fmt.Sprintf("%d (%s)", r.allocations, byteCount(float64(r.allocated)))
}

func byteCount(n float64) string {
	switch {
	case n < 1e4:
		return fmt.Sprintf("%.0f B", n)
	case n < 1e7:
		return fmt.Sprintf("%.0f kB", n/1e3)
	default:
		return fmt.Sprintf("%.0f MB", n/1e6)
	}
}

// summary returns a table of each group's leads, and one of the rows that brisk loses.
func summary(sections []section) string {
	means := report.Table{{ours + " / best peer", "rows", "MB/s", "geometric mean", "worst"}}
	losses := report.Table{{"rows that " + ours + " loses", "best peer", "ratio"}}
	for _, s := range sections {
		for _, name := range []string{ours, oursEverywhere} {
			label := s.name + strings.TrimPrefix(name, ours)
			var leads []float64
			for _, r := range s.rows {
				ratio, ok := r.lead(name)
				if !ok {
					continue
				}
				leads = append(leads, ratio)
				if ratio < 1 {
					losses = append(losses, []string{label + ": " + r.name, r.bestPeer().name, fmt.Sprintf("%.2f", ratio)})
				}
			}
			if len(leads) > 0 {
				means = append(means, []string{
					label, strconv.Itoa(len(leads)), fmt.Sprintf("%.0f", meanSpeed(s.rows, resultOf(name))),
					fmt.Sprintf("%.2f", report.GeometricMean(leads)), fmt.Sprintf("%.2f", slices.Min(leads)),
				})
			}
		}
	}
	return fmt.Sprintf("\n## Summary\n\n%s\n%s", means, losses)
}
