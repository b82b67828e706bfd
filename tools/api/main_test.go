package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const sample = `package sample

import "io"

const Size = 4

type Codec interface{ register(int) }

type Box[T any] struct {
	Value  T
	hidden int
}

func (Box[T]) register(int) {}

func (*Box[T]) Read(r io.Reader) error { return nil }

func Get[T any](path string) (v T) { return v }
`

func loadSample(t *testing.T, source string) *module {
	dir := t.TempDir()
	err := errors.Join(
		os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module example.com/sample\ngo 1.26\n"), 0o644),
		os.WriteFile(filepath.Join(dir, "sample.go"), []byte(source), 0o644),
	)
	m, loadErr := load(dir)
	if err = errors.Join(err, loadErr); err != nil {
		t.Fatal(err)
	}
	return m
}

const sampleChangelog = `# Changelog

## Unreleased

- 'Box.Read' takes more.
  Upgrade: close the reader.
- 'Size' is larger.
- The Value is hidden. Upgrade: use 'ValueOf'.

## 1.0.0

- 'Get' is new. Upgrade: none.
`

func TestOnlyGrowthAndListedBreaksPass(t *testing.T) {
	baseline := t.TempDir()
	if err := loadSample(t, sample).writeBaseline(baseline); err != nil {
		t.Fatal(err)
	}
	changes := unreleased(strings.ReplaceAll(sampleChangelog, "'", "`"))
	for _, c := range []struct {
		old, new, report string
		want             error
	}{
		{"hidden int", "other string", "", nil},
		{"const Size", "var More int\nconst Size", "", nil},
		{"Read(r io.Reader)", "Read(r io.ReadCloser)", "Read: changed", nil},
		{"func Get", "func get", "Get: removed", errUnlisted},
		{"Value  T", "value T", "Value: removed", errUnlisted},
		{"Size = 4", "Size = 5", "Size: value changed", errUnlisted},
		{"package sample", "package main", "package sample: removed", errUnlisted},
	} {
		var report strings.Builder
		err := loadSample(t, strings.Replace(sample, c.old, c.new, 1)).compare(baseline, changes, log.New(&report, "", 0))
		if err != c.want || !strings.Contains(report.String(), c.report) || c.report == "" && report.Len() > 0 {
			t.Errorf("with %q: %v, %q; want %v, %q", c.new, err, report.String(), c.want, c.report)
		}
	}
}
