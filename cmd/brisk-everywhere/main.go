// Brisk-everywhere builds programs whose calls of encoding/json, encoding/json/v2 and sigs.k8s.io/json run on brisk,
// those of their dependencies included. It takes the place of the go command, and changes no file:
//
//	brisk-everywhere build ./...
//	brisk-everywhere install example.com/tool@v1.2.3
//
// The same goes for test and run. A program that imports github.com/briskjson/json/everywhere can also be built with
//
//	go build -toolexec=brisk-everywhere ./...
//
// Either way the go command does the build, and starts each of its steps through this program (step.go).
// For the first way, this program prepares the build (build.go) and leaves a plan for those steps (plan.go).
package main

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
)

const usage = `brisk-everywhere builds programs whose calls of encoding/json, encoding/json/v2 and sigs.k8s.io/json run on brisk.

	brisk-everywhere build|install|test|run [the go command's flags and arguments]

It needs no import and changes no file. It uses the checkout of brisk that BRISK_DIR names, or else the version
that your module requires, or else its own.

A program that imports github.com/briskjson/json/everywhere can also be built with:

	go build -toolexec=brisk-everywhere ./...

When such a program starts, BRISK_EVERYWHERE=off switches brisk off, and BRISK_EVERYWHERE=verify:1000 compares
one call in 1000 with the standard code.
`

// verbs are the go command's own that this program offers.
var verbs = []string{"build", "install", "test", "run"}

func main() { os.Exit(run(os.Args[1:])) }

// run carries out a whole build or one of its steps, and returns the exit status.
func run(args []string) int {
	var err error
	switch {
	case len(args) == 1 && slices.Contains([]string{"help", "-h", "-help", "--help"}, args[0]):
		fmt.Print(usage)
		return 0
	case len(args) > 0 && slices.Contains(verbs, args[0]):
		err = runBuild(args[0], args[1:])
	case len(args) > 1 && strings.HasPrefix(args[0], planFlag):
		err = runPlannedStep(strings.TrimPrefix(args[0], planFlag), args[1:])
	case isStep(args):
		err = runStep(args)
	default:
		fmt.Fprint(os.Stderr, usage)
		return 2
	}
	if err == nil {
		return 0
	}
	if exit, ok := err.(*exec.ExitError); ok && exit.Exited() {
		return exit.ExitCode() // That program has said why.
	}
	warn("%v", err)
	return 1
}

func warn(format string, args ...any) {
	fmt.Fprintf(os.Stderr, "brisk-everywhere: %s\n", fmt.Sprintf(format, args...))
}
