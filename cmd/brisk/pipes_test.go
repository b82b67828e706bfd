package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"
)

func TestOutputArrivesWhileInputPauses(t *testing.T) {
	f := newFolder(t)
	for args, dialogue := range map[string][]string{
		"get .a":            {"{\"a\":1}\n{\"a\"", "1\n", ":2}\n", "2\n"},
		"get .a --skip-bad": {"starting\n{\"a\":1}\n", "1\n", "{\"a\":\"cut\n{\"a\":2}\n", "2\n", "Error:\n{\"a\":3}\n", "3\n"},
		"lines .":           {"[{},", "{}\n", "1,", "1\n"},
		"lines . --relaxed": {"[1,", "1\n", "2/", "2\n"},
		"fmt --relaxed":     {"1\n", "1\n"},
	} {
		cmd := f.command(args)
		stdin, _ := cmd.StdinPipe()
		stdout, _ := cmd.StdoutPipe()
		f.must(cmd.Start())
		watchdog := time.AfterFunc(10*time.Second, func() { _ = cmd.Process.Kill() })
		answers := bufio.NewReader(stdout)
		for i := 0; i < len(dialogue); i += 2 {
			_, _ = io.WriteString(stdin, dialogue[i])
			if got, _ := answers.ReadString('\n'); got != dialogue[i+1] {
				t.Errorf("brisk %s answers %q to %q", args, got, dialogue[i])
			}
		}
		_ = stdin.Close()
		_ = cmd.Wait()
		watchdog.Stop()
	}
}

// endless repeats its text.
type endless string

func (e endless) Read(p []byte) (int, error) {
	return copy(p, strings.Repeat(string(e), len(p)/len(e))), nil
}

func TestClosedPipeEndsQuietly(t *testing.T) {
	f := newFolder(t)
	for _, args := range []string{"get .", "lines .", "lines --join", "fmt --skip-bad"} {
		var stderr strings.Builder
		cmd := f.command(args)
		cmd.Stdin, cmd.Stderr = endless("[1]\n"), &stderr
		stdout, _ := cmd.StdoutPipe()
		f.must(cmd.Start())
		_ = stdout.Close()
		if err := cmd.Wait(); err != nil || stderr.Len() > 0 {
			t.Errorf("brisk %s: %v, %q", args, err, &stderr)
		}
	}
	cmd := f.command("check")
	cmd.Stdin = endless("{}\nbad\n")
	stderr, _ := cmd.StderrPipe()
	f.must(cmd.Start())
	_ = stderr.Close()
	if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 1 {
		t.Errorf("brisk check: %v", cmd.ProcessState)
	}
}

func TestOutputToTheInputIsRefused(t *testing.T) {
	f := newFolder(t, "x", "[1]\n")
	out, err := os.OpenFile(f.path("x"), os.O_WRONLY|os.O_APPEND, 0)
	f.must(err)
	cmd := f.command("fmt x")
	cmd.Stdout = out
	_ = cmd.Run()
	f.must(out.Close())
	if cmd.ProcessState.ExitCode() != 1 || f.read("x") != "[1]\n" {
		t.Errorf("%v, and the file has %q", cmd.ProcessState, f.read("x"))
	}
}

func TestMemoryStaysBelowTheSizeOfTheInput(t *testing.T) {
	if runtime.GOOS != "linux" || testing.Short() {
		t.Skip("needs /proc and some seconds")
	}
	const size, most = 56 << 20, 48 << 20
	member := `{"text":"` + strings.Repeat("x", 200) + `"}`
	var members []byte
	for i := 0; len(members) < size/20; i++ {
		members = fmt.Appendf(members, `"k%d":%s,`, i, member)
	}
	elements := bytes.Repeat([]byte(member+","), size/20/len(member))
	f := newFolder(t)
	for _, c := range []struct {
		args, head string
		piece      []byte
	}{
		{"get .", "[", elements}, {"get .a", "{\n\"a\":{", members}, {"lines .a.0", `{"a":[[`, elements}, {"lines --join", "{", members},
		{"fmt", "[\n", elements}, {"shape", "{", members}, {"check", "[", elements}, {"check", "{}\n[?", elements},
		{"get .text --skip-bad", "", bytes.ReplaceAll(elements, []byte(","), []byte("\n"))},
	} {
		cmd := f.command(c.args)
		stdin, _ := cmd.StdinPipe()
		f.must(cmd.Start())
		_, err := io.WriteString(stdin, c.head)
		for n := 0; n < size && err == nil; n += len(c.piece) {
			_, err = stdin.Write(c.piece)
		}
		f.must(err)
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
		f.must(err)
		if peak, _ := strconv.Atoi(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1])); peak<<10 > most {
			t.Errorf("brisk %s takes %d KiB", c.args, peak)
		}
		_ = stdin.Close()
		_ = cmd.Wait()
	}
}
