//go:build linux || darwin

package testenv

import (
	"syscall"
	"testing"
)

// MakeReadOnly turns any write to a whole result of [Guarded] into a fault.
func MakeReadOnly(t testing.TB, guarded []byte) {
	t.Helper()
	if err := syscall.Mprotect(guarded, syscall.PROT_READ); err != nil {
		t.Fatal(err)
	}
}
