//go:build !linux && !darwin

package testenv

import "testing"

// MakeReadOnly skips the test: this system offers no way to protect a page.
func MakeReadOnly(t testing.TB, _ []byte) { t.Skip("read-only pages need Linux or macOS") }
