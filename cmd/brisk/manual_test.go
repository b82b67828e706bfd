package main

import (
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

func TestManualShowsWhatTheCommandPrints(t *testing.T) {
	f := newFolder(t)
	if _, err := exec.LookPath("bash"); err != nil || runtime.GOOS == "windows" {
		t.Skip("the examples need bash")
	}
	manual, err := os.ReadFile("../../docs/cli.md")
	f.must(err)
	sessions := regexp.MustCompile("(?s)```console\n(.*?)```\n").FindAllStringSubmatch(string(manual), -1)
	if len(sessions) == 0 {
		t.Fatal("the manual has no examples")
	}
	for _, session := range sessions {
		script, want := `brisk() { "$0" "$@"; }`+"\n", ""
		for line := range strings.Lines(session[1]) {
			if command, ok := strings.CutPrefix(line, "$ "); ok {
				script += command
			} else {
				want += line
			}
		}
		cmd := exec.Command("bash", "-c", script, program)
		cmd.Dir = f.dir
		if got, _ := cmd.CombinedOutput(); string(got) != want {
			t.Errorf("%sprints\n%swant\n%s", script, got, want)
		}
	}
}
