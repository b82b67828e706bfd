package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

var (
	program    string // the built command
	skipReason string // why it cannot be run here
)

func TestMain(m *testing.M) {
	// This links the command in, so that a change to it voids cached results. The compiler drops a KeepAlive of a function.
	_, _ = fmt.Fprint(io.Discard, reflect.ValueOf(main).Pointer())
	dir, err := os.MkdirTemp("", "brisk-test-")
	if err != nil {
		skipReason = err.Error()
		os.Exit(m.Run())
	}
	program = filepath.Join(dir, "brisk.exe")
	status := 1
	if err := build(); err != nil {
		fmt.Println(err)
	} else {
		status = m.Run()
	}
	_ = os.RemoveAll(dir)
	os.Exit(status)
}

// build tells a program that fails from one that cannot be started, as under emulation.
func build() error {
	for _, cmd := range []*exec.Cmd{exec.Command("go", "build", "-buildvcs=false", "-o", program, "."), exec.Command(program, "--version")} {
		out, err := cmd.CombinedOutput()
		if _, hasRun := errors.AsType[*exec.ExitError](err); hasRun {
			return fmt.Errorf("%s: %w\n%s", cmd, err, out)
		} else if err != nil {
			skipReason = err.Error()
			break
		}
	}
	return nil
}

// A folder is where the command runs.
type folder struct {
	*testing.T
	dir string
}

// newFolder takes names and contents in turn.
func newFolder(t *testing.T, files ...string) folder {
	t.Helper()
	if skipReason != "" {
		t.Skip("the built command cannot run here:", skipReason)
	}
	f := folder{t, t.TempDir()}
	for i := 0; i < len(files); i += 2 {
		f.write(files[i], files[i+1])
	}
	return f
}

func (f folder) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f folder) write(name, content string) {
	f.Helper()
	f.must(os.WriteFile(f.path(name), []byte(content), 0o644))
}

func (f folder) read(name string) string {
	f.Helper()
	content, err := os.ReadFile(f.path(name))
	f.must(err)
	return string(content)
}

func (f folder) command(args string) *exec.Cmd {
	cmd := exec.CommandContext(f.Context(), program, strings.Fields(args)...)
	cmd.Dir = f.dir
	return cmd
}

type outcome struct {
	stdout, stderr string
	status         int
}

func (f folder) run(args, stdin string) outcome {
	f.Helper()
	return f.runArgs(strings.Fields(args), stdin)
}

func (f folder) runArgs(args []string, stdin string) outcome {
	f.Helper()
	var stdout, stderr strings.Builder
	cmd := f.command("")
	cmd.Args = append(cmd.Args, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		f.Fatal(err)
	}
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// A use is a run with its outcome, of whose messages only a part is given.
type use struct {
	args, stdin string
	stdout      string
	status      int
	message     string
}

func (f folder) expect(uses ...use) {
	f.Helper()
	for _, u := range uses {
		got := f.run(u.args, u.stdin)
		if got.stdout != u.stdout || got.status != u.status || !strings.Contains(got.stderr, u.message) || u.message == "" && got.stderr != "" {
			f.Errorf("brisk %s < %.200q\n got %.300q, status %d, %.500q\nwant %.300q, status %d, %q",
				u.args, u.stdin, got.stdout, got.status, got.stderr, u.stdout, u.status, u.message)
		}
	}
}
