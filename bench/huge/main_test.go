package main

import (
	"strings"
	"testing"
)

func TestEveryJobRunsAndChecksOut(t *testing.T) {
	var out strings.Builder
	if err := run(&out, 2e6); err != nil || strings.Count(out.String(), "MiB") != len(jobs) {
		t.Errorf("got %s, %v", out.String(), err)
	}
}

func TestAWrongRowIsNoticed(t *testing.T) {
	rows := []map[string]any{{"a": 1.0}}
	for _, text := range []string{`[{"a":2}]`, `[]`, `[{"a":1}`} {
		if readBack(strings.NewReader(text), rows, 1) == nil {
			t.Errorf("%s passed", text)
		}
	}
}
