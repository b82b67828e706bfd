// Command api checks that every break of the library's exported API is in the changelog. From the repository's root:
//
//	go -C tools run ./api          compare with the last release, by golang.org/x/exp/apidiff
//	go -C tools run ./api -renew   make today's API the baseline, as a step of a release
//
// The baseline is Go declarations without bodies, a file for each package. Unlike export data, that can be
// reviewed, and does not depend on where the code lies. Each version of Go has its own, since package v2 needs Go 1.27.
package main

import (
	"errors"
	"flag"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"go/version"
	"io"
	"log"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/exp/apidiff"
)

const suffix = ".go.txt"

func main() {
	log.SetFlags(0)
	renew := flag.Bool("renew", false, "write the baseline instead of comparing with it")
	flag.Parse()
	m, err := load("..")
	text, readErr := os.ReadFile("../CHANGELOG.md")
	baseline := filepath.Join("api", "baseline", version.Lang(runtime.Version()))
	err = errors.Join(err, readErr)
	switch {
	case err != nil:
	case *renew:
		err = m.writeBaseline(baseline)
	default:
		err = m.compare(baseline, unreleased(string(text)), log.New(os.Stdout, "", 0))
	}
	if err != nil {
		log.Fatal(err)
	}
}

// A module is the packages that users can import.
type module struct {
	packages map[string]*types.Package // by the name of their baseline
	importer types.Importer
}

func load(dir string) (*module, error) {
	list := func(args ...string) (string, error) {
		cmd := exec.Command("go", append([]string{"list"}, args...)...)
		cmd.Dir, cmd.Stderr = dir, os.Stderr
		out, err := cmd.Output()
		return strings.TrimSpace(string(out)), err
	}
	m := &module{packages: map[string]*types.Package{}}
	m.importer = importer.ForCompiler(token.NewFileSet(), "gc", func(pkg string) (io.ReadCloser, error) {
		file, err := list("-export", "-f", "{{.Export}}", pkg)
		if err != nil {
			return nil, err
		}
		return os.Open(file)
	})
	paths, err := list("-f", `{{if and .GoFiles (ne .Name "main")}}{{.ImportPath}}{{end}}`, "./...")
	for pkg := range strings.FieldsSeq(paths) {
		if err == nil && !slices.Contains(strings.Split(pkg, "/"), "internal") {
			m.packages[path.Base(pkg)+suffix], err = m.importer.Import(pkg)
		}
	}
	return m, err
}

func (m *module) writeBaseline(dir string) error {
	if err := errors.Join(os.RemoveAll(dir), os.MkdirAll(dir, 0o755)); err != nil {
		return err
	}
	for name, pkg := range m.packages {
		text, err := declarations(pkg)
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, name), text, 0o644)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

var errUnlisted = errors.New(`a break needs an entry under "Unreleased" in CHANGELOG.md, with its name in backticks and a step after "Upgrade:"`)

// compare lists each break since the baseline, and fails if the changelog has no upgrade step for one.
func (m *module) compare(dir string, changes changelog, out *log.Logger) (err error) {
	files, _ := filepath.Glob(filepath.Join(dir, "*"+suffix)) // the pattern is well-formed
	if len(files) == 0 {
		return fmt.Errorf("no baseline in %s", dir)
	}
	for _, file := range files {
		breaks, readErr := m.breaks(file)
		if readErr != nil {
			return readErr
		}
		for _, message := range breaks {
			note := "in the changelog"
			if !changes.hasUpgradeFor(brokenName(message)) {
				note, err = "NOT in the changelog", errUnlisted
			}
			out.Printf("%s: %s (%s)", strings.TrimSuffix(filepath.Base(file), suffix), message, note)
		}
	}
	return err
}

// breaks returns apidiff's message for each incompatible change of the package that a baseline file describes.
func (m *module) breaks(file string) (messages []string, err error) {
	current := m.packages[filepath.Base(file)]
	if current == nil {
		return []string{"package " + strings.TrimSuffix(filepath.Base(file), suffix) + ": removed"}, nil
	}
	old, err := m.read(file, current.Path())
	if err != nil {
		return nil, err
	}
	for _, change := range apidiff.Changes(old, current).Changes {
		if !change.Compatible {
			messages = append(messages, change.Message)
		}
	}
	return messages, nil
}

func (m *module) read(file, importPath string) (*types.Package, error) {
	positions := token.NewFileSet()
	syntax, err := parser.ParseFile(positions, file, nil, 0)
	if err != nil {
		return nil, err
	}
	config := types.Config{Importer: m.importer, IgnoreFuncBodies: true}
	return config.Check(importPath, positions, []*ast.File{syntax}, nil)
}
