// Package testenv gives tests what they need from outside the module: public data and guarded memory.
package testenv

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A File is one document of the public data.
type File struct {
	Name string
	Data []byte
}

// Corpus returns the benchmark documents that hold one JSON value each; with -short, those below 1 MiB.
func Corpus(t testing.TB) []File {
	return slices.DeleteFunc(Shared(t, "corpus/*.json.gz"), func(f File) bool { return testing.Short() && len(f.Data) >= 1<<20 })
}

// Shared returns the files that match pattern in the folder "shared" beside the checkout, unpacked if they
// end in ".gz". Where that folder is absent the test is skipped; where it lacks the files the test fails.
func Shared(t testing.TB, pattern string) []File {
	t.Helper()
	shared := filepath.Join(Root(t), "..", "shared")
	if _, err := os.Stat(shared); err != nil || !IsCheckout(t) {
		t.Skip("no public data at ../shared; CONTRIBUTING.md says where it is from")
	}
	paths, err := filepath.Glob(filepath.Join(shared, pattern))
	if err != nil {
		t.Fatal(err)
	}
	if len(paths) == 0 {
		t.Fatalf("../shared has no %s", pattern)
	}
	files := make([]File, len(paths))
	for i, path := range paths {
		name, packed := strings.CutSuffix(filepath.Base(path), ".gz")
		data, err := os.ReadFile(path)
		if err == nil && packed {
			data, err = unpack(data)
		}
		if err != nil {
			t.Fatal(err)
		}
		files[i] = File{name, data}
	}
	return files
}

func unpack(packed []byte) ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}

// IsCheckout reports whether the whole repository is at hand. The copy in a user's module cache is
// read-only, and lacks the nested modules, such as bench.
func IsCheckout(t testing.TB) bool {
	t.Helper()
	_, err := os.Stat(filepath.Join(Root(t), "bench", "go.mod"))
	return err == nil
}

// SkipOutsideCheckout skips a test that needs the whole repository.
func SkipOutsideCheckout(t testing.TB) {
	t.Helper()
	if !IsCheckout(t) {
		t.Skip("this copy of the module lacks the nested modules")
	}
}

// Root returns the module's top folder.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "internal", "test", "testenv")); err == nil {
			return dir
		}
	}
	t.Fatal("the test does not run inside the checkout")
	return ""
}
