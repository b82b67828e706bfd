package testenv

import (
	"bytes"
	"os/exec"
	"runtime"
	"testing"
)

// Inlines fails the test unless the compiler can inline the named functions of the package under test.
func Inlines(t *testing.T, functions ...string) {
	t.Helper()
	if runtime.GOARCH != "amd64" && runtime.GOARCH != "arm64" {
		t.Skip("the costs are tuned for amd64 and arm64")
	}
	report, err := exec.CommandContext(t.Context(), "go", "build", "-gcflags=-m", ".").CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, report)
	}
	for _, name := range functions {
		if !bytes.Contains(report, []byte("can inline "+name+"\n")) {
			t.Errorf("%s does not inline", name)
		}
	}
}
