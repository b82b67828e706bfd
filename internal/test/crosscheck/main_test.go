package main

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

func TestFaultsOfOneTargetAreFoundThere(t *testing.T) {
	if testing.Short() {
		t.Skip("reads the standard library three times")
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, fstest.MapFS{
		"go.mod":    {Data: []byte("module m\ngo 1.26\n")},
		"m.go":      {Data: []byte("package m\nfunc large() int { return 1 << 40 }\n")},
		"m_test.go": {Data: []byte("package m\nimport \"syscall\"\nvar _ = syscall.Mprotect\n")},
	}); err != nil {
		t.Fatal(err)
	}
	for target, want := range map[string]string{"linux/arm64": "<nil>", "linux/386": "overflows", "windows/amd64": "Mprotect", "linux": "unknown"} {
		if got := fmt.Sprint(check(dir, target)); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", target, got, want)
		}
	}
}
