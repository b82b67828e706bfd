// Command cli measures the brisk command on generated files, and prints Markdown tables: the peak
// memory of each verb, and the time of get, lines and fmt beside that of jq.
//
//	go -C bench run ./cli
//
// One file at a time lies in the temporary folder. It needs Linux or macOS, and jq for the second table.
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
	speedMB := flag.Int("speed", 100, "`MB` of each file for the table against jq; 0 leaves it out")
	rounds := flag.Int("rounds", 5, "turns of each command and of jq; the one with the median ratio counts")
	flag.Parse()
	if err := measure(os.Stdout, *memoryMB*1e6, *speedMB*1e6, max(*rounds, 1)); err != nil {
		fmt.Fprintln(os.Stderr, "cli:", err)
		os.Exit(1)
	}
}

func measure(w io.Writer, memorySize, speedSize, rounds int) (err error) {
	dir, err := os.MkdirTemp("", "brisk-bench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	b := bench{w: w, brisk: filepath.Join(dir, "brisk.exe"), file: filepath.Join(dir, "input.json")}
	if err := build(b.brisk); err != nil {
		return err
	}
	b.printf("%s\n", version(b.brisk))
	if memorySize > 0 {
		if err := b.memoryTable(memorySize); err != nil {
			return err
		}
	}
	if speedSize > 0 {
		return b.speedTable(speedSize, rounds)
	}
	return nil
}

// build builds the command in its own module, since this one would choose other versions of its dependencies.
func build(program string) error {
	root, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/briskjson/json").Output()
	if err != nil {
		return fmt.Errorf("go list: %w", err)
	}
	if out, err := exec.Command("go", "-C", strings.TrimSpace(string(root)), "build", "-o", program, "./cmd/brisk").CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, out)
	}
	return nil
}

type bench struct {
	w           io.Writer
	brisk, file string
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

// A race is one job in the words of both programs.
type race struct {
	layout    *layout
	brisk, jq string
}

var races = []race{
	{jsonLines, "get -r .user.name", "-r .user.name"},
	{jsonLines, "get .user", "-c .user"},
	{jsonLines, "lines .tags", "-c .tags[]"},
	{jsonLines, "fmt", "."},
	{jsonLines, "fmt -c", "-c ."},
	{nestedArray, "get .meta.count", ".meta.count"},
	{nestedArray, "lines .data.items", "-c .data.items[]"},
	{nestedArray, "fmt", "."},
}

func (b bench) speedTable(size, rounds int) error {
	if _, err := exec.LookPath("jq"); err != nil {
		return fmt.Errorf("%w; -speed 0 does without it", err)
	}
	b.printf("\n| %d MB file | brisk | %s | brisk, s | jq, s | Times as fast | brisk, MiB | jq, MiB |\n|---|---|---|--:|--:|--:|--:|--:|\n", size/1e6, version("jq"))
	for i, r := range races {
		if i == 0 || r.layout != races[i-1].layout {
			if err := r.layout.write(b.file, size); err != nil {
				return err
			}
		}
		h, err := medianHeat(rounds, slices.Concat([]string{b.brisk}, strings.Fields(r.brisk), []string{b.file}),
			slices.Concat([]string{"jq"}, strings.Fields(r.jq), []string{b.file}))
		if err != nil {
			return err
		}
		b.printf("| %s | `%s` | `%s` | %.3f | %.2f | %.1f | %.0f | %.0f |\n", r.layout.name, r.brisk, r.jq,
			h.ours.seconds, h.theirs.seconds, h.ratio(), float64(h.ours.peak)/(1<<20), float64(h.theirs.peak)/(1<<20))
	}
	return nil
}
