//go:build unix

package cli

import (
	"errors"
	"os"
	"os/signal"
	"syscall"
)

// ignoreClosedPipes turns the signal into an error of the write, so that the exit status is ours.
func ignoreClosedPipes() { signal.Ignore(syscall.SIGPIPE) }

func isClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }

func endingSignals() []os.Signal { return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} }

// endBy lets the signal do what it would have done, so that a shell's loop stops too.
func endBy(received os.Signal) {
	signal.Reset(received)
	_ = syscall.Kill(os.Getpid(), received.(syscall.Signal))
}

// keepOwner gives f the group and the owner of original, as far as we may.
func keepOwner(f *os.File, original os.FileInfo) {
	if stat, ok := original.Sys().(*syscall.Stat_t); ok {
		_ = f.Chown(-1, int(stat.Gid))
		_ = f.Chown(int(stat.Uid), -1)
	}
}
