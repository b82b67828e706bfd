package replace

import (
	"os"
	"syscall"

	"github.com/briskjson/json/internal/layout"
)

// swap puts the file named draft in the place of target. Unlike a rename, ReplaceFile keeps
// the target's ACL, attributes and named streams, or fails.
func swap(draft, target string) error {
	const unableToMove, unableToMoveAfterMerging = syscall.Errno(1176), syscall.Errno(1177)
	from, err := syscall.UTF16PtrFromString(draft)
	if err != nil {
		return err
	}
	to, err := syscall.UTF16PtrFromString(target)
	if err != nil {
		return err
	}
	replace := syscall.NewLazyDLL("kernel32.dll").NewProc("ReplaceFileW")
	// Call keeps memory alive and in place only for pointers that are converted in its argument list.
	switch ok, _, err := replace.Call(uintptr(layout.Pointer(to)), uintptr(layout.Pointer(from)), 0, 0, 0, 0); {
	case ok != 0:
		return nil
	case err == unableToMove, err == unableToMoveAfterMerging: // the target has lost its name already
		if err := os.Rename(draft, target); err != nil {
			return lostError{WithoutPath(err)}
		}
		return nil
	default:
		return err
	}
}
