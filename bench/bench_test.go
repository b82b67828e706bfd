package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func init() { tableCells = 2000 }

func TestEveryWorkloadRunsAndWeAreRight(t *testing.T) {
	docs := append(generateDocuments(3000), document{"scalar", []byte(" 1 ")}, document{"empty", []byte("[]")},
		document{"cases", []byte(`{"id":1,"ID":"x"}`)}, document{"map", []byte(`{"1":{"a":1,"b":2},"2":{"b":[],"a":"x"}}`)})
	for name, g := range groups {
		t.Run(name, func(t *testing.T) {
			count := 0
			for w := range g.workloads(docs) {
				count++
				if w.contenders[0].name != ours || len(w.contenders) < 2 {
					t.Errorf("%s lacks us or a peer", w.name)
				}
				for _, c := range w.contenders {
					if err := verified(c); err == nil {
						must(0, c.run())
					} else if !isPeer(c.name) || c.name == standard.name {
						t.Errorf("%s fails %s: %v", c.name, w.name, err)
					}
				}
			}
			if count == 0 {
				t.Error("no workloads")
			}
		})
	}
}

func TestWrongResultsAreNoticed(t *testing.T) {
	honest, honestReaders := libraries, pathReaders
	t.Cleanup(func() { libraries, pathReaders = honest, honestReaders })
	pathReaders = []pathReader{{
		name:  ours,
		parse: func() parser { return func([]byte) (func() int, error) { return func() int { return -1 }, nil } },
		fresh: func([]byte) (int, error) { return -1, nil },
		get:   func([]byte, []any) func() (string, error) { return func() (string, error) { return "null", nil } },
		sum:   func([]byte) func() (int64, error) { return func() (int64, error) { return 0, nil } },
	}}
	libraries = []library{{
		name:       ours,
		marshal:    func(any) ([]byte, error) { return []byte("null"), nil },
		unmarshal:  func([]byte, any) error { return nil },
		valid:      func([]byte) bool { return true },
		newDecoder: func(io.Reader) decoder { return standard.newDecoder(strings.NewReader(strings.Repeat("null ", 5000))) },
	}}
	docs := []document{{"tiny", []byte(`[{"a":1}]`)}}
	for name, g := range groups {
		for w := range g.workloads(docs) {
			if len(w.contenders) > 1 {
				continue // a group with other peers than the drop-ins
			}
			if err := verified(w.contenders[0]); !errors.Is(err, errWrong) {
				t.Errorf("%s/%s: got %v", name, w.name, err)
			}
		}
	}
	err := run(options{groups: []string{"decode-small"}, schedule: schedule{rounds: 1}}, io.Discard)
	if !errors.Is(err, errWrong) {
		t.Errorf("the command returned %v", err)
	}
}

func TestReportComparesWithTheFastestRightPeer(t *testing.T) {
	s := section{"g", "About", []row{{"doc", 20000, []result{
		{name: ours, speeds: []float64{300, 900, 600}, allocations: 2, allocated: 64},
		{name: "slow", speeds: []float64{10, 10, 999}},
		{name: "fast", speeds: []float64{200, 300, 300}, allocations: 7, allocated: 3e7},
		{name: "bad", err: errWrong},
	}}, {"lost", 100, []result{{name: ours, speeds: []float64{150}}, {name: "fast", speeds: []float64{300}}}}}}
	const want = `
## g

About.

| MB/s |  size | brisk | slow | fast |   bad | brisk / best peer |
|------|------:|------:|-----:|-----:|------:|------------------:|
| doc  | 20 kB |   600 |   10 |  300 | fails |              2.00 |
| lost | 100 B |   150 |    - |  300 |     - |              0.50 |

| allocations a call |    brisk |    slow |      fast | bad |
|--------------------|---------:|--------:|----------:|----:|
| doc                | 2 (64 B) | 0 (0 B) | 7 (30 MB) |   - |
| lost               |  0 (0 B) |       - |   0 (0 B) |   - |

## Summary

| brisk / best peer | rows | MB/s | geometric mean | worst |
|-------------------|-----:|-----:|---------------:|------:|
| g                 |    2 |  300 |           1.00 |  0.50 |

| rows that brisk loses | best peer | ratio |
|-----------------------|----------:|------:|
| g: lost               |      fast |  0.50 |
`
	if got := s.markdown() + summary([]section{s}); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestGoDocumentsAreFound(t *testing.T) {
	if docs, err := goDocuments(); err != nil || len(docs) < 7 {
		t.Errorf("got %d documents and %v", len(docs), err)
	}
}

func TestWrittenAndPackedDocumentsReadBack(t *testing.T) {
	dir := t.TempDir()
	want := []document{{"a", []byte("[1]")}, {"b", []byte("{}")}}
	must(0, writeDocuments(dir, want[:1]))
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	must(zipper.Write(want[1].data))
	must(0, zipper.Close())
	must(0, os.WriteFile(filepath.Join(dir, "b.json.gz"), packed.Bytes(), 0o600))
	must(0, os.WriteFile(filepath.Join(dir, "c.jsonl"), []byte("1\n2\n"), 0o600))
	if got, err := readFolder(dir); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %q and %v", got, err)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	broken, once := t.TempDir(), schedule{rounds: 1}
	must(0, writeDocuments(broken, []document{{"cut", []byte("[1,")}}))
	for want, o := range map[string]options{
		`no group "fast"`:    {schedule: once, groups: []string{"fast"}},
		`no peer "other"`:    {schedule: once, without: []string{"other"}},
		"-rounds":            {},
		"exclude each other": {schedule: once, dir: broken, generated: true},
		"has no *.json":      {schedule: once, dir: t.TempDir()},
		"cut.json: ":         {schedule: once, dir: broken},
	} {
		if err := run(o, io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
