package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/zstd"
)

// A document is one JSON value that encoding/json can decode.
type document struct {
	name string
	data []byte
}

// loadDocuments returns the chosen documents and says where they are from.
func loadDocuments(dir string, generated bool) (docs []document, origin string, err error) {
	switch {
	case generated && dir != "":
		return nil, "", errors.New("-dir and -generated exclude each other")
	case generated:
		return generateDocuments(generatedSize), "generated", nil
	case dir != "":
		docs, err = readFolder(dir)
		return docs, dir, err
	default:
		docs, err = goDocuments()
		return docs, "those of Go's encoding/json/internal/jsontest", err
	}
}

func goDocuments() ([]document, error) {
	root, err := exec.CommandContext(context.Background(), "go", "env", "GOROOT").Output()
	if err != nil {
		return nil, fmt.Errorf("go env GOROOT: %w", err)
	}
	tests := filepath.Join(strings.TrimSpace(string(root)), "src", "encoding", "json", "internal", "jsontest")
	for _, name := range []string{"_embed", "testdata"} { // since Go 1.27, and before
		if _, err := os.Stat(filepath.Join(tests, name)); err == nil {
			return readFolder(filepath.Join(tests, name))
		}
	}
	return nil, fmt.Errorf("this Go installation has no documents under %s: use -generated or -dir", tests)
}

// unpackers has an entry for each ending that may follow ".json".
var unpackers = map[string]func([]byte) ([]byte, error){
	"": func(data []byte) ([]byte, error) { return data, nil },
	".gz": func(packed []byte) ([]byte, error) {
		r, err := gzip.NewReader(bytes.NewReader(packed))
		if err != nil {
			return nil, err
		}
		return io.ReadAll(r)
	},
	".zst": func(packed []byte) ([]byte, error) { return zstd.DecodeTo(nil, packed) },
}

func readFolder(dir string) ([]document, error) {
	dir, err := filepath.Abs(dir) // for the messages: go run -C changes the folder
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var docs []document
	for _, entry := range entries {
		dot := strings.LastIndex(entry.Name(), ".json")
		if dot < 0 || entry.IsDir() {
			continue
		}
		if unpack := unpackers[entry.Name()[dot+len(".json"):]]; unpack != nil {
			path := filepath.Join(dir, entry.Name())
			data, err := readDocument(path, unpack)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", path, err)
			}
			docs = append(docs, document{entry.Name()[:dot], data})
		}
	}
	if len(docs) == 0 {
		return nil, fmt.Errorf("%s has no *.json or *.json.gz files", dir)
	}
	return docs, nil
}

func readDocument(path string, unpack func([]byte) ([]byte, error)) ([]byte, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if data, err = unpack(data); err != nil {
		return nil, err
	}
	return data, json.Unmarshal(data, new(any))
}

func writeDocuments(dir string, docs []document) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for _, doc := range docs {
		if err := os.WriteFile(filepath.Join(dir, doc.name+".json"), doc.data, 0o644); err != nil {
			return err
		}
	}
	return nil
}

func compacted(data []byte) []byte {
	var out bytes.Buffer
	must(0, json.Compact(&out, data))
	return out.Bytes()
}
