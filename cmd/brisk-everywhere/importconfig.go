package main

import (
	"fmt"
	"maps"
	"os"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"github.com/briskjson/json/cmd/brisk-everywhere/internal/patch"
)

// An importConfig is the file in which the go command tells the compiler or the linker where the archives of
// packages are. The linker's also has what go version -m shows.
type importConfig struct {
	archives map[string]string // by import path
	others   []string          // the remaining lines
}

func readImportConfig(command []string) (*importConfig, error) {
	text, err := os.ReadFile(patch.FlagValue(command, "-importcfg"))
	if err != nil {
		return nil, err
	}
	c := &importConfig{archives: map[string]string{}}
	for line := range strings.SplitSeq(string(text), "\n") {
		if entry, ok := strings.CutPrefix(line, "packagefile "); ok {
			pkg, archive, _ := strings.Cut(entry, "=")
			c.archives[pkg] = archive
		} else {
			c.others = append(c.others, line)
		}
	}
	return c, nil
}

func (c *importConfig) has(pkg string) bool { return c.archives[pkg] != "" }

// replaceIn returns command with a copy of c in place of its own file.
func (c *importConfig) replaceIn(command []string) ([]string, error) {
	lines := slices.Clone(c.others)
	for _, pkg := range slices.Sorted(maps.Keys(c.archives)) {
		lines = append(lines, "packagefile "+pkg+"="+c.archives[pkg])
	}
	path, err := patch.WriteBeside(command, "brisk-everywhere.importcfg", strings.Join(lines, "\n")+"\n")
	command = slices.Clone(command)
	command[slices.Index(command, "-importcfg")+1] = path
	return command, err
}

// sentinelSize is the length of the bytes before and after a program's build information, by which it is found.
const sentinelSize = 16

// editBuildInfo changes the build information, if there is any.
func (c *importConfig) editBuildInfo(edit func(*debug.BuildInfo)) error {
	for i, line := range c.others {
		quoted, ok := strings.CutPrefix(line, "modinfo ")
		if !ok {
			continue
		}
		text, err := strconv.Unquote(quoted)
		if err != nil || len(text) < 2*sentinelSize {
			return fmt.Errorf("the linker's build information has an unknown form: %s", quoted)
		}
		start, end := sentinelSize, len(text)-sentinelSize
		info, err := debug.ParseBuildInfo(text[start:end])
		if err != nil {
			return err
		}
		edit(info)
		c.others[i] = "modinfo " + strconv.Quote(text[:start]+info.String()+text[end:])
	}
	return nil
}

// markBuild records that a program's calls are redirected.
func markBuild(info *debug.BuildInfo) {
	info.Settings = append(info.Settings, debug.BuildSetting{Key: "brisk-everywhere", Value: "true"})
}
