package main

import (
	"os/exec"
	"strings"
	"testing"
)

func TestTablesHaveEveryRowAndJqAgrees(t *testing.T) {
	speedSize, rows := 50_000, len(races)
	if _, err := exec.LookPath("jq"); err != nil {
		speedSize, rows = 0, 0
	}
	for _, l := range layouts {
		rows += len(l.commands) + len(commonCommands)
	}
	var out strings.Builder
	if err := measure(&out, 50_000, speedSize, 1, []string{"jq"}); err != nil {
		t.Fatal(err)
	}
	if got := strings.Count(out.String(), "\n| one ") + strings.Count(out.String(), "\n| JSON Lines"); got != rows {
		t.Errorf("%d rows, want %d:\n%s", got, rows, &out)
	}
}
