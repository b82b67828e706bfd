package terminal

import (
	"os"
	"syscall"
)

// inspect turns on the console's escape sequences, which older consoles lack.
func inspect(f *os.File) (isTerminal, isDrawable bool) {
	const virtualTerminalProcessing = 4
	var mode uint32
	if syscall.GetConsoleMode(syscall.Handle(f.Fd()), &mode) != nil {
		return false, false
	}
	if f == os.Stdin { // the same bit means another thing there
		return true, false
	}
	ok, _, _ := syscall.NewLazyDLL("kernel32.dll").NewProc("SetConsoleMode").Call(f.Fd(), uintptr(mode|virtualTerminalProcessing))
	return true, ok != 0
}
