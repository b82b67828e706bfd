//go:build !windows

package terminal

import "os"

// inspect takes every character device but the null device for a terminal.
func inspect(f *os.File) (isTerminal, isDrawable bool) {
	info, err := f.Stat()
	if err != nil || info.Mode()&os.ModeCharDevice == 0 {
		return false, false
	}
	null, err := os.Stat(os.DevNull)
	isTerminal = err != nil || !os.SameFile(info, null)
	return isTerminal, isTerminal
}
