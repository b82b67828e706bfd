package main

import (
	"cmp"
	"slices"
	"strings"
)

// A rematch is one job for this build of the command and for an earlier one.
type rematch struct {
	layout *layout
	brisk  string
	// For a job that earlier builds cannot do in one call, this is a shell's pipeline. $0 is the program and $1 the file.
	pipeline string
}

var rematches = []rematch{
	{jsonLines, "get -r .time --where @.price>900000", ""},
	{jsonLines, "get . --where @.user.id<1000&&@.user.verified==true", ""},
	{jsonLines, `get .id --where search(@.message,"timeout.retry")`, ""},
	{jsonLines, "table .id,.time,.user.name,.price", ""},
	{nestedArray, "lines .data.items", ""},
	{nestedArray, "lines .data.items --where @.price>900000", ""},
	{
		nestedArray, "table .id,.time,.user.name,.price --from .data.items",
		`"$0" lines .data.items "$1" | "$0" table .id,.time,.user.name,.price`,
	},
	{nestedArray, "get .meta.count", ""},
	{nestedArray, "check", ""},
	{nestedArray, "fmt", ""},
}

func (b bench) baselineTable() error {
	b.printf("\n| %d MB file | Command | Seconds | Speed over the baseline, by the clock | In CPU time |\n|---|---|--:|--:|--:|\n", b.baselineSize/1e6)
	for i, r := range rematches {
		if i == 0 || r.layout != rematches[i-1].layout {
			if err := r.layout.write(b.file, b.baselineSize); err != nil {
				return err
			}
		}
		args := append(strings.Fields(r.brisk), b.file)
		commands := [][]string{slices.Concat([]string{b.brisk}, args), slices.Concat([]string{b.baseline}, args)}
		if r.pipeline != "" {
			commands[1] = []string{"sh", "-c", r.pipeline, b.baseline, b.file}
		}
		results, err := medians(b.rounds, commands)
		err = cmp.Or(err, race{}.compareOutputs(commands))
		if err != nil {
			return err
		}
		ours, theirs := results[0], results[1]
		b.printf("| %s | `%s` | %.3f | %.2f× | %.2f× |\n", r.layout.name, r.brisk, ours.seconds, theirs.seconds/ours.seconds, theirs.cpu/ours.cpu)
	}
	return nil
}
