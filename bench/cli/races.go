package main

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A race is one job in the words of each program. DuckDB prints JSON Lines for delete, and else CSV.
type race struct {
	layout         *layout
	brisk, jq, sql string
}

// The queries name their columns, which spares DuckDB the detection of a schema.
var races = []race{
	{
		jsonLines, "get .user.id", ".user.id",
		"SELECT u.user.id FROM read_ndjson(FILE, columns={user: 'STRUCT(id BIGINT)'}) u",
	},
	{
		jsonLines, "get -r .time --where @.price>900000", "-r select(.price>900000).time",
		"SELECT time FROM read_ndjson(FILE, columns={time: 'VARCHAR', price: 'DOUBLE'}) WHERE price > 900000",
	},
	{
		jsonLines, "table .id,.time,.user.name,.price --no-header", "-r [.id,.time,.user.name,.price]|@csv",
		"SELECT id, time, u.user.name, price FROM read_ndjson(FILE, " +
			"columns={id: 'BIGINT', time: 'VARCHAR', user: 'STRUCT(name VARCHAR)', price: 'DOUBLE'}) u",
	},
	{jsonLines, "lines .tags", "-c .tags[]", ""},
	{
		jsonLines, "delete .time,.message", "-c del(.time,.message)",
		"SELECT * FROM read_ndjson(FILE, columns={id: 'BIGINT', user: 'JSON', tags: 'JSON', price: 'DOUBLE', position: 'JSON', parent: 'JSON'})",
	},
	{jsonLines, "fmt", ".", ""},
	{nestedArray, "get .meta.count", ".meta.count", ""},
	{nestedArray, "lines .data.items", "-c .data.items[]", ""},
	{nestedArray, "delete .data.items[].message", "-c del(.data.items[].message)", ""},
	{nestedArray, "fmt", ".", ""},
}

func (r race) printsCSV() bool { return r.sql != "" && !strings.HasPrefix(r.brisk, "delete") }

// command returns the job as a command of the peer, or nil if that has none.
func (r race) command(peer, file string) []string {
	switch {
	case !strings.HasPrefix(filepath.Base(peer), "duckdb"):
		return slices.Concat([]string{peer}, strings.Fields(r.jq), []string{file})
	case r.sql == "":
		return nil
	}
	query := strings.Replace(r.sql, "FILE", "'"+strings.ReplaceAll(file, "'", "''")+"'", 1)
	format := "FORMAT json"
	if r.printsCSV() {
		format = "HEADER false"
	}
	return []string{peer, "-c", "COPY (" + query + ") TO '/dev/stdout' (" + format + ")"}
}

func (b bench) speedTable(size, rounds int, peers []string) error {
	b.printf("\n| %d MB file | Command | CPU seconds |", size/1e6)
	for _, peer := range peers {
		if _, err := exec.LookPath(peer); err != nil {
			return fmt.Errorf("%w; -speed 0 does without it", err)
		}
		b.printf(" %s |", version(peer))
	}
	b.printf("\n|---|---|--:|%s\n", strings.Repeat("--:|", len(peers)))
	for i, r := range races {
		if i == 0 || r.layout != races[i-1].layout {
			if err := r.layout.write(b.file, size); err != nil {
				return err
			}
		}
		commands := [][]string{slices.Concat([]string{b.brisk}, strings.Fields(r.brisk), []string{b.file})}
		for _, peer := range peers {
			commands = append(commands, r.command(peer, b.file))
		}
		if err := r.compareOutputs(commands); err != nil {
			return err
		}
		results, err := medians(rounds, commands)
		if err != nil {
			return err
		}
		b.printf("| %s | `%s` | %.3f |", r.layout.name, r.brisk, results[0].cpu)
		for i, theirs := range results[1:] {
			if commands[i+1] != nil {
				b.printf(" %.1f×, %.0f MiB", theirs.cpu/results[0].cpu, float64(theirs.peak)/(1<<20))
			}
			b.printf(" |")
		}
		b.printf("\n")
	}
	return nil
}

// compareOutputs fails unless all commands print the same as the first.
func (r race) compareOutputs(commands [][]string) error {
	var want uint32
	for i, command := range commands {
		if command == nil {
			continue
		}
		switch sum, err := r.checksum(command); {
		case err != nil:
			return err
		case i == 0:
			want = sum
		case sum != want:
			return fmt.Errorf("%s and %s print different text", commands[0], command)
		}
	}
	return nil
}

// checksum sums up a command's output. Of CSV it takes the cells, since the programs quote differently.
// It holds none of the output, because a child's peak memory starts at that of this process.
func (r race) checksum(command []string) (uint32, error) {
	sum := crc32.NewIEEE()
	if !r.printsCSV() {
		_, err := run(sum, command[0], command[1:]...)
		return sum.Sum32(), err
	}
	output, w := io.Pipe()
	defer func() { _ = output.Close() }()
	go func() {
		_, err := run(w, command[0], command[1:]...)
		w.CloseWithError(err)
	}()
	for rows := csv.NewReader(output); ; {
		cells, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return sum.Sum32(), nil
		} else if err != nil {
			return 0, err
		}
		_, _ = fmt.Fprintf(sum, "%q", cells)
	}
}

// medians runs the commands in turns, so that a drift in the machine's speed hits them all.
// It returns each one's run with the median CPU time, in which the seconds by the clock are their own median.
func medians(rounds int, commands [][]string) ([]result, error) {
	runs := make([][]result, len(commands))
	for range rounds {
		for i, command := range commands {
			var r result
			if command != nil {
				var err error
				r, err = run(nil, command[0], command[1:]...)
				if err != nil {
					return nil, err
				}
			}
			runs[i] = append(runs[i], r)
		}
	}
	var results []result
	for _, all := range runs {
		slices.SortFunc(all, func(a, b result) int { return cmp.Compare(a.cpu, b.cpu) })
		median := all[(rounds-1)/2]
		slices.SortFunc(all, func(a, b result) int { return cmp.Compare(a.seconds, b.seconds) })
		median.seconds = all[(rounds-1)/2].seconds
		results = append(results, median)
	}
	return results, nil
}
