//go:build !linux && !darwin

package testenv

import "testing"

// Guarded skips the test: this system offers no way to unmap a page.
func Guarded(t testing.TB, _ int) []byte {
	t.Skip("guard pages need Linux or macOS")
	return nil
}
