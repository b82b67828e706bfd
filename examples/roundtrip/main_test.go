package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/briskjson/json"
)

func TestReportsOnTheSample(t *testing.T) {
	var out strings.Builder
	if err := run(&out, nil, 0); err != nil || !strings.Contains(out.String(), "kernel "+json.Kernel()) || !strings.Contains(out.String(), "encode structs") {
		t.Errorf("got %s, %v", out.String(), err)
	}
}

func TestExplainsABadFile(t *testing.T) {
	name := filepath.Join(t.TempDir(), "bad.json")
	if err := os.WriteFile(name, []byte("[\n1,\n]"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := run(new(strings.Builder), []string{name}, 0); err == nil || !strings.Contains(err.Error(), "line 3, column 1") {
		t.Errorf("got %v", err)
	}
}
