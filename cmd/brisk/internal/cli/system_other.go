//go:build !unix

package cli

import (
	"errors"
	"runtime"
	"syscall"
)

func ignoreClosedPipes() {}

func isClosedPipe(err error) bool {
	const brokenPipe, pipeClosing = 109, 232 // on Windows
	code, ok := errors.AsType[syscall.Errno](err)
	return ok && (code == syscall.EPIPE || runtime.GOOS == "windows" && (code == brokenPipe || code == pipeClosing))
}
