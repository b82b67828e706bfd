// Command crosscheck type-checks the packages below the current folder, tests included, for other systems:
//
//	go run ./internal/test/crosscheck windows/amd64 js/wasm
//
// go vet does that and more, but first compiles the standard library for each, which takes far longer.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	for _, target := range os.Args[1:] {
		if err := check(".", target); err != nil {
			fmt.Fprintf(os.Stderr, "%s: %v\n", target, err)
			os.Exit(1)
		}
		fmt.Println("ok", target)
	}
}

// A listed package is what go list says of one.
type listed struct {
	ImportPath, Dir string
	Standard        bool
	GoFiles         []string
	ImportMap       map[string]string // where an import means a vendored package or one built for a test
}

type importer func(path string) *types.Package

func (find importer) Import(path string) (*types.Package, error) { return find(path), nil }

// check returns the first error in the packages below dir for a target written as GOOS/GOARCH.
func check(dir, target string) error {
	system, arch, _ := strings.Cut(target, "/")
	sizes := types.SizesFor("gc", arch)
	if sizes == nil {
		return fmt.Errorf("unknown architecture %q", arch)
	}
	list := exec.Command("go", "list", "-deps", "-test", "-json=ImportPath,Dir,Standard,GoFiles,ImportMap", "./...")
	list.Dir, list.Stderr = dir, os.Stderr
	list.Env = append(os.Environ(), "GOOS="+system, "GOARCH="+arch, "CGO_ENABLED=0")
	out, err := list.Output()
	if err != nil {
		return fmt.Errorf("go list: %w", err)
	}

	positions, checked := token.NewFileSet(), map[string]*types.Package{"unsafe": types.Unsafe}
	for packages := json.NewDecoder(bytes.NewReader(out)); packages.More(); { // each comes after those it imports
		var p listed
		if err := packages.Decode(&p); err != nil {
			return err
		}
		if checked[p.ImportPath] != nil || strings.HasSuffix(p.ImportPath, ".test") {
			continue
		}
		files := make([]*ast.File, len(p.GoFiles))
		for i, name := range p.GoFiles {
			files[i], err = parser.ParseFile(positions, filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution)
			if err != nil {
				return err
			}
		}
		config := types.Config{Sizes: sizes, IgnoreFuncBodies: p.Standard, Importer: importer(func(path string) *types.Package {
			if mapped, ok := p.ImportMap[path]; ok {
				path = mapped
			}
			return checked[path]
		})}
		path, _, _ := strings.Cut(p.ImportPath, " ")
		checked[p.ImportPath], err = config.Check(path, positions, files, nil)
		if err != nil {
			return err
		}
	}
	return nil
}
