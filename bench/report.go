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
- Speeds: the median of %d samples of %v; a library that differs from encoding/json "fails" and is not timed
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
	speeds := report.Table{slices.Concat([]string{"MB/s", "size"}, names, []string{ours + " / best peer"})}
	memory := report.Table{slices.Concat([]string{"allocations a call"}, names)}
	for _, r := range s.rows {
		speedCells, memoryCells := []string{r.name, byteCount(float64(r.size))}, []string{r.name}
		for _, name := range names {
			speed, allocations := r.result(name).cells()
			speedCells, memoryCells = append(speedCells, speed), append(memoryCells, allocations)
		}
		lead := "-"
		if ratio, ok := r.lead(); ok {
			lead = fmt.Sprintf("%.2f", ratio)
		}
		speeds, memory = append(speeds, append(speedCells, lead)), append(memory, memoryCells)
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
	calls := float64(r.calls)
	return fmt.Sprintf("%.0f", report.Median(r.speeds)),
		fmt.Sprintf("%.0f (%s)", float64(r.allocations)/calls, byteCount(float64(r.allocated)/calls))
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

// summary returns a table of each group's leads.
func summary(sections []section) string {
	t := report.Table{{ours + " / best peer", "rows", "geometric mean", "worst"}}
	for _, s := range sections {
		var leads []float64
		for _, r := range s.rows {
			if ratio, ok := r.lead(); ok {
				leads = append(leads, ratio)
			}
		}
		if len(leads) > 0 {
			t = append(t, []string{s.name, strconv.Itoa(len(leads)), fmt.Sprintf("%.2f", report.GeometricMean(leads)), fmt.Sprintf("%.2f", slices.Min(leads))})
		}
	}
	return "\n## Summary\n\n" + t.String()
}
