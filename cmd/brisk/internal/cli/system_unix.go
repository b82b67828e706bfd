//go:build unix

package cli

import (
	"os/signal"
	"syscall"
)

// ignoreClosedPipes turns the signal into an error of the write, so that the exit status is ours.
func ignoreClosedPipes() { signal.Ignore(syscall.SIGPIPE) }
