// Package cli is the brisk command: its arguments, its verbs and its messages.
package cli

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/briskjson/json"
	"github.com/briskjson/json/cmd/brisk/internal/output"
	"github.com/briskjson/json/cmd/brisk/internal/terminal"
)

// The exit statuses.
const (
	success = iota
	invalidInput
	wrongUsage
	notFound
)

// A command is one run of brisk.
type command struct {
	options
	stdout, stderr terminal.Stream
	printer        *output.Printer // on stdout
	progress       *terminal.Progress
	status         int
	isCutOff       bool // nobody reads the messages any more
}

// Run runs the command on the standard files, and returns its exit status.
func Run(args []string) int {
	ignoreClosedPipes()
	c := &command{stdout: terminal.Inspect(os.Stdout), stderr: terminal.Inspect(os.Stderr)}
	c.printer = output.NewPrinter(c, output.Style{Color: c.stdout.HasColor, Safe: c.stdout.IsTerminal})
	err := c.run(args)
	if failed := c.printer.Flush(); isClosedPipe(failed) {
		return c.status
	} else if failed != nil {
		err = fmt.Errorf("cannot write the output: %w", withoutPath(failed))
	}
	c.progress.Clear()
	c.report(err)
	return c.status
}

func (c *command) run(args []string) error {
	switch err := c.parse(args); {
	case err != nil:
		return err
	case c.help:
		c.printer.Text(c.verb.helpText())
	case c.version:
		c.printer.Text(versionText())
	case c.verb == nil:
		c.status = wrongUsage
		c.tell(c.verb.helpText())
	default:
		// A program behind a pipe, such as a pager, may be drawing on the same terminal.
		if c.stderr.IsDrawable && (c.verb.printsLast || c.write || !isPipe(os.Stdout)) {
			c.progress = terminal.NewProgress(c.stderr, time.Now)
		}
		return c.verb.run(c)
	}
	return c.printer.Commit()
}

// Write writes to the standard output.
func (c *command) Write(p []byte) (int, error) {
	if c.stdout.IsTerminal || c.verb != nil && c.verb.printsLast {
		c.progress.Clear()
	}
	return c.stdout.Write(p)
}

func isPipe(f *os.File) bool {
	info, err := f.Stat()
	return err == nil && info.Mode()&(os.ModeNamedPipe|os.ModeSocket) != 0
}

// withoutPath drops the operation and the name from an error of package os.
func withoutPath(err error) error {
	if failed, ok := err.(*os.PathError); ok {
		return failed.Err
	}
	if failed, ok := errors.AsType[*os.LinkError](err); ok {
		return failed.Err
	}
	return err
}

func versionText() string {
	version := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		version = info.Main.Version
	}
	return fmt.Sprintf("brisk %s, kernel %s, %s %s/%s\n", version, json.Kernel(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
