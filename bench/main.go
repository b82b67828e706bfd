// Bench measures brisk against other JSON libraries and prints Markdown tables.
//
//	go run -C bench . [FLAG...] [GROUP...]
//
// It uses the JSON documents that ship with Go unless told otherwise; -h lists the flags and groups.
// Every result is checked against encoding/json before it is timed. A group is a call of register,
// so a new group needs nothing but a new file.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"
)

type options struct {
	dir, write   string
	chart, panel string
	generated    bool
	settings     bool
	schedule     schedule
	without      []string
	groups       []string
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
	flag.StringVar(&o.write, "write", "", "save the documents in `folder` and measure nothing")
	flag.StringVar(&o.chart, "chart", "", "draw the main groups into this SVG `file` (absolute, or relative to bench/)")
	flag.StringVar(&o.panel, "panel", "", "save the chart's figures in this `file`, for bench/published to draw below its own")
	flag.IntVar(&o.schedule.rounds, "rounds", 5, "samples for each library")
	flag.DurationVar(&o.schedule.sample, "sample", 50*time.Millisecond, "length of one sample")
	flag.Func("without", "comma-separated `peers` to leave out", func(list string) error {
		o.without = strings.Split(list, ",")
		return nil
	})
	flag.Usage = func() {
		fmt.Fprint(os.Stderr, "Usage: go run -C bench . [FLAG...] [GROUP...]\n\nFlags:\n")
		flag.PrintDefaults()
		fmt.Fprint(os.Stderr, "\nGroups (all by default):\n")
		for _, name := range slices.Sorted(maps.Keys(groups)) {
			fmt.Fprintf(os.Stderr, "  %-15s %s\n", name, groups[name].about)
		}
	}
	flag.Parse()
	if o.groups = flag.Args(); len(o.groups) == 0 {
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
	var all []section
	var failures error
	for _, name := range o.groups {
		s := section{name: name, about: groups[name].about}
		for w := range groups[name].workloads(docs) {
			w.contenders = slices.DeleteFunc(w.contenders, func(c contender) bool { return slices.Contains(o.without, c.name) })
			r := o.schedule.race(w)
			if err := r.result(ours).err; err != nil {
				failures = errors.Join(failures, fmt.Errorf("%s fails %s/%s: %w", ours, name, w.name, err))
			}
			s.rows = append(s.rows, r)
		}
		if _, err := io.WriteString(out, s.markdown()); err != nil {
			return err
		}
		all = append(all, s)
	}
	_, err = io.WriteString(out, summary(all))
	return errors.Join(failures, err, o.savePanel(panel(all, origin)))
}

// must is for steps that cannot fail on the documents that loadDocuments accepts.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
