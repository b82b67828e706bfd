//go:build !windows

package replace

import "os"

// swap puts the file named draft in the place of target, in one step.
func swap(draft, target string) error { return os.Rename(draft, target) }
