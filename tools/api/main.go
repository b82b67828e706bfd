// Command api checks that the library's exported API only grows. From the repository's root:
//
//	go -C tools run ./api          compare with the baseline, by golang.org/x/exp/apidiff
//	go -C tools run ./api -renew   write the baseline anew, after adding a name
//
// The baseline is Go declarations without bodies, a file for each package. Unlike export data, that can be
// reviewed, and depends neither on the toolchain's version nor on where the code lies.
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
	"io"
	"log"
	"os"
	"os/exec"
	"path"
	"path/filepath"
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
	switch {
	case err != nil:
	case *renew:
		err = m.writeBaseline("api/baseline")
	default:
		err = m.compare("api/baseline", log.New(os.Stdout, "", 0))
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

var errIncompatible = errors.New("the exported API has changed in a way that breaks its users")

// compare lists each change since the baseline, and fails if one is incompatible.
func (m *module) compare(dir string, out *log.Logger) (err error) {
	files, _ := filepath.Glob(filepath.Join(dir, "*"+suffix)) // the pattern is well-formed
	if len(files) == 0 {
		return fmt.Errorf("no baseline in %s", dir)
	}
	for name, pkg := range m.packages {
		if !slices.Contains(files, filepath.Join(dir, name)) {
			out.Printf("%s: added (renew the baseline to protect it)", pkg.Path())
		}
	}
	for _, file := range files {
		current := m.packages[filepath.Base(file)]
		if current == nil {
			return fmt.Errorf("%w: the package of %s is gone", errIncompatible, file)
		}
		old, readErr := m.read(file, current.Path())
		if readErr != nil {
			return readErr
		}
		for _, change := range apidiff.Changes(old, current).Changes {
			note := "renew the baseline to protect it"
			if !change.Compatible {
				note, err = "incompatible", errIncompatible
			}
			out.Printf("%s: %s (%s)", current.Path(), change.Message, note)
		}
	}
	return err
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
