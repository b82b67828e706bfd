// Brisk-everywhere builds a program whose encoding/json can call brisk. The go command runs it:
//
//	go build -toolexec=brisk-everywhere ./...
//
// The program must also import github.com/briskjson/json/everywhere, or else it behaves as before.
//
// Every step of the build runs as it is, but for the compilation of two packages. The functions of
// encoding/json get a first statement that asks a table, and package everywhere gets a file that fills it.
// The changed copies lie in the build's own temporary folder.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

const usage = `brisk-everywhere makes encoding/json call brisk in a whole program. The go command runs it:

	go build -toolexec=brisk-everywhere ./...

The same flag works with go test, run, vet and install. The program must also have this import:

	import _ "github.com/briskjson/json/everywhere"
`

func main() { os.Exit(run(os.Args[1:])) }

// run carries out one step of a build, and returns the exit status.
func run(command []string) int {
	switch {
	case len(command) == 1 && (command[0] == "-h" || command[0] == "-help" || command[0] == "--help"):
		fmt.Print(usage)
		return 0
	case len(command) == 0 || strings.HasPrefix(command[0], "-"):
		fmt.Fprint(os.Stderr, usage)
		return 2
	}
	err := runStep(command)
	if err == nil {
		return 0
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
		return exit.ExitCode() // The step has said why.
	}
	fmt.Fprintln(os.Stderr, "brisk-everywhere:", err)
	return 1
}

func runStep(command []string) error {
	step := exec.Command(command[0], command[1:]...)
	step.Stdin, step.Stderr = os.Stdin, os.Stderr
	var err error
	switch {
	case !isCompiler(command):
	case command[len(command)-1] == "-V=full":
		return printVersion(step)
	default:
		step.Args, err = compilerArguments(step.Args)
	}
	if err != nil {
		return err
	}
	step.Stdout = os.Stdout
	return step.Run()
}
