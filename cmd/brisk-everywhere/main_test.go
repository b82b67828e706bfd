package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const childVariable = "BRISK_TEST_RUN_TOOL"

func TestMain(m *testing.M) {
	if os.Getenv(childVariable) != "" {
		main()
	}
	m.Run()
}

// tool runs the command, and returns all its output and its exit status.
func tool(t *testing.T, args ...string) (string, int) {
	t.Helper()
	needGo(t)
	cmd := exec.CommandContext(t.Context(), os.Args[0], args...)
	cmd.Env = append(cmd.Environ(), childVariable+"=1")
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return string(out), cmd.ProcessState.ExitCode()
}

func needGo(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("this test runs other programs")
	}
}

func goOutput(t *testing.T, args ...string) string {
	t.Helper()
	needGo(t)
	out, err := exec.CommandContext(t.Context(), "go", args...).Output()
	if err != nil {
		t.Fatalf("go %s: %v", args, err)
	}
	return strings.TrimSpace(string(out))
}

func toolchainProgram(t *testing.T, name string) string {
	return filepath.Join(goOutput(t, "env", "GOTOOLDIR"), name)
}

func TestUsage(t *testing.T) {
	for args, want := range map[string]int{"": 2, "-x": 2, "fmt ./...": 2, "biuld": 2, "help": 0, "-h": 0, "--help": 0} {
		if out, status := tool(t, strings.Fields(args)...); out != usage || status != want {
			t.Errorf("%q: status %d, output %s", args, status, out)
		}
	}
}

func TestOnlyTheCompilersVersionChanges(t *testing.T) {
	compile, _ := tool(t, toolchainProgram(t, "compile"), "-V=full")
	want := "^" + regexp.QuoteMeta(goOutput(t, "tool", "compile", "-V=full")) + `\+brisk-everywhere\.[0-9a-f]{20}\n$`
	if !regexp.MustCompile(want).MatchString(compile) {
		t.Errorf("got %q", compile)
	}
	if link, _ := tool(t, toolchainProgram(t, "link"), "-V=full"); strings.TrimSpace(link) != goOutput(t, "tool", "link", "-V=full") {
		t.Errorf("got %q", link)
	}
}

func TestFailuresOfAStepArePassedOn(t *testing.T) {
	if out, status := tool(t, toolchainProgram(t, "compile"), "-no-such-flag"); status != 2 || !strings.Contains(out, "-no-such-flag") {
		t.Errorf("status %d, output %s", status, out)
	}
	if out, status := tool(t, filepath.Join(t.TempDir(), "absent")); status != 1 || !strings.HasPrefix(out, "brisk-everywhere: ") {
		t.Errorf("status %d, output %s", status, out)
	}
}

func TestToolsAreRecognized(t *testing.T) {
	for command, want := range map[string]string{
		"/go/compile -p a": "compile", "compile.exe -V=full": "compile", "env A=1 /go/compile -p a": "compile",
		"/go/link -o compile": "link", "/compile/asm -p a": "",
	} {
		if toolOf(strings.Fields(command)) != want {
			t.Errorf("%s: want %v", command, want)
		}
	}
}
