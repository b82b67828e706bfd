// Package payload finds JSON in the test data of other modules, and helps to generate more.
package payload

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Files returns the files of an imported module that match the patterns, without the indentation
// that test data has and traffic has not.
func Files(module string, patterns ...string) (texts [][]byte) {
	for _, pattern := range patterns {
		paths := must(filepath.Glob(filepath.Join(folder(module), pattern)))
		if len(paths) == 0 {
			panic(fmt.Sprintf("%s has no file %s", module, pattern))
		}
		for _, path := range paths {
			var text bytes.Buffer
			must(0, json.Compact(&text, must(os.ReadFile(path))))
			texts = append(texts, text.Bytes())
		}
	}
	return texts
}

var folders = map[string]string{}

// folder returns where a module lies in the module cache. The current folder must be inside this module.
func folder(module string) string {
	if folders[module] == "" {
		list := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", module)
		list.Stderr = os.Stderr
		folders[module] = strings.TrimSpace(string(must(list.Output())))
	}
	return folders[module]
}

// JSON returns v as a server that uses encoding/json sends it.
func JSON(v any) []byte { return must(json.Marshal(v)) }

// Tree returns v as maps and slices.
func Tree(v any) (tree any) {
	must(0, json.Unmarshal(JSON(v), &tree))
	return tree
}

// Quote returns s as servers in other languages write it: <, > and & are not escaped.
func Quote(s string) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	must(0, encoder.Encode(s))
	return strings.TrimSuffix(text.String(), "\n")
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
