package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/briskjson/json"
	"github.com/briskjson/json/cmd/brisk/internal/input"
	"github.com/briskjson/json/cmd/brisk/internal/terminal"
)

// A fileError is an error about one input.
type fileError struct {
	name string
	err  error
}

func (e *fileError) Error() string { return e.name + ": " + e.err.Error() }
func (e *fileError) Unwrap() error { return e.err }

// A notFoundError says that no record has the path, or that set cannot build it.
type notFoundError string

func (e notFoundError) Error() string { return string(e) }

// report tells of err, if there is one, and sets the exit status for it.
func (c *command) report(err error) {
	if err == nil {
		return
	}
	hadFailed := c.status != success
	c.status = invalidInput
	// After an earlier failure, the path may be in the input that was bad.
	if _, isMissing := errors.AsType[notFoundError](err); isMissing && !hadFailed {
		c.status = notFound
	}
	if errors.Is(err, json.ErrBadPath) {
		c.status = wrongUsage
	}
	switch err := err.(type) {
	case usageError:
		c.status = wrongUsage
		c.notef("%v", err)
		if c.verb == nil {
			c.tell("See 'brisk --help'.\n")
		} else {
			c.tell("See 'brisk " + c.verb.name + " --help'.\n")
		}
		return
	case *fileError:
		if fault, ok := errors.AsType[*json.PositionError](err); ok {
			c.showFault(err.name, fault)
			c.adviseOn(input.DetailOf(fault))
			return
		}
	}
	c.notef("%v", err)
}

func (c *command) adviseOn(fault *input.Detail) {
	switch {
	case fault.Lines > 0 && !c.write:
		c.notef("in JSON Lines, --skip-bad passes over bad lines, and 'brisk check' lists them")
	case fault.Lines == 0 && c.skipBad:
		c.notef("--skip-bad cannot go on: it passes over bad lines of JSON Lines only")
	}
}

// The cells of an excerpt before and from the caret on.
const cellsBefore, cellsAfter = 48, 26

func (c *command) showFault(name string, f *json.PositionError) {
	place := fmt.Sprintf("%s:%d:%d:", name, f.Line, f.Column)
	detail := input.DetailOf(f)
	message := detail.Cause
	if f.Path != "" {
		message = "at " + f.Path + ": " + message
	}
	if detail.Lines > 1 {
		message += fmt.Sprintf(" (the bad record has %d lines)", detail.Lines)
	}
	message = c.stderr.Paint(terminal.Bold, terminal.Escape(place, "")) + " " + terminal.Escape(message, "") + "\n"
	visible := func(text string) string { return terminal.Escape(strings.ReplaceAll(text, "\t", " "), "") }
	before, after := terminal.Tail(visible(detail.Before), cellsBefore), terminal.Head(visible(detail.After), cellsAfter)
	if strings.TrimSpace(before+after) != "" {
		message += "  " + before + after + "\n  " + strings.Repeat(" ", terminal.Width(before)) + c.stderr.Paint(terminal.Red, "^") + "\n"
	}
	c.tell(message)
}

// notef tells one line, whose arguments may come from the input.
func (c *command) notef(format string, args ...any) {
	c.tell("brisk: " + terminal.Escape(fmt.Sprintf(format, args...), "") + "\n")
}

// tell writes to the standard error, after the output so far.
func (c *command) tell(message string) {
	if isClosedPipe(c.printer.Flush()) {
		return
	}
	c.progress.Clear()
	_, err := c.stderr.WriteString(message)
	c.isCutOff = isClosedPipe(err)
}

func count(n int64, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
