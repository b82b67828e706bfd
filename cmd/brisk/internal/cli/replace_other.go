//go:build !windows

package cli

import "os"

// replaceFile puts the file named draft in the place of target, in one step.
func replaceFile(draft, target string) error { return os.Rename(draft, target) }
