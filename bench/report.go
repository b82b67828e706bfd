package main

import (
	"cmp"
	"fmt"
	"math"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/cpuid/v2"

	brisk "github.com/briskjson/json"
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

- CPU: %s, %d threads
- Go: %s %s/%s
- Kernel: %s
- Peers: %s
- Documents: %s
- Speeds: the median of %d samples of %v; a library that differs from encoding/json "fails" and is not timed
`, cmp.Or(cpuid.CPU.BrandName, "unknown"), runtime.GOMAXPROCS(0), runtime.Version(), runtime.GOOS, runtime.GOARCH,
		brisk.Kernel(), strings.Join(peers, ", "), origin, s.rounds, s.sample)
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
	speeds := table{slices.Concat([]string{"MB/s", "size"}, names, []string{ours + " / best peer"})}
	memory := table{slices.Concat([]string{"allocations a call"}, names)}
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
	return fmt.Sprintf("%.0f", median(r.speeds)),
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
	t := table{{ours + " / best peer", "rows", "geometric mean", "worst"}}
	for _, s := range sections {
		n, logSum, worst := 0, 0.0, math.Inf(1)
		for _, r := range s.rows {
			if ratio, ok := r.lead(); ok {
				n, logSum, worst = n+1, logSum+math.Log(ratio), min(worst, ratio)
			}
		}
		if n > 0 {
			t = append(t, []string{s.name, strconv.Itoa(n), fmt.Sprintf("%.2f", math.Exp(logSum/float64(n))), fmt.Sprintf("%.2f", worst)})
		}
	}
	return "\n## Summary\n\n" + t.String()
}

// A table is lines of cells; the first line holds the headings and the first column the labels.
type table [][]string

// String returns Markdown whose columns line up in a terminal too.
func (t table) String() string {
	widths := make([]int, len(t[0]))
	for _, line := range t {
		for i, cell := range line {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	var out strings.Builder
	for n, line := range t {
		fmt.Fprintf(&out, "| %-*s |", widths[0], line[0])
		for i := 1; i < len(line); i++ {
			fmt.Fprintf(&out, " %*s |", widths[i], line[i])
		}
		if n == 0 {
			out.WriteString("\n|" + strings.Repeat("-", widths[0]+2) + "|")
			for _, width := range widths[1:] {
				out.WriteString(strings.Repeat("-", width+1) + ":|")
			}
		}
		out.WriteByte('\n')
	}
	return out.String()
}
