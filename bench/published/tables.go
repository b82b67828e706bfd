package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/briskjson/json/bench/internal/report"
	"github.com/briskjson/json/bench/published/race"
)

func header(s race.Schedule) string {
	return fmt.Sprintf("# brisk and its peers on published types\n\n%s"+
		"- Speeds: the median of %d samples of %v of CPU time; a peer that differs from encoding/json \"fails\" and is not timed\n",
		report.Machine(), s.Rounds, s.Sample)
}

// A section is the workloads in one direction.
type section struct {
	direction string
	rows      []race.Row
}

// markdown returns a table of the speeds and of brisk's leads over the best peer, which ends with their means and minima.
func (s section) markdown() string {
	libraries := slices.Concat(race.Peers, race.Ours)
	heading := []string{"MB/s", "bytes"}
	for _, l := range libraries {
		heading = append(heading, l.Name)
	}
	t := report.Table{append(heading, "allocations, best peer/brisk")}
	for _, r := range s.rows {
		line := []string{r.Name, strconv.Itoa(r.MessageSize)}
		for _, l := range libraries {
			cell := "fails"
			if speed := r.Results[l.Name].Speed(); speed > 0 {
				cell = fmt.Sprintf("%.0f", speed)
			}
			line = append(line, cell)
		}
		t = append(t, append(line, fmt.Sprintf("%.0f/%.0f", r.BestPeer().Allocations, r.Results[race.Brisk.Name].Allocations)))
	}
	for _, label := range []string{"geometric mean", "worst"} {
		t = append(t, append([]string{label}, make([]string, len(heading))...))
	}
	for _, l := range race.Ours {
		leads := s.each(func(r race.Row) float64 { return report.MedianRatio(r.Results[l.Name].Speeds, r.BestPeer().Speeds) })
		t[0] = append(t[0], l.Name+" / best peer")
		for i, lead := range append(leads, report.GeometricMean(leads), slices.Min(leads)) {
			t[i+1] = append(t[i+1], fmt.Sprintf("%.2f", lead))
		}
	}
	return fmt.Sprintf("\n## %s\n\n%s", s.direction, t)
}

func (s section) each(figure func(race.Row) float64) (figures []float64) {
	for _, r := range s.rows {
		figures = append(figures, figure(r))
	}
	return figures
}

// cluster returns the section's bars in the chart.
func (s section) cluster() report.Cluster {
	mean := func(l race.Library) float64 {
		return report.GeometricMean(s.each(func(r race.Row) float64 { return r.Results[l.Name].Speed() }))
	}
	return report.Cluster{
		Label:      strings.ToUpper(s.direction[:1]) + s.direction[1:],
		Everywhere: mean(race.Everywhere),
		Brisk:      mean(race.Brisk),
		BestPeer:   report.GeometricMean(s.each(func(r race.Row) float64 { return r.BestPeer().Speed() })),
		Standard:   mean(race.Standard),
	}
}
