//go:build unix && !linux

package replace

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
)

// keepAttributes gives f, which is empty, the ACL and the extended attributes of the file named original.
// The standard library cannot reach them here, so the system's cp copies the whole file, and f is emptied again.
func keepAttributes(f *os.File, original string) error {
	if out, err := exec.Command("/bin/cp", "-p", "--", original, f.Name()).CombinedOutput(); err != nil {
		return fmt.Errorf("its attributes cannot be kept: %w: %s", err, bytes.TrimSpace(out))
	}
	written, err := f.Stat()
	if err != nil {
		return err
	}
	// If cp had made a new file, the formatted text would go into one that has no name.
	if named, err := os.Stat(f.Name()); err != nil || !os.SameFile(written, named) {
		return fmt.Errorf("its attributes cannot be kept: cp replaced %s", f.Name())
	}
	return f.Truncate(0)
}
