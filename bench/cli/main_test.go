package main

import (
	"cmp"
	"os/exec"
	"path/filepath"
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
	b := bench{w: &out, brisk: filepath.Join(t.TempDir(), "brisk.exe"), peers: []string{"jq"}, rounds: 1, memorySize: 50_000, speedSize: speedSize}
	if _, err := exec.LookPath("sh"); err == nil {
		b.baseline, b.baselineSize, rows = b.brisk, 50_000, rows+len(rematches)
	}
	if err := cmp.Or(build(b.brisk), b.measure()); err != nil {
		t.Fatal(err)
	}
	if got := strings.Count(out.String(), "\n| one ") + strings.Count(out.String(), "\n| JSON Lines"); got != rows {
		t.Errorf("%d rows, want %d:\n%s", got, rows, &out)
	}
}
