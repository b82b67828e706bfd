// Package cli is the brisk command: its arguments, its verbs and its messages.
package cli

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/pflag"

	"github.com/briskjson/json"
	"github.com/briskjson/json/cmd/brisk/internal/output"
	"github.com/briskjson/json/cmd/brisk/internal/replace"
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
	settings
	verb     *verb
	operands []string

	stdout, stderr terminal.Stream
	printer        *output.Printer // on stdout
	progress       *terminal.Progress
	status         int
	isCutOff       bool // nobody reads the messages any more

	reading string                  // the name of the current input, as messages show it
	onGap   func(text []byte) error // is set while records are edited, and takes the text between them
}

// Run runs the command on the standard files, and returns its exit status.
func Run(args []string) int {
	ignoreClosedPipes()
	c := &command{stdout: terminal.Inspect(os.Stdout), stderr: terminal.Inspect(os.Stderr)}
	c.printer = output.NewPrinter(c, output.Style{Safe: c.stdout.IsTerminal})
	var help strings.Builder
	err := c.execute(args, &help)
	if help.Len() > 0 {
		_ = c.printer.Block([]byte(help.String())) // Flush has the error
	}
	if failed := c.printer.Flush(); isClosedPipe(failed) {
		return c.status
	} else if failed != nil {
		err = fmt.Errorf("cannot write the output: %w", replace.WithoutPath(failed))
	}
	c.progress.Clear()
	c.report(err)
	return c.status
}

func (c *command) runVerb(v *verb, flags *pflag.FlagSet, operands []string) error {
	c.verb, c.operands = v, operands
	if err := c.refuseForeignFlags(flags); err != nil {
		return err
	} else if c.version {
		return c.printVersion()
	}
	if c.color == "always" || c.color == "never" {
		c.stdout.HasColor, c.stderr.HasColor = c.color == "always", c.color == "always"
	}
	c.printer.Color = c.stdout.HasColor
	// A program behind a pipe, such as a pager, may be drawing on the same terminal.
	if c.stderr.IsDrawable && (v.printsLast || c.write || !isPipe(os.Stdout)) {
		c.progress = terminal.NewProgress(c.stderr, time.Now)
	}
	return v.run(c)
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

func isClosedPipe(err error) bool {
	const brokenPipe, pipeClosing = 109, 232 // on Windows
	code, ok := errors.AsType[syscall.Errno](err)
	return ok && (code == syscall.EPIPE || runtime.GOOS == "windows" && (code == brokenPipe || code == pipeClosing))
}

func (c *command) printVersion() error {
	version := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		version = info.Main.Version
	}
	c.printer.Text(fmt.Sprintf("brisk %s, kernel %s, %s %s/%s\n", version, json.Kernel(), runtime.Version(), runtime.GOOS, runtime.GOARCH))
	return c.printer.Commit()
}
