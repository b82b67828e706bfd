//go:build !unix

package cli

import (
	"errors"
	"os"
	"runtime"
	"syscall"
)

func ignoreClosedPipes() {}

func isClosedPipe(err error) bool {
	const brokenPipe, pipeClosing = 109, 232 // on Windows
	code, ok := errors.AsType[syscall.Errno](err)
	return ok && (code == syscall.EPIPE || runtime.GOOS == "windows" && (code == brokenPipe || code == pipeClosing))
}

func endingSignals() []os.Signal { return []os.Signal{os.Interrupt} }

func endBy(os.Signal) {
	const interrupted = 130
	os.Exit(interrupted)
}

func keepOwner(*os.File, os.FileInfo) error { return nil }

// keepAttributes has nothing to do: on Windows, replaceFile keeps them.
func keepAttributes(*os.File, string) error { return nil }

// syncFolder has nothing to do, since only Unix lets a program sync a folder.
func syncFolder(string) error { return nil }
