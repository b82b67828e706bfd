package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Everywhere builds the command brisk-everywhere, and returns a call of it that nothing in the environment redirects.
func Everywhere(t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
	source, tool := filepath.Join(Root(t), "cmd", "brisk-everywhere"), filepath.Join(t.TempDir(), "brisk-everywhere.exe")
	// The cache of test results must see that the test depends on the tool's source.
	for _, folder := range []string{source, filepath.Join(source, "internal", "patch")} {
		if _, err := os.ReadDir(folder); err != nil {
			t.Fatal(err)
		}
	}
	build := exec.CommandContext(t.Context(), "go", "build", "-C", source, "-buildvcs=false", "-o", tool)
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", build, err, out)
	}
	cmd := exec.CommandContext(t.Context(), tool, args...)
	cmd.Env = append(cmd.Environ(), "BRISK_DIR=", "BRISK_EVERYWHERE=")
	return cmd
}

// underTheTool is set for the tests that RerunEverywhere starts.
const underTheTool = "BRISK_TEST_UNDER_THE_TOOL"

// RerunEverywhere runs the tests of the current package under the command brisk-everywhere, with more in their
// environment and the given flags. That compiles encoding/json and brisk again.
func RerunEverywhere(t testing.TB, env []string, flags ...string) {
	t.Helper()
	test := Everywhere(t, append([]string{"test", "-vet=off", "."}, flags...)...)
	test.Env = append(append(test.Env, env...), underTheTool+"=1")
	if out, err := test.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

// NeedEverywhere skips a test unless its calls are redirected. Under RerunEverywhere, it fails instead.
func NeedEverywhere(t testing.TB, redirected bool) {
	t.Helper()
	switch {
	case redirected:
	case os.Getenv(underTheTool) != "":
		t.Fatal("the build with the tool has not redirected the calls")
	default:
		t.Skip("TestUnderTheTool runs this test")
	}
}
