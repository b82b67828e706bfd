package replace

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestDraftStaysIfItIsTheOnlyCopy(t *testing.T) {
	dir := t.TempDir()
	name := filepath.Join(dir, "x")
	var d Draft
	if err := errors.Join(os.WriteFile(name, []byte("old"), 0o644), d.Create(name)); err != nil {
		t.Fatal(err)
	}
	if _, err := d.Write([]byte("new")); err != nil {
		t.Fatal(err)
	}
	err := d.commitBy(func(_, target string) error { return lostError{errors.Join(os.Remove(target), os.ErrPermission)} })
	d.Discard()
	left, _ := os.ReadDir(dir)
	if len(left) != 1 || err == nil || !strings.Contains(err.Error(), left[0].Name()) {
		t.Fatalf("got %v and the files %v", err, left)
	}
	if text, err := os.ReadFile(filepath.Join(dir, left[0].Name())); string(text) != "new" {
		t.Errorf("the draft has %q, %v", text, err)
	}
}
