package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/briskjson/json/cmd/brisk-everywhere/internal/patch"
)

// isStep reports whether args can come from the go command. It names its own tools by their whole paths, and gives
// a C compiler flags. So a verb that this program lacks, as in "fmt ./...", starts no program of that name.
func isStep(args []string) bool {
	isFlag := func(arg string) bool { return strings.HasPrefix(arg, "-") }
	return len(args) > 0 && !isFlag(args[0]) && (filepath.IsAbs(args[0]) || slices.ContainsFunc(args, isFlag))
}

// toolOf returns "compile" or "link" if command runs that tool, be it through a further wrapper, and otherwise "".
func toolOf(command []string) string {
	for _, word := range command {
		if strings.HasPrefix(word, "-") {
			break
		}
		if name := strings.TrimSuffix(filepath.Base(word), ".exe"); name == "compile" || name == "link" {
			return name
		}
	}
	return ""
}

// runStep runs one step of a build that has this program as its -toolexec.
func runStep(command []string) error {
	var err error
	switch tool, asksVersion := toolOf(command), command[len(command)-1] == "-V=full"; {
	case tool == "compile" && asksVersion:
		return printVersion(command)
	case tool == "compile":
		if patch.FlagValue(command, "-p") == patch.ForkPath && !patch.KnowsFork(patch.SourcesIn(command)) {
			warn("not reached: %s", unknownFork)
		}
		command, err = patch.Apply(command)
	case tool == "link" && !asksVersion:
		command, err = linkImported(command)
	}
	if err != nil {
		return err
	}
	return attached(exec.Command(command[0], command[1:]...)).Run()
}

// printVersion prints the compiler's version with the ID of the patches. The go command makes that line part of
// each key in its cache, so builds with the tool, without it and with another version stay apart.
func printVersion(command []string) error {
	compiler := exec.Command(command[0], command[1:]...)
	compiler.Stderr = os.Stderr
	version, err := compiler.Output()
	if err != nil {
		return err
	}
	// The ID joins the last word, because only that counts in the version of a development toolchain.
	_, err = fmt.Printf("%s+brisk-everywhere.%s\n", bytes.TrimSpace(version), patch.ID())
	return err
}

// linkImported marks a program that imports package everywhere, and warns of one that does not.
func linkImported(command []string) ([]string, error) {
	config, err := readImportConfig(command)
	if err != nil {
		return nil, err
	}
	if !config.has(patch.LibraryPath) {
		warn("warning: %s does not import %s, so it runs without brisk. Add that import, or build with: brisk-everywhere build",
			stepPackage(), patch.LibraryPath)
		return command, nil
	}
	if err := config.editBuildInfo(markBuild); err != nil {
		return nil, err
	}
	return config.replaceIn(command)
}

// stepPackage returns the package that the current step is for, as go list names it.
func stepPackage() string { return os.Getenv("TOOLEXEC_IMPORTPATH") }

// attached gives cmd this program's standard files.
func attached(cmd *exec.Cmd) *exec.Cmd {
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	return cmd
}
