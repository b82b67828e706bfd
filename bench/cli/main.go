// Command cli measures the brisk command on generated files, and prints Markdown tables: the peak
// memory of each verb, and the CPU time of common jobs beside that of jq, jaq or DuckDB. With -baseline
// it also compares the command with an earlier build of it.
//
//	go -C bench run ./cli -peers jq,jaq,duckdb
//	go -C bench run ./cli -memory 0 -speed 0 -baseline /path/to/brisk
//
// One file at a time lies in the temporary folder. It needs Linux or macOS, and the peers for the second table.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	memoryMB := flag.Int("memory", 1000, "`MB` of each file for the memory table; 0 leaves it out")
	speedMB := flag.Int("speed", 100, "`MB` of each file for the table against the peers; 0 leaves it out")
	baselineMB := flag.Int("baseline-size", 1000, "`MB` of each file for the table against the baseline")
	rounds := flag.Int("rounds", 5, "turns of each command; the median counts")
	peers := flag.String("peers", "jq", "`programs` to compare with, separated by commas: duckdb, or any with jq's language")
	baseline := flag.String("baseline", "", "an earlier build of the command, as a `program` to compare with")
	program := flag.String("program", "", "the `program` to measure, if it is not to be built from this checkout")
	flag.Parse()
	b := bench{
		w: os.Stdout, brisk: *program, baseline: *baseline, peers: strings.Split(*peers, ","), rounds: max(*rounds, 1),
		memorySize: *memoryMB * 1e6, speedSize: *speedMB * 1e6, baselineSize: *baselineMB * 1e6,
	}
	if err := b.measure(); err != nil {
		fmt.Fprintln(os.Stderr, "cli:", err)
		os.Exit(1)
	}
}

func (b bench) measure() (err error) {
	dir, err := os.MkdirTemp("", "brisk-bench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	b.file = filepath.Join(dir, "input.json")
	if b.brisk == "" {
		b.brisk = filepath.Join(dir, "brisk.exe")
		if err := build(b.brisk); err != nil {
			return err
		}
	}
	b.printf("%s\n", version(b.brisk))
	if b.memorySize > 0 {
		err = b.memoryTable(b.memorySize)
	}
	if err == nil && b.speedSize > 0 {
		err = b.speedTable(b.speedSize, b.rounds, b.peers)
	}
	if err == nil && b.baseline != "" {
		err = b.baselineTable()
	}
	return err
}

// build builds the command in its own module, since this one would choose other versions of its dependencies.
func build(program string) error {
	root, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/briskjson/json").Output()
	if err != nil {
		return fmt.Errorf("go list: %w", err)
	}
	if out, err := exec.Command("go", "-C", filepath.Join(strings.TrimSpace(string(root)), "cmd", "brisk"), "build", "-o", program).CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, out)
	}
	return nil
}

type bench struct {
	w                                   io.Writer
	brisk, baseline, file               string
	peers                               []string
	rounds                              int
	memorySize, speedSize, baselineSize int // in bytes
}

func (b bench) printf(format string, args ...any) { _, _ = fmt.Fprintf(b.w, format, args...) }

func version(program string) string {
	out, _ := exec.Command(program, "--version").Output()
	return strings.TrimSpace(string(out))
}

var commonCommands = []string{"get .", "lines --join", "shape", "check", "fmt"}

func (b bench) memoryTable(size int) error {
	b.printf("\n| %d MB file | Command | Peak RSS, MiB | Seconds | MB/s |\n|---|---|--:|--:|--:|\n", size/1e6)
	for _, l := range layouts {
		if err := l.write(b.file, size); err != nil {
			return err
		}
		for _, command := range slices.Concat(l.commands, commonCommands) {
			r, err := run(nil, b.brisk, append(strings.Fields(command), b.file)...)
			if err != nil {
				return err
			}
			b.printf("| %s | `%s` | %.0f | %.2f | %.0f |\n", l.name, command, float64(r.peak)/(1<<20), r.seconds, float64(size)/1e6/r.seconds)
		}
	}
	return nil
}
