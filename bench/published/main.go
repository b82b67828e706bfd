// Published measures brisk against other JSON libraries on the types of published modules, and prints Markdown tables.
//
//	go run -C bench/published . [FLAG...] [decode] [encode]
//
// The benchmark in the folder above infers its types from documents, so they have no methods and few pointers or
// maps. The types here are imported unchanged. Built with -toolexec=brisk-everywhere, the program also measures
// brisk with the types' own calls of encoding/json redirected to it.
package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"
	"time"

	"github.com/briskjson/json/bench/internal/report"
	"github.com/briskjson/json/bench/published/race"
	"github.com/briskjson/json/bench/published/workloads"
)

type options struct {
	schedule              race.Schedule
	only                  []string
	chart, panel, profile string
	directions            []string
}

// liveHeap stands in for the heap of a real program, without which the collector runs far too often.
const liveHeap = 16 << 20

func main() {
	runtime.GOMAXPROCS(1)
	ballast := make([]byte, liveHeap)
	if err := run(parseFlags(), os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "published:", err)
		os.Exit(1)
	}
	runtime.KeepAlive(ballast)
}

func parseFlags() (o options) {
	flag.IntVar(&o.schedule.Rounds, "rounds", 7, "samples for each library")
	flag.DurationVar(&o.schedule.Sample, "sample", 60*time.Millisecond, "CPU time of one sample")
	only := flag.String("only", "", "run only the workloads whose names contain one of these comma-separated `words`")
	flag.StringVar(&o.chart, "chart", "", "draw the means into this SVG `file` (absolute, or relative to bench/published/)")
	flag.StringVar(&o.panel, "panel", "", "add to the chart the figures that the benchmark of documents has saved in this `file`")
	flag.StringVar(&o.profile, "profile", "", "do not race, but write a CPU profile of brisk to this `file`")
	flag.Parse()
	if o.only, o.directions = strings.Split(*only, ","), flag.Args(); len(o.directions) == 0 {
		o.directions = directions
	}
	return o
}

var directions = []string{"decode", "encode"}

func run(o options, out io.Writer) error {
	chosen := slices.DeleteFunc(slices.Clone(workloads.All), func(w race.Workload) bool {
		return !slices.ContainsFunc(o.only, func(word string) bool { return strings.Contains(w.Name, word) })
	})
	switch {
	case slices.ContainsFunc(o.directions, func(d string) bool { return !slices.Contains(directions, d) }):
		return errors.New("the arguments are decode, encode or both; flags come first")
	case len(chosen) == 0:
		return fmt.Errorf("no workload's name contains one of %q", o.only)
	case o.schedule.Rounds < 1 || o.schedule.Sample <= 0:
		return errors.New("-rounds and -sample must be above 0")
	case o.profile != "":
		return o.writeProfile(chosen)
	}
	panels, err := o.readPanel()
	if err != nil {
		return err
	}
	if _, err := io.WriteString(out, header(o.schedule)); err != nil {
		return err
	}
	own := report.NewPanel(fmt.Sprintf("Types of published modules, %d workloads", len(chosen)))
	for _, direction := range o.directions {
		s := section{direction: direction}
		for _, w := range chosen {
			job, err := race.NewJob(w, direction == "encode")
			if err != nil {
				return err
			}
			s.rows = append(s.rows, job.Race(o.schedule))
		}
		if _, err := io.WriteString(out, s.markdown()); err != nil {
			return err
		}
		own.Clusters = append(own.Clusters, s.cluster())
	}
	if o.chart == "" {
		return nil
	}
	return os.WriteFile(o.chart, []byte(report.Chart(slices.Insert(panels, 0, own)...)), 0o644)
}

// readPanel returns the panel that -panel names, or none.
func (o options) readPanel() ([]report.Panel, error) {
	if o.panel == "" {
		return nil, nil
	}
	var p report.Panel
	text, err := os.ReadFile(o.panel)
	if err = cmp.Or(err, json.Unmarshal(text, &p)); err != nil {
		return nil, fmt.Errorf("-panel: %w", err)
	}
	return []report.Panel{p}, nil
}

// writeProfile runs brisk alone, for three seconds on each job.
func (o options) writeProfile(chosen []race.Workload) error {
	var jobs []*race.Job
	for _, direction := range o.directions {
		for _, w := range chosen {
			job, err := race.NewJob(w, direction == "encode")
			if err != nil {
				return err
			}
			jobs = append(jobs, job)
		}
	}
	file, err := os.Create(o.profile)
	if err != nil {
		return err
	}
	if err := pprof.StartCPUProfile(file); err != nil {
		return errors.Join(err, file.Close())
	}
	for _, job := range jobs {
		job.Run(race.Ours[len(race.Ours)-1], 3*time.Second)
	}
	pprof.StopCPUProfile()
	return file.Close()
}
