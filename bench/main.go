// Bench measures brisk against other JSON libraries and prints Markdown tables.
//
//	go run -C bench . [FLAG...] [GROUP...]
//
// It uses the JSON documents that ship with Go unless told otherwise; -h lists the flags and groups.
// Every result is checked against encoding/json before it is timed. A group is a call of register,
// so a new group needs nothing but a new file. Run by brisk-everywhere, it also measures the published
// types with their own calls of encoding/json redirected.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"iter"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"
)

type options struct {
	dir, write     string
	chart, profile string
	only           string
	generated      bool
	settings       bool
	retention      bool
	schedule       schedule
	without        []string
	groups         []string
}

// liveHeap stands in for the heap of a real program, without which the collector runs far too often.
const liveHeap = 16 << 20

func main() {
	ballast := make([]byte, liveHeap)
	if err := run(parseFlags(), os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
	runtime.KeepAlive(ballast)
}

func parseFlags() (o options) {
	flag.StringVar(&o.dir, "dir", "", "use the *.json and *.json.gz files of `folder` (absolute, or relative to bench/)")
	flag.BoolVar(&o.generated, "generated", false, "use seeded, generated documents")
	flag.BoolVar(&o.settings, "settings", false, "measure what each setting of a Config costs, and no peers")
	flag.BoolVar(&o.retention, "retention", false, "measure the memory that a kept value holds, and no speed")
	flag.StringVar(&o.write, "write", "", "save the documents in `folder` and measure nothing")
	flag.StringVar(&o.chart, "chart", "", "draw the main groups into this SVG `file` (absolute, or relative to bench/)")
	flag.StringVar(&o.profile, "profile", "", "run brisk alone, and write its CPU profile to this `file`")
	flag.StringVar(&o.only, "only", "", "measure only the rows whose names contain this `text`")
	flag.IntVar(&o.schedule.rounds, "rounds", 5, "samples for each library")
	flag.DurationVar(&o.schedule.sample, "sample", 50*time.Millisecond, "CPU time of one sample")
	flag.Func("without", "comma-separated `peers` to leave out", func(list string) error {
		o.without = strings.Split(list, ",")
		return nil
	})
	flag.Usage = func() {
		fmt.Fprint(os.Stderr, "Usage: go run -C bench . [FLAG...] [GROUP...]\n\nFlags:\n")
		flag.PrintDefaults()
		fmt.Fprint(os.Stderr, "\nGroups (all by default):\n")
		for _, name := range slices.Sorted(maps.Keys(groups)) {
			fmt.Fprintf(os.Stderr, "  %-17s %s\n", name, groups[name].about)
		}
	}
	flag.Parse()
	o.groups = flag.Args()
	if len(o.groups) == 0 {
		o.groups = slices.Sorted(maps.Keys(groups))
	}
	return o
}

func (o options) check() error {
	for _, name := range o.groups {
		if _, ok := groups[name]; !ok {
			return fmt.Errorf("there is no group %q; flags come first, and -h lists the groups", name)
		}
	}
	for _, name := range o.without {
		if name == ours || !slices.ContainsFunc(allLibraries(), func(lib library) bool { return lib.name == name }) {
			return fmt.Errorf("-without: there is no peer %q", name)
		}
	}
	if o.schedule.rounds < 1 {
		return errors.New("-rounds must be at least 1")
	}
	return nil
}

func run(o options, out io.Writer) error {
	if err := o.check(); err != nil {
		return err
	}
	if o.retention {
		return writeRetention(out, cachedEvents)
	}
	docs, origin, err := loadDocuments(o.dir, o.generated)
	if err != nil {
		return err
	}
	if o.write != "" {
		return writeDocuments(o.write, docs)
	}
	if _, err := io.WriteString(out, header(origin, o.schedule)); err != nil {
		return err
	}
	if o.settings {
		return writeSettingCosts(out, docs, o.schedule)
	}
	if o.profile != "" {
		return writeProfile(o, docs)
	}
	var all []section
	var failures error
	for _, name := range o.groups {
		s := section{name: name, about: groups[name].about}
		for w := range o.workloads(name, docs) {
			r := o.schedule.race(w)
			for _, res := range r.results {
				if res.err != nil && !isPeer(res.name) {
					failures = errors.Join(failures, fmt.Errorf("%s fails %s/%s: %w", res.name, name, w.name, res.err))
				}
			}
			s.rows = append(s.rows, r)
		}
		text := s.markdown()
		if appendix := appendixes[name]; appendix != nil && o.only == "" {
			text += appendix(o.schedule)
		}
		if _, err := io.WriteString(out, text); err != nil {
			return err
		}
		all = append(all, s)
	}
	_, err = io.WriteString(out, summary(all))
	if o.chart != "" {
		err = errors.Join(err, os.WriteFile(o.chart, []byte(chart(all)), 0o644))
	}
	return errors.Join(failures, err)
}

// workloads returns the chosen rows of a group, with the chosen contenders.
func (o options) workloads(group string, docs []document) iter.Seq[workload] {
	return func(yield func(workload) bool) {
		for w := range groups[group].workloads(docs) {
			w.contenders = slices.DeleteFunc(w.contenders, func(c contender) bool { return slices.Contains(o.without, c.name) })
			if strings.Contains(w.name, o.only) && !yield(w) {
				return
			}
		}
	}
}

// must is for steps that cannot fail on the documents that loadDocuments accepts.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
