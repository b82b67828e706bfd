//go:build linux || darwin

package testenv

import (
	"os"
	"syscall"
	"testing"
)

// Guarded returns at least size writable bytes between two unmapped pages, valid until the test ends.
// Data copied to its start or end shows any access outside a slice as a fault.
func Guarded(t testing.TB, size int) []byte {
	t.Helper()
	page := os.Getpagesize()
	size = (size/page + 1) * page
	region, err := syscall.Mmap(-1, 0, size+2*page, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := syscall.Munmap(region); err != nil {
			t.Error(err)
		}
	})
	body := region[page : page+size : page+size]
	if err := syscall.Mprotect(body, syscall.PROT_READ|syscall.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	return body
}
