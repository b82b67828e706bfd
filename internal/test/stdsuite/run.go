package main

import (
	"context"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"time"
)

var (
	subtestResult = regexp.MustCompile(`(?m)^\s*--- (PASS|FAIL): (\S+/\S+)`)
	progressLine  = regexp.MustCompile(`(?m)^(=== .*|\s*--- PASS.*)\n`)
)

type tally struct {
	passed, failed, skipped        int
	subtestsPassed, subtestsFailed int
}

// runEach runs every test and example of a test binary, each in its own process.
func (t *tally) runEach(binary string, uncounted *regexp.Regexp) error {
	names, err := exec.Command(binary, "-test.list", "^(Test|Example)").Output()
	if err != nil {
		return fmt.Errorf("listing the tests: %w", err)
	}
	for name := range strings.FieldsSeq(string(names)) {
		ctx, cancel := context.WithTimeout(context.Background(), 70*time.Second)
		out, err := exec.CommandContext(ctx, binary, "-test.v", "-test.timeout=60s", "-test.run", "^"+name+"$").CombinedOutput()
		cancel()
		t.add(name, string(out), err, uncounted)
	}
	return nil
}

func (t *tally) add(name, out string, exit error, uncounted *regexp.Regexp) {
	failures := 0
	for _, m := range subtestResult.FindAllStringSubmatch(out, -1) {
		switch {
		case uncounted.MatchString(m[2]):
		case m[1] == "PASS":
			t.subtestsPassed++
		default:
			failures++
		}
	}
	t.subtestsFailed += failures
	switch {
	case exit == nil && strings.Contains(out, "--- PASS: "+name+" "):
		t.passed++
	case exit == nil && strings.Contains(out, "--- SKIP: "+name+" "):
		t.skipped++
		fmt.Println("SKIP", name)
	default:
		t.failed++
		fmt.Printf("FAIL %s (%d subtests; %v)\n", name, failures, exit)
		if *verbose {
			fmt.Println(progressLine.ReplaceAllString(out, ""))
		}
	}
}
